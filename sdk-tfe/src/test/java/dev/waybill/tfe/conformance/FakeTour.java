package dev.waybill.tfe.conformance;

import dev.waybill.core.FileSet;
import dev.waybill.core.Secret;
import dev.waybill.testkit.FakeTfe;
import dev.waybill.testkit.RunScript;
import dev.waybill.tfe.TfeClient;
import dev.waybill.tfe.agents.AgentPoolOptions;
import dev.waybill.tfe.configurations.ConfigurationArchive;
import dev.waybill.tfe.notifications.NotificationDestination;
import dev.waybill.tfe.notifications.NotificationOptions;
import dev.waybill.tfe.notifications.NotificationTrigger;
import dev.waybill.tfe.organizations.OrganizationOptions;
import dev.waybill.tfe.policies.PolicyEnforcementLevel;
import dev.waybill.tfe.policies.PolicyKind;
import dev.waybill.tfe.policies.PolicyOptions;
import dev.waybill.tfe.policies.PolicySetOptions;
import dev.waybill.tfe.projects.ProjectOptions;
import dev.waybill.tfe.registry.ModuleId;
import dev.waybill.tfe.registry.ProviderId;
import dev.waybill.tfe.runtasks.RunTaskOptions;
import dev.waybill.tfe.runtasks.Stage;
import dev.waybill.tfe.runtasks.TaskEnforcementLevel;
import dev.waybill.tfe.runtasks.TaskStage;
import dev.waybill.tfe.runtasks.WorkspaceRunTaskOptions;
import dev.waybill.tfe.sshkeys.SshKeyOptions;
import dev.waybill.tfe.teams.OrganizationPermission;
import dev.waybill.tfe.teams.ProjectAccess;
import dev.waybill.tfe.teams.RunsPermission;
import dev.waybill.tfe.teams.TeamAccessOptions;
import dev.waybill.tfe.teams.TeamOptions;
import dev.waybill.tfe.teams.TeamProjectAccessOptions;
import dev.waybill.tfe.teams.WorkspaceAccess;
import dev.waybill.tfe.tokens.TokenOptions;
import dev.waybill.tfe.variables.VariableOptions;
import dev.waybill.tfe.variablesets.VariableSetOptions;
import dev.waybill.tfe.vcs.OAuthClientOptions;
import dev.waybill.tfe.vcs.ServiceProvider;
import dev.waybill.tfe.workspaces.WorkspaceOptions;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;

/** Has the typed client create, change and delete one of everything that the fake server holds. */
final class FakeTour {
    private static final Duration PATIENCE = Duration.ofMinutes(5);

    private final FakeTfe fake;
    private final TfeClient tfe;
    private final String organization;
    private final String project;
    private final String workspace;
    private final String source;
    /** The deletions, latest first. */
    private final Deque<Runnable> undo = new ArrayDeque<>();

    FakeTour(FakeTfe fake, TfeClient tfe) {
        this.fake = fake;
        this.tfe = tfe;
        this.organization = fake.organization();
        this.project = tfe.projects()
                .create(
                        organization,
                        ProjectOptions.builder()
                                .name("Tour")
                                .tagBindings(Map.of("env", "test"))
                                .build())
                .id();
        this.workspace = tfe.workspaces()
                .create(
                        organization,
                        WorkspaceOptions.builder()
                                .name("tour")
                                .projectId(project)
                                .build())
                .id();
        this.source = tfe.workspaces().create(organization, "source").id();
    }

    void build() {
        workspacesAndProjects();
        teams();
        variables();
        integrations();
        policies();
        registry();
        runs();
    }

    void demolish() {
        undo.forEach(Runnable::run);
        tfe.workspaces().safeDelete(source);
        tfe.workspaces().forceDelete(workspace);
        tfe.projects().delete(project);
        tfe.organizations()
                .create(OrganizationOptions.builder()
                        .name("other")
                        .email("admin@example.com")
                        .build());
        tfe.organizations().delete("other");
    }

    private void workspacesAndProjects() {
        tfe.organizations()
                .update(
                        organization,
                        OrganizationOptions.builder()
                                .costEstimationEnabled(true)
                                .build());
        tfe.projects()
                .update(project, ProjectOptions.builder().description("A tour").build());
        tfe.projects().moveWorkspaces(project, List.of(source));
        tfe.workspaces()
                .update(
                        workspace,
                        WorkspaceOptions.builder().description("A tour").build());
        tfe.workspaces().lock(workspace, "A tour");
        tfe.workspaces().unlock(workspace);
        tfe.workspaces().addRemoteStateConsumers(workspace, List.of(source));
        tfe.tags().addToWorkspace(workspace, List.of("blue"));
        undo.push(() -> tfe.tags().removeFromWorkspace(workspace, List.of("blue")));
        tfe.tagBindings().replaceOnWorkspace(workspace, Map.of("team", "a"));
        tfe.tagBindings().addToWorkspace(workspace, Map.of("tier", "1"));
        tfe.tagBindings().replaceOnProject(project, Map.of("env", "live"));
        tfe.tagBindings().addToProject(project, Map.of("cost", "2"));
        String trigger = tfe.runTriggers().create(workspace, source).id();
        undo.push(() -> tfe.runTriggers().delete(trigger));
    }

    private void teams() {
        String team = tfe.teams()
                .create(organization, TeamOptions.builder().name("tour").build())
                .id();
        undo.push(() -> tfe.teams().delete(team));
        tfe.teamTokens().regenerateLegacy(team, TokenOptions.builder().build());
        tfe.organizationTokens().regenerate(organization, TokenOptions.builder().build());
        tfe.teams()
                .update(
                        team,
                        TeamOptions.builder()
                                .organizationAccess(OrganizationPermission.READ_WORKSPACES, true)
                                .build());
        tfe.teams().addUsers(team, List.of(tfe.users().readCurrent().username()));
        String onWorkspace = tfe.teamAccess()
                .add(workspace, team, TeamAccessOptions.of(WorkspaceAccess.READ))
                .id();
        undo.push(() -> tfe.teamAccess().remove(onWorkspace));
        tfe.teamAccess()
                .update(
                        onWorkspace,
                        TeamAccessOptions.builder()
                                .access(WorkspaceAccess.CUSTOM)
                                .runs(RunsPermission.PLAN)
                                .build());
        String onProject = tfe.teamProjectAccess()
                .add(project, team, TeamProjectAccessOptions.of(ProjectAccess.READ))
                .id();
        undo.push(() -> tfe.teamProjectAccess().remove(onProject));
        tfe.teamProjectAccess()
                .update(
                        onProject,
                        TeamProjectAccessOptions.builder()
                                .access(ProjectAccess.CUSTOM)
                                .runTasks(true)
                                .build());
    }

    private void variables() {
        VariableOptions region =
                VariableOptions.terraform("region").value("north").build();
        VariableOptions described =
                VariableOptions.builder().description("Where").build();
        String variable = tfe.variables().create(workspace, region).id();
        undo.push(() -> tfe.variables().delete(workspace, variable));
        tfe.variables().update(workspace, variable, described);
        String set = tfe.variableSets()
                .create(organization, VariableSetOptions.builder().name("tour").build())
                .id();
        undo.push(() -> tfe.variableSets().delete(set));
        tfe.variableSets()
                .update(set, VariableSetOptions.builder().priority(true).build());
        tfe.variableSets().applyToWorkspaces(set, List.of(workspace));
        tfe.variableSets().applyToProjects(set, List.of(project));
        undo.push(() -> tfe.variableSets().removeFromProjects(set, List.of(project)));
        String shared = tfe.variableSetVariables().create(set, region).id();
        undo.push(() -> tfe.variableSetVariables().delete(set, shared));
        tfe.variableSetVariables().update(set, shared, described);
    }

    private void integrations() {
        String key = tfe.sshKeys()
                .create(
                        organization,
                        SshKeyOptions.builder()
                                .name("tour")
                                .value(Secret.of("key"))
                                .build())
                .id();
        undo.push(() -> tfe.sshKeys().delete(key));
        tfe.sshKeys().update(key, SshKeyOptions.builder().name("renamed").build());
        tfe.workspaces().assignSshKey(workspace, key);
        undo.push(() -> tfe.workspaces().unassignSshKey(workspace));

        String pool = tfe.agentPools()
                .create(organization, AgentPoolOptions.builder().name("tour").build())
                .id();
        undo.push(() -> tfe.agentPools().delete(pool));
        tfe.agentPools()
                .update(
                        pool,
                        AgentPoolOptions.builder()
                                .organizationScoped(false)
                                .allowedWorkspaceIds(List.of(workspace))
                                .build());
        String token = tfe.agentTokens().create(pool, "tour").id();
        undo.push(() -> tfe.authenticationTokens().delete(token));

        String task = tfe.runTasks()
                .create(
                        organization,
                        RunTaskOptions.builder()
                                .name("tour")
                                .url("https://tasks.invalid/")
                                .build())
                .id();
        undo.push(() -> tfe.runTasks().delete(task));
        tfe.runTasks()
                .update(task, RunTaskOptions.builder().hmacKey(Secret.of("key")).build());
        String attached = tfe.workspaceRunTasks()
                .create(
                        workspace,
                        task,
                        WorkspaceRunTaskOptions.builder()
                                .enforcementLevel(TaskEnforcementLevel.ADVISORY)
                                .build())
                .id();
        undo.push(() -> tfe.workspaceRunTasks().delete(workspace, attached));
        tfe.workspaceRunTasks()
                .update(
                        workspace,
                        attached,
                        WorkspaceRunTaskOptions.builder()
                                .stages(List.of(Stage.POST_PLAN))
                                .build());

        NotificationOptions webhook = NotificationOptions.builder()
                .name("tour")
                .destinationType(NotificationDestination.GENERIC)
                .url(Secret.of("https://hooks.invalid/"))
                .build();
        String notification =
                tfe.notificationConfigurations().create(workspace, webhook).id();
        undo.push(() -> tfe.notificationConfigurations().delete(notification));
        tfe.notificationConfigurations()
                .update(
                        notification,
                        NotificationOptions.builder()
                                .triggers(List.of(NotificationTrigger.RUN_ERRORED))
                                .build());
        tfe.notificationConfigurations().enable(notification);
        tfe.notificationConfigurations().verify(notification);

        OAuthClientOptions provider = OAuthClientOptions.builder()
                .serviceProvider(ServiceProvider.GITHUB_ENTERPRISE)
                .httpUrl("https://git.invalid")
                .apiUrl("https://git.invalid/api")
                .oauthTokenString(Secret.of("token"))
                .build();
        String connection = tfe.oauthClients().create(organization, provider).id();
        undo.push(() -> tfe.oauthClients().delete(connection));
        tfe.oauthClients()
                .update(connection, OAuthClientOptions.builder().name("tour").build());
        tfe.oauthClients().addProjects(connection, List.of(project));
        tfe.oauthTokens()
                .listForClient(connection)
                .forEach(authorization -> tfe.oauthTokens().updateSshKey(authorization.id(), Secret.of("key")));
    }

    private void policies() {
        PolicyOptions advice = PolicyOptions.builder()
                .name("tour")
                .enforcementLevel(PolicyEnforcementLevel.ADVISORY)
                .build();
        String policy = tfe.policies()
                .createAndUpload(organization, advice, "main = false")
                .id();
        undo.push(() -> tfe.policies().delete(policy));
        tfe.policies()
                .update(policy, PolicyOptions.builder().description("A tour").build());
        String set = tfe.policySets()
                .create(organization, PolicySetOptions.builder().name("tour").build())
                .id();
        undo.push(() -> tfe.policySets().delete(set));
        tfe.policySets()
                .update(set, PolicySetOptions.builder().agentEnabled(true).build());
        tfe.policySets().addPolicies(set, List.of(policy));
        tfe.policySets().addProjects(set, List.of(project));
        tfe.policySets().addWorkspaceExclusions(set, List.of(source));
        undo.push(() -> tfe.policySets().removeWorkspaceExclusions(set, List.of(source)));
        String parameter = tfe.policySetParameters()
                .create(
                        set,
                        VariableOptions.builder().key("region").value("north").build())
                .id();
        undo.push(() -> tfe.policySetParameters().delete(set, parameter));

        String uploaded = tfe.policySets()
                .create(
                        organization,
                        PolicySetOptions.builder()
                                .name("guards")
                                .kind(PolicyKind.OPA)
                                .workspaceIds(List.of(workspace))
                                .build())
                .id();
        tfe.policySets()
                .upload(
                        uploaded,
                        ConfigurationArchive.of(FileSet.builder()
                                .add("policies.hcl", "policy \"tour\" { query = \"data.tour.deny\" }")
                                .add("tour.rego", "# fake-tfe: pass\npackage tour\n")
                                .build()));
    }

    private void registry() {
        ModuleId module = ModuleId.of(organization, "tour", "aws");
        tfe.registryModules()
                .publish(
                        module,
                        "1.0.0",
                        ConfigurationArchive.of(
                                FileSet.builder().add("main.tf", "").build()));
        undo.push(() -> tfe.registryModules().deleteVersion(module, "1.0.0"));
        tfe.registryModules().readVersion(module, "1.0.0");
        tfe.registryModules().readContents(module, "1.0.0");
        ProviderId provider = ProviderId.of(organization, "tour");
        tfe.registryProviders().create(provider);
        undo.push(() -> tfe.registryProviders().delete(provider));
        tfe.registryProviders().read(provider);
    }

    private void runs() {
        fake.script(
                "tour",
                RunScript.succeeds()
                        .creates("random_pet.name")
                        .output("name", "rex")
                        .costEstimate(BigDecimal.TEN)
                        .taskNeedsOverride()
                        .policySoftFails());
        tfe.configurationVersions()
                .createAndUpload(
                        workspace,
                        ConfigurationArchive.of(
                                FileSet.builder().add("main.tf", "").build()));
        String run = tfe.runs().create(workspace).id();
        tfe.comments().create(run, "A tour");
        tfe.runs().awaitRest(run, PATIENCE);
        tfe.taskStages().list(run).stream()
                .filter(TaskStage::isOverridable)
                .toList()
                .forEach(stage -> tfe.taskStages().override(stage.id(), "A tour"));
        tfe.runs().awaitRest(run, PATIENCE);
        tfe.policyChecks().list(run).forEach(check -> tfe.policyChecks().override(check.id()));
        tfe.runs().awaitRest(run, PATIENCE);
        tfe.runs().apply(run);
        tfe.runs().awaitEnd(run, PATIENCE);
    }
}

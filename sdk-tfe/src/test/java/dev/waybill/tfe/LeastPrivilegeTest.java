package dev.waybill.tfe;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.waybill.core.FileSet;
import dev.waybill.core.Json;
import dev.waybill.core.Secret;
import dev.waybill.core.Source;
import dev.waybill.core.Value;
import dev.waybill.core.WaybillException;
import dev.waybill.terraform.Approval;
import dev.waybill.terraform.Inputs;
import dev.waybill.terraform.UnitRequest;
import dev.waybill.terraform.UnitStatus;
import dev.waybill.testing.Seeds;
import dev.waybill.testkit.FakeTfe;
import dev.waybill.testkit.GitRemote;
import dev.waybill.testkit.RunScript;
import dev.waybill.tfe.agents.AgentPoolOptions;
import dev.waybill.tfe.configurations.ConfigurationArchive;
import dev.waybill.tfe.policies.PolicySetOptions;
import dev.waybill.tfe.registry.ModuleId;
import dev.waybill.tfe.runs.RunStatus;
import dev.waybill.tfe.sync.DeletionPolicy;
import dev.waybill.tfe.sync.ModuleSpec;
import dev.waybill.tfe.sync.ProjectSpec;
import dev.waybill.tfe.sync.Ref;
import dev.waybill.tfe.sync.SyncSpec;
import dev.waybill.tfe.sync.SyncStatus;
import dev.waybill.tfe.sync.SyncStore;
import dev.waybill.tfe.sync.TfeSync;
import dev.waybill.tfe.sync.VariableSpec;
import dev.waybill.tfe.sync.WorkspaceSpec;
import dev.waybill.tfe.variables.VariableOptions;
import dev.waybill.tfe.workspaces.WorkspaceOptions;
import java.io.InputStream;
import java.net.URI;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/**
 * Does each task with the fewest rights that the API's documentation asks for it. It must succeed with those and with
 * any more, and must not claim success with any less.
 */
class LeastPrivilegeTest {
    private static final Duration PATIENCE = Duration.ofMinutes(30);
    private static final FileSet FILES = FileSet.builder().add("main.tf", "").build();
    /** The settings of custom access to a workspace, each from its weakest level up. */
    private static final Map<String, List<Object>> LEVELS = new TreeMap<>(Map.of(
            "runs", List.of("read", "plan", "apply"),
            "variables", List.of("none", "read", "write"),
            "state-versions", List.of("none", "read-outputs", "read", "write"),
            "workspace-locking", List.of(false, true),
            "policy-overrides", List.of(false, true)));

    private static final List<Task> TASKS =
            Stream.of(calls(), runs(), syncs()).flatMap(List::stream).toList();

    /**
     * Rights are separated by spaces: {@code setting=level} of custom access, {@code admin} of the workspace, a team's
     * right across the organization, {@code organization} for its token, or {@code no-teams} for a plan without them.
     */
    private record Task(String name, String rights, Act act) {}

    private interface Act {
        boolean succeeds(Scene scene) throws Exception;
    }

    @TestFactory
    Stream<DynamicTest> theFewestRightsAreEnough() {
        return TASKS.stream()
                .map(task -> dynamicTest(
                        task.name(),
                        () -> assertThat(attempt(task, task.rights())).isTrue()));
    }

    @TestFactory
    Stream<DynamicTest> moreRightsNeverHurt() {
        List<Task> custom =
                TASKS.stream().filter(task -> task.rights().contains("=")).toList();
        return Seeds.upTo(8).mapToObj(SplittableRandom::new).map(random -> {
            Task task = custom.get(random.nextInt(custom.size()));
            String rights = raised(task.rights(), random);
            return dynamicTest(
                    task.name() + " with " + rights,
                    () -> assertThat(attempt(task, rights)).isTrue());
        });
    }

    @TestFactory
    Stream<DynamicTest> oneRightLessIsNeverSuccess() {
        return TASKS.stream()
                .flatMap(task -> lowered(task.rights())
                        .map(rights -> dynamicTest(task.name() + " with " + rights, () -> {
                            boolean succeeded;
                            try {
                                succeeded = attempt(task, rights);
                            } catch (WaybillException refused) {
                                succeeded = false;
                            }
                            assertThat(succeeded).isFalse();
                        })));
    }

    private static List<Task> calls() {
        return List.of(
                new Task(
                        "read a workspace by name",
                        "runs=read",
                        s -> s.tfe.workspaces().read("acme", "app").id().equals(s.workspace)),
                new Task(
                        "read a run and its log",
                        "runs=read",
                        s -> s.tfe.plans()
                                .logLines(s.tfe.plans().readForRun(s.applied()).id(), PATIENCE)
                                .findAny()
                                .isPresent()),
                new Task(
                        "await a run",
                        "runs=read",
                        s -> s.tfe.runs()
                                .awaitEnd(s.applied(), PATIENCE)
                                .status()
                                .equals(RunStatus.APPLIED)),
                new Task(
                        "upload a configuration",
                        "runs=plan",
                        s -> !s.tfe.configurationVersions()
                                .createAndUpload(s.workspace, ConfigurationArchive.of(FILES))
                                .id()
                                .isEmpty()),
                new Task(
                        "create a run",
                        "runs=plan",
                        s -> !s.tfe.runs().create(s.workspace).id().isEmpty()),
                new Task(
                        "comment",
                        "runs=plan",
                        s -> !s.tfe.comments().create(s.planned(), "Fine").id().isEmpty()),
                new Task("confirm a run", "runs=apply", s -> {
                    String run = s.planned();
                    s.tfe.runs().apply(run);
                    return s.tfe.runs().awaitEnd(run, PATIENCE).status().equals(RunStatus.APPLIED);
                }),
                new Task("override a policy", "policy-overrides=true", s -> {
                    s.fake.script("app", RunScript.succeeds().policySoftFails());
                    return !s.tfe.policyChecks()
                            .override(s.tfe.policyChecks()
                                    .list(s.planned())
                                    .iterator()
                                    .next()
                                    .id())
                            .id()
                            .isEmpty();
                }),
                new Task("read a plan's JSON", "admin", s -> {
                    try (InputStream json =
                            s.tfe.plans().jsonOutputForRun(s.planned()).orElseThrow()) {
                        return Json.parse(json.readAllBytes()).has("resource_changes");
                    }
                }),
                new Task(
                        "list variables",
                        "variables=read",
                        s -> !s.tfe.variables().list(s.workspace).iterator().hasNext()),
                new Task(
                        "write a variable",
                        "variables=write",
                        s -> !s.tfe.variables()
                                .create(
                                        s.workspace,
                                        VariableOptions.terraform("a")
                                                .value("b")
                                                .build())
                                .id()
                                .isEmpty()),
                new Task("read outputs with their secrets", "state-versions=read-outputs", s -> {
                    s.applied();
                    return s.tfe.stateVersionOutputs()
                            .readCurrentWithSecrets(s.workspace)
                            .get("password")
                            .secretValue()
                            .isPresent();
                }),
                new Task("download the state", "state-versions=read", s -> {
                    s.applied();
                    try (InputStream state =
                            s.tfe.stateVersions().download(s.tfe.stateVersions().readCurrent(s.workspace))) {
                        return new String(state.readAllBytes(), UTF_8).contains("hunter2");
                    }
                }),
                new Task(
                        "lock and unlock",
                        "workspace-locking=true",
                        s -> s.tfe.workspaces().lock(s.workspace, "Mine").locked()
                                && !s.tfe.workspaces().unlock(s.workspace).locked()),
                new Task(
                        "change a setting",
                        "admin",
                        s -> !s.tfe.workspaces()
                                .update(
                                        s.workspace,
                                        WorkspaceOptions.builder()
                                                .description("a")
                                                .build())
                                .id()
                                .isEmpty()),
                new Task("issue and revoke an agent's token", "manage-agent-pools", s -> {
                    String pool = s.tfe.agentPools()
                            .create(
                                    "acme",
                                    AgentPoolOptions.builder().name("pool").build())
                            .id();
                    s.tfe.agentTokens().create(pool, "one");
                    s.tfe.authenticationTokens()
                            .delete(s.tfe.agentTokens()
                                    .list(pool)
                                    .iterator()
                                    .next()
                                    .id());
                    return !s.tfe.agentTokens().list(pool).iterator().hasNext();
                }),
                new Task(
                        "publish a module",
                        "manage-modules",
                        s -> !s.tfe.registryModules()
                                .publish(ModuleId.of("acme", "bucket", "aws"), "1.0.0", ConfigurationArchive.of(FILES))
                                .id()
                                .isEmpty()),
                new Task("upload a policy set", "manage-policies", s -> {
                    String set = s.tfe.policySets()
                            .create(
                                    "acme",
                                    PolicySetOptions.builder()
                                            .name("rules")
                                            .workspaceIds(List.of(s.workspace))
                                            .build())
                            .id();
                    return !s.tfe.policySets()
                            .upload(
                                    set,
                                    ConfigurationArchive.of(FileSet.builder()
                                            .add("sentinel.hcl", "")
                                            .build()))
                            .id()
                            .isEmpty();
                }),
                new Task(
                        "read the audit trail",
                        "organization",
                        s -> s.tfe.auditTrail().list().iterator().hasNext()),
                new Task(
                        "create a workspace",
                        "manage-workspaces",
                        s -> !s.tfe.workspaces().create("acme", "more").id().isEmpty()));
    }

    private static List<Task> runs() {
        UnitRequest apply = UnitRequest.apply(Approval.automatic());
        UnitRequest destroy = UnitRequest.destroy(Approval.automatic());
        return List.of(
                new Task(
                        "plan an upload",
                        "runs=plan",
                        s -> s.unit()
                                .source(Source.of(FILES))
                                .build()
                                .run(UnitRequest.plan())
                                .status()
                                .equals(UnitStatus.PLANNED)),
                new Task(
                        "hold a plan for approval",
                        "runs=plan",
                        s -> s.unit()
                                .build()
                                .run(UnitRequest.apply(Approval.manual()))
                                .status()
                                .equals(UnitStatus.AWAITING_APPROVAL)),
                new Task(
                        "apply",
                        "runs=apply",
                        s -> s.unit().build().run(apply).status().equals(UnitStatus.APPLIED)),
                new Task(
                        "apply with inputs and a key",
                        "runs=apply",
                        s -> s.unit()
                                .inputs(Inputs.of(Map.of("size", 1)))
                                .idempotencyKey("once")
                                .build()
                                .run(apply)
                                .succeeded()),
                new Task(
                        "apply what an approval saw",
                        "runs=apply",
                        s -> s.unit()
                                .streamLogs(true)
                                .build()
                                .run(UnitRequest.apply(Approval.refusingDestruction()))
                                .succeeded()),
                new Task(
                        "apply a saved plan",
                        "runs=apply",
                        s -> s.unit().savePlan(true).build().run(apply).succeeded()),
                new Task(
                        "apply with a secret",
                        "runs=apply variables=write",
                        s -> s.unit()
                                .inputs(Inputs.of(Map.of("key", Secret.of("k"))))
                                .build()
                                .run(apply)
                                .succeeded()),
                new Task(
                        "apply and read outputs",
                        "runs=apply state-versions=read-outputs",
                        s -> s.unit()
                                .build()
                                .run(apply)
                                .outputs()
                                .nonSensitive()
                                .has("arn")),
                new Task("destroy", "runs=apply", s -> {
                    s.applied();
                    return s.unit().build().run(destroy).succeeded() && s.resources() == 0;
                }),
                new Task("destroy and delete", "admin", s -> {
                    s.applied();
                    return s.unit().build().destroyAndDelete(destroy).succeeded() && !s.exists("app");
                }),
                new Task(
                        "follow a run",
                        "runs=read",
                        s -> s.follower().build().follow(s.applied()).succeeded()),
                new Task(
                        "follow and confirm a run",
                        "runs=apply",
                        s -> s.follower()
                                .approval(Approval.automatic())
                                .build()
                                .follow(s.planned())
                                .succeeded()),
                new Task("follow a commit to its outputs", "state-versions=read-outputs", s -> {
                    try (GitRemote git = GitRemote.create()) {
                        String commit = git.commit("Add", "main.tf", "");
                        Object repository = Map.of(
                                "identifier",
                                "acme/infra",
                                "oauth-token-id",
                                s.fake.connectRepository("acme/infra", URI.create(git.url())));
                        s.edit(Map.of("auto-apply", true, "queue-all-runs", true, "vcs-repo", repository));
                        return s.follower()
                                .build()
                                .follow(s.workspace, DeliveredCommit.of(commit))
                                .outputs()
                                .nonSensitive()
                                .has("arn");
                    }
                }));
    }

    private static List<Task> syncs() {
        Act manifest = s -> s.syncsTwice(WorkspaceSpec.fromManifest(Json.parse("""
                {"apiVersion": "app.terraform.io/v1alpha2", "kind": "Workspace", "metadata": {"name": "this"},
                 "spec": {"organization": "acme", "name": "more", "token": {"secretKeyRef": {"name": "a", "key": "b"}},
                          "terraformVariables": [{"name": "region", "value": "north"}]}}"""))) && s.exists("more");
        return List.of(
                new Task("sync a manifest", "manage-workspaces", manifest),
                new Task("sync a manifest as the organization", "organization", manifest),
                new Task("sync a manifest on a plan without teams", "manage-workspaces no-teams", manifest),
                new Task(
                        "adopt a workspace",
                        "admin",
                        s -> s.syncsTwice(WorkspaceSpec.builder("acme", "app")
                                .adopt(true)
                                .description("Ours")
                                .terraformVariables(List.of(VariableSpec.sensitive("key", Secret.of("k"))))
                                .build())),
                new Task("sync, destroy and delete a workspace", "admin", s -> {
                    s.applied();
                    SyncSpec spec = WorkspaceSpec.builder("acme", "app")
                            .adopt(true)
                            .autoApply(true)
                            .deletionPolicy(DeletionPolicy.DESTROY)
                            .build();
                    return s.syncsTwice(spec)
                            && TfeSync.of(s.tfe)
                                    .delete(spec, s.store, PATIENCE)
                                    .status()
                                    .equals(SyncStatus.DONE)
                            && !s.exists("app");
                }),
                new Task(
                        "sync a project",
                        "manage-projects",
                        s -> s.syncsTwice(
                                ProjectSpec.builder("acme", "payments").build())),
                new Task(
                        "sync a project as the organization",
                        "organization",
                        s -> s.syncsTwice(
                                ProjectSpec.builder("acme", "payments").build())),
                new Task("sync a module", "runs=plan", s -> {
                    // The workspace does not apply by itself, so a person confirms what the sync has queued.
                    SyncSpec spec = ModuleSpec.builder("acme", Ref.byName("app"), "acme/bucket/aws")
                            .build();
                    for (int step = 0; step < 5; step++) {
                        TfeSync.of(s.tfe).plan(spec, s.store).apply();
                        s.fake.read("/workspaces/" + s.workspace + "/runs?filter%5Bstatus%5D=planned")
                                .get("data")
                                .asList()
                                .forEach(run ->
                                        s.fake.person().confirm(run.get("id").asString()));
                    }
                    return s.syncsTwice(spec) && s.resources() == 1;
                }));
    }

    private static boolean attempt(Task task, String rights) throws Exception {
        try (Scene scene = new Scene(rights)) {
            return task.act().succeeds(scene);
        }
    }

    private static Map<String, Object> customAccess(String rights) {
        Map<String, Object> access = new HashMap<>();
        LEVELS.forEach((setting, levels) -> levels.stream()
                .filter(level -> List.of(rights.split(" ")).contains(setting + "=" + level))
                .forEach(level -> access.put(setting, level)));
        return access;
    }

    private static String raised(String rights, SplittableRandom random) {
        List<String> raised = new ArrayList<>();
        LEVELS.forEach((setting, levels) -> {
            int least = levels.indexOf(customAccess(rights).getOrDefault(setting, levels.get(0)));
            raised.add(setting + "=" + levels.get(random.nextInt(least, levels.size())));
        });
        return String.join(" ", raised);
    }

    /** Each way of taking one step down from the rights. */
    private static Stream<String> lowered(String rights) {
        return Stream.of(rights.split(" "))
                .filter(right -> !right.equals("no-teams"))
                .map(right -> {
                    String[] parts = right.split("=", 2);
                    if (parts.length == 1) {
                        return rights.replace(
                                right, "runs=apply variables=write state-versions=write workspace-locking=true");
                    }
                    List<Object> levels = LEVELS.get(parts[0]);
                    int level = levels.indexOf(customAccess(right).get(parts[0]));
                    return rights.replace(right, level == 0 ? "" : parts[0] + "=" + levels.get(level - 1));
                });
    }

    /** A server in virtual time with the workspace {@code app}, and a client that has the given rights. */
    private static final class Scene implements AutoCloseable {
        final FakeTfe fake = FakeTfe.builder()
                .clock(Clock.fixed(Instant.parse("2030-01-01T00:00:00Z"), ZoneOffset.UTC))
                .watchInterval(Duration.ZERO)
                .defaultScript(run -> RunScript.succeeds().output("arn", "a").sensitiveOutput("password", "hunter2"))
                .start();
        final String workspace = fake.createWorkspace("app");
        final SyncStore store = SyncStore.inMemory();
        final TfeClient tfe;

        Scene(String rights) {
            List<String> words = List.of(rights.split(" "));
            fake.uploadConfiguration(workspace, FILES);
            if (words.contains("admin")) {
                fake.grant("ci", workspace, Map.of("access", "admin"));
            } else if (!customAccess(rights).isEmpty()) {
                fake.grant("ci", workspace, customAccess(rights));
            }
            Secret token = words.contains("organization")
                    ? fake.organizationToken()
                    : fake.teamToken(
                            "ci",
                            words.stream()
                                    .filter(word -> word.startsWith("manage-"))
                                    .toArray(String[]::new));
            if (words.contains("no-teams")) {
                fake.withdrawEntitlement("teams");
            }
            tfe = TfeClient.builder()
                    .address(fake.address())
                    .token(token)
                    .clock(fake.clock())
                    .sleeper(fake.sleeper())
                    .build();
        }

        WorkspaceUnit.Builder unit() {
            return WorkspaceUnit.builder(tfe, workspace).pollInterval(Duration.ofMinutes(1));
        }

        RunFollower.Builder follower() {
            return RunFollower.builder(tfe).pollInterval(Duration.ofMinutes(1));
        }

        /** A person's run that waits for a person. */
        String planned() {
            return fake.person().queueRun(workspace);
        }

        String applied() {
            String run = planned();
            fake.person().confirm(run);
            return run;
        }

        void edit(Map<String, Object> attributes) {
            fake.person()
                    .request(
                            "PATCH",
                            "/workspaces/" + workspace,
                            Value.of(Map.of("data", Map.of("attributes", attributes))));
        }

        long resources() {
            return fake.read("/workspaces/" + workspace)
                    .get("data.attributes.resource-count")
                    .asLong();
        }

        boolean exists(String name) {
            return fake.read("/organizations/acme/workspaces").get("data").asList().stream()
                    .anyMatch(found -> found.get("attributes.name").asString().equals(name));
        }

        /** The second sync reads what the first one only wrote. */
        boolean syncsTwice(SyncSpec spec) {
            return IntStream.range(0, 2)
                    .allMatch(round ->
                            TfeSync.of(tfe).sync(spec, store, PATIENCE).status().equals(SyncStatus.DONE));
        }

        @Override
        public void close() {
            tfe.close();
            fake.close();
        }
    }
}

package dev.waybill.testkit.internal.tfe.server;

import static dev.waybill.testkit.internal.tfe.frame.Documents.object;

import dev.waybill.core.InvalidInputException;
import dev.waybill.testkit.internal.tfe.audit.AuditTrail;
import dev.waybill.testkit.internal.tfe.checks.PolicyEvaluations;
import dev.waybill.testkit.internal.tfe.checks.RunChecks;
import dev.waybill.testkit.internal.tfe.checks.TaskStages;
import dev.waybill.testkit.internal.tfe.checks.Tasks;
import dev.waybill.testkit.internal.tfe.execution.Job;
import dev.waybill.testkit.internal.tfe.execution.Script;
import dev.waybill.testkit.internal.tfe.execution.Simulation;
import dev.waybill.testkit.internal.tfe.execution.Terraform;
import dev.waybill.testkit.internal.tfe.frame.RateLimit;
import dev.waybill.testkit.internal.tfe.frame.Refusal;
import dev.waybill.testkit.internal.tfe.frame.Reply;
import dev.waybill.testkit.internal.tfe.frame.Request;
import dev.waybill.testkit.internal.tfe.lifecycle.Notifications;
import dev.waybill.testkit.internal.tfe.lifecycle.RunSteps;
import dev.waybill.testkit.internal.tfe.lifecycle.Webhooks;
import dev.waybill.testkit.internal.tfe.model.Resource;
import dev.waybill.testkit.internal.tfe.model.World;
import dev.waybill.testkit.internal.tfe.organizations.Accounts;
import dev.waybill.testkit.internal.tfe.organizations.AgentPools;
import dev.waybill.testkit.internal.tfe.organizations.Organizations;
import dev.waybill.testkit.internal.tfe.organizations.Projects;
import dev.waybill.testkit.internal.tfe.organizations.SshKeys;
import dev.waybill.testkit.internal.tfe.organizations.Tags;
import dev.waybill.testkit.internal.tfe.organizations.TeamAccess;
import dev.waybill.testkit.internal.tfe.organizations.Teams;
import dev.waybill.testkit.internal.tfe.organizations.VcsProviders;
import dev.waybill.testkit.internal.tfe.policies.Judge;
import dev.waybill.testkit.internal.tfe.policies.Policies;
import dev.waybill.testkit.internal.tfe.policies.PolicySetVersions;
import dev.waybill.testkit.internal.tfe.policies.PolicySets;
import dev.waybill.testkit.internal.tfe.registry.GpgKeys;
import dev.waybill.testkit.internal.tfe.registry.RegistryModules;
import dev.waybill.testkit.internal.tfe.registry.RegistryProviders;
import dev.waybill.testkit.internal.tfe.routing.Router;
import dev.waybill.testkit.internal.tfe.routing.SignedUrls;
import dev.waybill.testkit.internal.tfe.runs.ConfigurationVersions;
import dev.waybill.testkit.internal.tfe.runs.Phases;
import dev.waybill.testkit.internal.tfe.runs.RunActions;
import dev.waybill.testkit.internal.tfe.runs.RunFlow;
import dev.waybill.testkit.internal.tfe.runs.RunLists;
import dev.waybill.testkit.internal.tfe.runs.RunTriggers;
import dev.waybill.testkit.internal.tfe.runs.Runs;
import dev.waybill.testkit.internal.tfe.state.StateVersions;
import dev.waybill.testkit.internal.tfe.state.WorkspaceLocks;
import dev.waybill.testkit.internal.tfe.vcs.VcsWatcher;
import dev.waybill.testkit.internal.tfe.workspaces.VariableSets;
import dev.waybill.testkit.internal.tfe.workspaces.Variables;
import dev.waybill.testkit.internal.tfe.workspaces.WorkspaceSettings;
import dev.waybill.testkit.internal.tfe.workspaces.Workspaces;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Joins the areas of the API, and takes a request through rate limit, authentication and routing. */
final class Api {
    private static final Logger LOG = LoggerFactory.getLogger(Api.class);
    private static final Set<String> WRITES = Set.of("POST", "PATCH", "DELETE");
    private static final Pattern RUN_LIST = Pattern.compile("/(workspaces|organizations)/[^/]+/runs");

    final Accounts accounts;
    final Resource organization;
    final ConfigurationVersions configurations;
    final Runs runs;
    final VcsProviders vcsProviders;
    final VcsWatcher watcher;
    final Judge judge = new Judge();

    private final World world;
    private final Router router;
    private final SignedUrls urls;
    private final RateLimit limit;
    private final RateLimit runListLimit;
    private final @Nullable Terraform terraform;

    Api(World world, @Nullable Terraform terraform, Function<Job, Script> defaultScript) {
        this.world = world;
        this.terraform = terraform;
        router = new Router(world);
        urls = new SignedUrls(world);
        limit = new RateLimit(world.settings.rateLimit(), Duration.ofSeconds(1));
        runListLimit = new RateLimit(world.settings.runListRateLimit(), Duration.ofMinutes(1));
        accounts = new Accounts(world);

        Webhooks webhooks = new Webhooks(world);
        Notifications notifications = new Notifications(world, webhooks);
        RunSteps steps = new RunSteps(world, notifications);
        Tags tags = new Tags(world);
        Projects projects = new Projects(world, tags);
        Teams teams = new Teams(world, accounts);
        Organizations organizations = new Organizations(world, projects, teams);
        Variables variables = new Variables(world);
        StateVersions states = new StateVersions(world, urls, steps);
        PolicyEvaluations evaluations = new PolicyEvaluations(world, judge);
        TaskStages stages = new TaskStages(world, steps, webhooks, accounts, evaluations);
        RunChecks checks = new RunChecks(world, steps, judge);
        Phases phases = new Phases(world, urls);
        RunFlow flow = new RunFlow(world, steps, stages, checks, states);
        runs = new Runs(world, flow, phases, terraform, defaultScript);
        configurations = new ConfigurationVersions(world, urls, runs);
        vcsProviders = new VcsProviders(world);
        watcher = new VcsWatcher(world, configurations, runs);
        RunTriggers triggers = new RunTriggers(world, runs);
        flow.afterApply(triggers::fire);
        runs.beforeManualRun(watcher::catchUp);
        String version = terraform == null ? Simulation.VERSION : terraform.version();

        List.of(
                        accounts,
                        organizations,
                        projects,
                        teams,
                        tags,
                        variables,
                        states,
                        stages,
                        checks,
                        phases,
                        runs,
                        configurations,
                        vcsProviders,
                        triggers,
                        notifications,
                        new Workspaces(world, new WorkspaceSettings(world, version), tags, watcher::watch),
                        new WorkspaceLocks(steps),
                        new VariableSets(world, variables),
                        new TeamAccess(world),
                        new RunActions(world, steps),
                        new RunLists(world),
                        new Tasks(world),
                        new AgentPools(world, accounts),
                        new SshKeys(world),
                        evaluations,
                        new Policies(world),
                        new PolicySets(world),
                        new PolicySetVersions(world, urls),
                        new RegistryModules(world, urls),
                        new RegistryProviders(world, urls),
                        new GpgKeys(world),
                        new AuditTrail(world))
                .forEach(area -> area.addRoutes(router));
        organization = world.locked(() -> organizations.createFirst(world.settings.organization()));
    }

    /** Answers a request from the network. */
    Reply serve(Request request) {
        Supplier<Reply> handler = () -> answer(request, null);
        Reply reply;
        if (request.isApi()) {
            boolean runList = runListLimit.isSet()
                    && request.method().equals("GET")
                    && RUN_LIST.matcher(request.path()).matches();
            String user =
                    accounts.userOf(request.bearerToken()).map(Resource::id).orElse("");
            reply = (runList ? runListLimit : limit).guard(user, world.timeline.instant(), handler);
        } else {
            reply = handler.get();
        }
        return reply.header("TFP-API-Version", "2.6")
                .header("TFP-AppName", world.settings.enterprise() ? "Terraform Enterprise" : "HCP Terraform");
    }

    /** Answers with no rate limit; what the request creates gets {@code chosenId} if there is one. */
    Reply answer(Request request, @Nullable String chosenId) {
        try {
            return world.locked(() -> {
                world.chooseId(chosenId);
                try {
                    return dispatch(request);
                } finally {
                    world.chooseId(null);
                }
            });
        } catch (Refusal refusal) {
            return refusal.reply();
        } catch (InvalidInputException e) {
            return Refusal.unprocessable(String.valueOf(e.getMessage())).reply();
        } catch (RuntimeException e) {
            LOG.error("FakeTfe failed on {} {}", request.method(), request.path(), e);
            return Refusal.of(500, "internal server error", "FakeTfe failed: " + e)
                    .reply();
        }
    }

    void close() {
        if (terraform != null) {
            terraform.stop();
        }
        world.close();
        watcher.close();
        if (terraform != null) {
            terraform.deleteFiles();
        }
    }

    private Reply dispatch(Request request) {
        String path = request.path();
        if (path.equals("/.well-known/terraform.json")) {
            String base = Request.API + "/";
            Map<String, @Nullable Object> services =
                    object("tfe.v2", base, "tfe.v2.1", base, "tfe.v2.2", base, "state.v2", base);
            services.putAll(object("modules.v1", RegistryModules.SERVICE, "providers.v1", RegistryProviders.SERVICE));
            return Reply.json(services);
        }
        if (path.startsWith(SignedUrls.PREFIX)) {
            return urls.serve(request);
        }
        if (!request.isApi() && !path.startsWith("/api/")) {
            throw Router.notImplemented(request);
        }
        if (path.equals("/ping")) {
            return Reply.empty(204);
        }
        Resource user = accounts.authenticate(request.bearerToken());
        if (WRITES.contains(request.method())
                && !request.header("Content-Type").orElse("").startsWith(Reply.JSON_API)) {
            throw Refusal.of(415, "invalid content type", "Content-Type must be " + Reply.JSON_API);
        }
        return router.route(request, user);
    }
}

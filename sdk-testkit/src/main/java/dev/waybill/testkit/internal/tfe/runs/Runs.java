package dev.waybill.testkit.internal.tfe.runs;

import static dev.waybill.testkit.internal.tfe.frame.Documents.object;
import static java.util.Objects.requireNonNull;

import dev.waybill.core.Value;
import dev.waybill.testkit.internal.tfe.access.Right;
import dev.waybill.testkit.internal.tfe.archive.Archive;
import dev.waybill.testkit.internal.tfe.execution.Job;
import dev.waybill.testkit.internal.tfe.execution.Script;
import dev.waybill.testkit.internal.tfe.execution.Simulation;
import dev.waybill.testkit.internal.tfe.execution.Terraform;
import dev.waybill.testkit.internal.tfe.execution.TerraformRun;
import dev.waybill.testkit.internal.tfe.frame.Documents;
import dev.waybill.testkit.internal.tfe.frame.Refusal;
import dev.waybill.testkit.internal.tfe.frame.Reply;
import dev.waybill.testkit.internal.tfe.lifecycle.Run;
import dev.waybill.testkit.internal.tfe.model.Attributes;
import dev.waybill.testkit.internal.tfe.model.Resource;
import dev.waybill.testkit.internal.tfe.model.World;
import dev.waybill.testkit.internal.tfe.policies.EnforcedSet;
import dev.waybill.testkit.internal.tfe.routing.Area;
import dev.waybill.testkit.internal.tfe.routing.Call;
import dev.waybill.testkit.internal.tfe.routing.Input;
import dev.waybill.testkit.internal.tfe.routing.Router;
import dev.waybill.testkit.internal.tfe.routing.Schema;
import dev.waybill.testkit.internal.tfe.workspaces.Variables;
import dev.waybill.testkit.internal.tfe.workspaces.WorkspaceSettings;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Creates runs, whether a request, an upload, a push or a trigger asks for one. */
public final class Runs implements Area {
    private static final String CONFIGURATION = "configuration-version";
    private static final Schema SCHEMA = new Schema()
            .texts("message", "terraform-version")
            .list("target-addrs")
            .list("replace-addrs")
            .flags(
                    false,
                    "auto-apply",
                    "is-destroy",
                    "refresh-only",
                    "plan-only",
                    "save-plan",
                    "allow-empty-apply",
                    "allow-config-generation",
                    "debugging-mode")
            .flags(true, "refresh");
    private static final Value PERMISSIONS =
            Documents.allowing("apply cancel comment discard force-execute force-cancel override-policy-check");

    private final World world;
    private final RunFlow flow;
    private final Phases phases;
    private final @Nullable Terraform terraform;
    private final Function<Job, Script> defaultScript;
    private final Map<String, Queue<Script>> scripts = new HashMap<>();
    private Consumer<Resource> beforeManualRun = workspace -> {};
    private long created;

    public Runs(
            World world,
            RunFlow flow,
            Phases phases,
            @Nullable Terraform terraform,
            Function<Job, Script> defaultScript) {
        this.defaultScript = defaultScript;
        this.world = world;
        this.flow = flow;
        this.phases = phases;
        this.terraform = terraform;
    }

    @Override
    public void addRoutes(Router router) {
        router.on("POST /runs", this::create);
        router.on("GET /runs/{}", Call::show);
    }

    /** The CLI's {@code cloud} block announces itself in a header. */
    static String sourceOf(Call call) {
        return call.request.header("X-Terraform-Integration").isPresent() ? "terraform+cloud" : "tfe-api";
    }

    public void beforeManualRun(Consumer<Resource> listener) {
        beforeManualRun = listener;
    }

    public void script(String workspaceName, List<Script> more) {
        scripts.computeIfAbsent(workspaceName, unused -> new ArrayDeque<>()).addAll(more);
    }

    void queueUploaded(ConfigurationVersion version, Resource user) {
        queueUnasked(
                version,
                "auto-apply",
                "New configuration uploaded",
                "tfe-configuration-version",
                "manual",
                run -> run.relate("created-by", user));
    }

    public void queuePushed(ConfigurationVersion version, String message, String reason) {
        queueUnasked(version, "auto-apply", message, "tfe-configuration-version", reason, run -> {});
    }

    void queueTriggered(Resource workspace, Run source) {
        workspace
                .one("current-configuration-version")
                .ifPresent(version -> queueUnasked(
                        (ConfigurationVersion) version,
                        "auto-apply-run-trigger",
                        "Triggered by a run in " + source.workspace().name(),
                        "tfe-run-trigger",
                        "run_trigger",
                        run -> run.relate("triggering-run", source).relate("triggering-source", source.workspace())));
    }

    private void queueUnasked(
            ConfigurationVersion version,
            String autoApplySetting,
            String message,
            String source,
            String reason,
            Consumer<Run> relate) {
        if (!version.isDeleted()
                && !WorkspaceSettings.executionMode(version.owner()).equals("local")) {
            Attributes options = SCHEMA.merge(null, Map.of());
            options.values.putAll(object(
                    "message",
                    message,
                    "source",
                    source,
                    "trigger-reason",
                    reason,
                    "auto-apply",
                    version.owner().flag(autoApplySetting),
                    "plan-only",
                    version.flag("speculative")));
            Run run = add(version.owner(), version, options, Map.of());
            relate.accept(run);
            flow.begin(run);
        }
    }

    private Reply create(Call call) {

        Input input = call.input(Run.TYPE);
        beforeManualRun.accept(call.permitted(input.required("workspace", "workspaces")));
        // Looked up again, since the listener may have let other requests in.
        Resource workspace = input.required("workspace", "workspaces");
        ConfigurationVersion version = configuration(call, workspace, input);
        Attributes options = SCHEMA.merge(null, input.attributes());
        options.values.putAll(object(
                "source",
                sourceOf(call),
                "trigger-reason",
                "manual",
                "message",
                options.text("message").isEmpty()
                        ? "Queued manually via the Terraform Enterprise API"
                        : options.get("message"),
                "auto-apply",
                input.attribute("auto-apply").map(Value::asBoolean).orElse(workspace.flag("auto-apply")),
                "plan-only",
                options.flag("plan-only") || version.flag("speculative")));
        check(workspace, version, options);
        Map<String, String> variables = new LinkedHashMap<>();
        input.attribute("variables")
                .map(Value::asList)
                .orElse(List.of())
                .forEach(variable -> variables.put(
                        variable.get("key").asString(), variable.get("value").asString()));

        Run run = add(workspace, version, options, variables);
        run.relate("created-by", call.user);
        flow.begin(run);
        return call.created(run);
    }

    private static ConfigurationVersion configuration(Call call, Resource workspace, Input input) {
        Resource version = input.one(CONFIGURATION, "configuration-versions")
                .or(() -> workspace.one("current-configuration-version"))
                .orElseThrow(() -> Refusal.invalid(
                        CONFIGURATION,
                        workspace
                                        .children("configuration-versions", Runs::isArriving)
                                        .isEmpty()
                                ? "is missing"
                                : "is still being processed"));
        // It may be another workspace's.
        call.require(Right.READ_RUNS, version);
        if (!version.status().equals("uploaded")) {
            throw Refusal.invalid(
                    CONFIGURATION,
                    version.status().equals("pending") ? "is still being processed" : "is " + version.status());
        }
        return (ConfigurationVersion) version;
    }

    private static boolean isArriving(Resource version) {
        return version.status().equals("pending") && ((ConfigurationVersion) version).archive != null;
    }

    private static void check(Resource workspace, Resource version, Attributes options) {
        if (WorkspaceSettings.executionMode(workspace).equals("local")) {
            throw Refusal.unprocessable("Runs are not allowed in a workspace whose execution mode is local");
        }
        if (options.flag("is-destroy") && options.flag("refresh-only")) {
            throw Refusal.invalid("refresh-only", "cannot be combined with is-destroy");
        }
        if (options.flag("refresh-only") && !options.flag("refresh")) {
            throw Refusal.invalid("refresh", "cannot be false in a refresh-only run");
        }
        if (options.flag("is-destroy") && !workspace.flag("allow-destroy-plan")) {
            throw Refusal.invalid("is-destroy", "is not allowed: the workspace does not allow destroy plans");
        }
        if (!options.text("terraform-version").isEmpty() && !options.flag("plan-only")) {
            throw Refusal.invalid("terraform-version", "can only be set for plan-only runs");
        }
        if (version.flag("provisional") && !options.flag("save-plan") && !options.flag("plan-only")) {
            throw Refusal.invalid(CONFIGURATION, "is provisional, and can only be used for saved or plan-only runs");
        }
    }

    private Run add(
            Resource workspace, ConfigurationVersion version, Attributes options, Map<String, String> variables) {
        Job job = new Job(
                workspace.name(),
                requireNonNull(version.archive),
                Archive.prefix(workspace.text("working-directory")),
                Variables.inForce(workspace, "terraform", variables),
                Variables.inForce(workspace, "env", Map.of()),
                workspace.flag("structured-run-output-enabled"),
                options);
        Run run = world.add(workspace, newRun(workspace, job));
        run.order = created++;
        run.policySets = EnforcedSet.of(workspace);
        run.setAll(options)
                .set("created-at", world.timeline.stamp())
                .set("canceled-at", null)
                .set("has-changes", false)
                .set("status-timestamps", Map.of())
                .set("permissions", PERMISSIONS)
                .set(
                        "terraform-version",
                        (options.text("terraform-version").isEmpty() ? workspace : options).get("terraform-version"))
                .set(
                        "variables",
                        variables.entrySet().stream()
                                .map(entry -> object("key", entry.getKey(), "value", entry.getValue()))
                                .toList())
                .compute(
                        "actions",
                        () -> object(
                                "is-cancelable",
                                run.isCancelable(),
                                "is-confirmable",
                                run.isConfirmable(),
                                "is-discardable",
                                run.isDiscardable(),
                                "is-force-cancelable",
                                run.isForceCancelable(world.timeline.now())))
                .relate("workspace", workspace)
                .relate(CONFIGURATION, version)
                .relate("plan", run.plan)
                .relate("apply", run.apply)
                .computeMany("run-events", () -> run.children("run-events"))
                .computeMany("comments", () -> run.children("comments"));
        run.onDelete(() -> {
            run.finished = true;
            run.execution.stop(true);
        });
        phases.attach(run);
        return run;
    }

    private Run newRun(Resource workspace, Job job) {
        String id = world.newId("run");
        Script script =
                scripts.getOrDefault(workspace.name(), new ArrayDeque<>()).poll();
        if (script == null && terraform != null) {
            Map<String, String> environment = Map.of(
                    "TFC_RUN_ID",
                    id,
                    "TFC_WORKSPACE_NAME",
                    workspace.name(),
                    "TFC_WORKSPACE_SLUG",
                    workspace.owner().name() + "/" + workspace.name());
            return new Run(world, id, new Script(), new TerraformRun(world, terraform, job, environment));
        }
        script = script == null ? defaultScript(job) : script;
        return new Run(world, id, script, new Simulation(world.timeline, job, script));
    }

    private Script defaultScript(Job job) {
        try {
            return defaultScript.apply(job);
        } catch (RuntimeException | AssertionError e) {
            Script failing = new Script();
            failing.planError = "The default script threw " + e;
            return failing;
        }
    }
}

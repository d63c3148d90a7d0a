package dev.waybill.testkit.internal.tfe.runs;

import static dev.waybill.testkit.internal.tfe.frame.Documents.object;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.core.Value;
import dev.waybill.testkit.internal.tfe.frame.Documents;
import dev.waybill.testkit.internal.tfe.frame.Refusal;
import dev.waybill.testkit.internal.tfe.frame.Reply;
import dev.waybill.testkit.internal.tfe.lifecycle.Phase;
import dev.waybill.testkit.internal.tfe.lifecycle.Run;
import dev.waybill.testkit.internal.tfe.model.World;
import dev.waybill.testkit.internal.tfe.routing.Area;
import dev.waybill.testkit.internal.tfe.routing.Call;
import dev.waybill.testkit.internal.tfe.routing.Router;
import dev.waybill.testkit.internal.tfe.routing.SignedUrls;
import dev.waybill.testkit.internal.tfe.workspaces.WorkspaceSettings;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Plans and applies: their logs, and a plan's JSON. */
public final class Phases implements Area {
    private static final String JSON = "application/json";

    private final World world;
    private final SignedUrls urls;

    public Phases(World world, SignedUrls urls) {
        this.world = world;
        this.urls = urls;
    }

    @Override
    public void addRoutes(Router router) {
        router.on("GET /plans/{}", Call::show);
        router.on("GET /applies/{}", Call::show);
        router.on("GET /applies/{}/errored-state", call -> {
            // It exists only when a run could not save its state, which cannot happen here.
            throw Refusal.notFound();
        });
        router.on("GET /runs/{}/plan", call -> call.ok(((Run) call.target()).plan));
        for (String plan : List.of("GET /plans/{}/", "GET /runs/{}/plan/")) {
            router.on(plan + "json-output", call -> json(call, run -> run.planJson));
            router.on(plan + "json-schema", call -> json(call, this::schemas));
            router.on(plan + "json-output-redacted", call -> json(call, run -> redacted(run.planJson, schemas(run))));
        }
    }

    void attach(Run run) {
        Map<String, @Nullable Object> execution = object("mode", WorkspaceSettings.executionMode(run.workspace()));
        run.workspace()
                .one("agent-pool")
                .ifPresent(
                        pool -> execution.putAll(object("agent-pool-id", pool.id(), "agent-pool-name", pool.name())));
        for (Phase phase : List.of(run.plan, run.apply)) {
            Supplier<String> logUrl = urls.sign(
                    "GET",
                    SignedUrls.LONG,
                    call -> Reply.bytes(
                            200,
                            "text/plain",
                            phase.log.read(call.number("offset", 0), call.number("limit", Integer.MAX_VALUE))));
            world.add(run, phase)
                    .set("status", "pending")
                    .set("status-timestamps", Map.of())
                    .set("execution-details", execution)
                    .set("resource-additions", null)
                    .set("resource-changes", null)
                    .set("resource-destructions", null)
                    .set("resource-imports", null)
                    .compute("log-read-url", logUrl::get)
                    .relateAll("state-versions", List.of());
        }
        run.plan
                .compute("has-changes", () -> run.flag("has-changes"))
                .set("generated-configuration", false)
                .set("structured-run-output-enabled", run.workspace().flag("structured-run-output-enabled"))
                .link("json-output", "/plans/" + run.plan.id() + "/json-output");
    }

    private Reply json(Call call, Function<Run, Value> document) {

        Run run = (Run)
                (call.target() instanceof Run ? call.target() : call.target().owner());
        if (!run.plan.isOver()) {
            return Reply.empty(204);
        }
        if (run.planJson.isNull()) {
            throw Refusal.notFound();
        }
        return urls.redirect(307, JSON, document.apply(run).toJson().getBytes(UTF_8));
    }

    private Value schemas(Run run) {
        return world.unlocked(run.execution::schemas);
    }

    /** The document from which the CLI draws a plan. */
    private static Value redacted(Value plan, Value schemas) {
        Map<String, Value> outputs = new LinkedHashMap<>();
        Documents.map(plan, "output_changes").forEach((name, change) -> outputs.put(name, redactChange(change)));
        Function<String, List<Value>> resources = key -> Documents.list(plan, key).stream()
                .map(resource -> resource.with("change", redactChange(resource.get("change"))))
                .toList();
        return Value.of(object(
                "plan_format_version",
                plan.get("format_version"),
                "output_changes",
                outputs,
                "resource_changes",
                resources.apply("resource_changes"),
                "resource_drift",
                resources.apply("resource_drift"),
                "relevant_attributes",
                Documents.list(plan, "relevant_attributes"),
                "provider_format_version",
                schemas.get("format_version"),
                "provider_schemas",
                Documents.map(schemas, "provider_schemas")));
    }

    private static Value redactChange(Value change) {
        Value redacted = change;
        for (String side : List.of("before", "after")) {
            redacted = redacted.with(
                    side,
                    mask(
                            change.find(side).orElse(Value.NULL),
                            change.find(side + "_sensitive").orElse(Value.NULL)));
        }
        return redacted;
    }

    private static Value mask(Value value, Value sensitive) {
        if (value.isMap() && sensitive.isMap()) {
            Map<String, Value> masked = new LinkedHashMap<>();
            value.asMap()
                    .forEach((key, member) ->
                            masked.put(key, mask(member, sensitive.asMap().getOrDefault(key, Value.NULL))));
            return Value.of(masked);
        }
        if (value.isList() && sensitive.isList()) {
            List<Value> items = value.asList();
            List<Value> marks = sensitive.asList();
            return Value.of(IntStream.range(0, items.size())
                    .mapToObj(i -> mask(items.get(i), i < marks.size() ? marks.get(i) : Value.NULL))
                    .toList());
        }
        return sensitive.isBoolean() && sensitive.asBoolean() ? Value.NULL : value;
    }
}

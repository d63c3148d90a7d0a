package dev.waybill.testkit.internal.tfe.lifecycle;

import static dev.waybill.testkit.internal.tfe.frame.Documents.object;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.core.Value;
import dev.waybill.testkit.internal.tfe.frame.Refusal;
import dev.waybill.testkit.internal.tfe.model.Attributes;
import dev.waybill.testkit.internal.tfe.model.Resource;
import dev.waybill.testkit.internal.tfe.model.World;
import dev.waybill.testkit.internal.tfe.routing.Area;
import dev.waybill.testkit.internal.tfe.routing.Call;
import dev.waybill.testkit.internal.tfe.routing.Input;
import dev.waybill.testkit.internal.tfe.routing.Router;
import dev.waybill.testkit.internal.tfe.routing.Schema;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Notification configurations, and the run notifications of generic ones. */
public final class Notifications implements Area {
    private static final String TYPE = "notification-configurations";
    private static final int MAX_CONFIGURATIONS = 20;
    private static final DateTimeFormatter SENT_AT = DateTimeFormatter.ofPattern(
                    "uuuu-MM-dd HH:mm:ss 'UTC'", Locale.ROOT)
            .withZone(ZoneOffset.UTC);
    private static final Schema SCHEMA = new Schema()
            .texts("name", "token")
            .text("url", "|" + Webhooks.URL)
            .text("destination-type", "generic|email|slack|microsoft-teams")
            .flags(false, "enabled")
            .list(
                    "triggers",
                    "run:created",
                    "run:planning",
                    "run:needs_attention",
                    "run:applying",
                    "run:completed",
                    "run:errored",
                    "assessment:drifted",
                    "assessment:check_failure",
                    "assessment:failed",
                    "workspace:auto_destroy_reminder",
                    "workspace:auto_destroy_run_results",
                    "change_request:created")
            .required("name", "destination-type");

    private static final Schema ENTERPRISE_ONLY = new Schema().list("email-addresses");

    private final World world;
    private final Webhooks webhooks;

    public Notifications(World world, Webhooks webhooks) {
        this.world = world;
        this.webhooks = webhooks;
    }

    @Override
    public void addRoutes(Router router) {
        for (String owner : List.of("/workspaces/{}/", "/projects/{}/", "/teams/{}/")) {
            router.on(
                    "GET " + owner + TYPE, call -> call.page(TYPE, call.target().children(TYPE)));
            router.on("POST " + owner + TYPE, call -> call.created(save(call.target(), null, call.input(TYPE))));
        }
        String path = " /" + TYPE + "/{}";
        router.on("GET" + path, Call::show);
        router.on("PATCH" + path, call -> call.ok(save(call.target().owner(), call.target(), call.input(TYPE))));
        router.on("DELETE" + path, Call::delete);
        router.on("POST" + path + "/actions/verify", call -> call.ok(verified(call.target())));
        router.on(
                "POST" + path + "/actions/enable",
                call -> call.ok(verified(call.target()).set("enabled", true)));
    }

    void send(Run run, String trigger, String message) {
        if (run.flag("plan-only")) {
            return;
        }
        for (Resource configuration : run.workspace().children(TYPE)) {
            String url = configuration.text("url");
            if (configuration.flag("enabled")
                    && configuration.strings("triggers").contains(trigger)
                    && isDelivered(configuration)) {
                byte[] body = payload(configuration.id(), run, trigger, message);
                webhooks.queue(
                        url,
                        headers(configuration, body),
                        body,
                        receipt -> configuration.set("delivery-responses", responses(url, receipt)));
            }
        }
    }

    private Resource save(Resource owner, @Nullable Resource existing, Input input) {
        Attributes attributes = SCHEMA.merge(existing, input.attributes());
        if (world.settings.enterprise()) {
            attributes.values.putAll(ENTERPRISE_ONLY.merge(existing, input.attributes()).values);
        }
        List<Resource> users = input.entries("users").stream()
                .map(user -> user.resolve("users"))
                .toList();
        if (!attributes.text("destination-type").equals("email")
                && attributes.text("url").isEmpty()) {
            throw Refusal.invalid("url", "can't be blank");
        }
        if (existing != null && !existing.text("destination-type").equals(attributes.text("destination-type"))) {
            throw Refusal.invalid("destination-type", "cannot be changed");
        }
        if (existing == null && owner.children(TYPE).size() >= MAX_CONFIGURATIONS) {
            throw Refusal.unprocessable("There can be at most " + MAX_CONFIGURATIONS + " notification configurations");
        }
        String id = existing == null ? world.newId("nc") : existing.id();
        if (attributes.flag("enabled")) {
            verify(id, attributes).ifPresent(responses -> attributes.values.put("delivery-responses", responses));
        }
        Resource configuration = existing != null
                ? existing
                : world.add(owner, new Resource(TYPE, id))
                        .set("created-at", world.timeline.stamp())
                        .set("delivery-responses", List.of())
                        .compute("token", () -> null)
                        .relate("subscribable", owner)
                        .relateAll("users", List.of());
        if (input.relates("users")) {
            configuration.relateAll("users", users);
        }
        return configuration.setAll(attributes).set("updated-at", world.timeline.stamp());
    }

    private Resource verified(Resource configuration) {
        verify(configuration.id(), configuration)
                .ifPresent(responses -> configuration.set("delivery-responses", responses));
        return configuration;
    }

    private Optional<List<Object>> verify(String id, Attributes configuration) {
        String url = configuration.text("url");
        if (configuration.text("destination-type").equals("email")) {
            return Optional.empty();
        }
        if (!isDelivered(configuration)) {
            return Optional.of(responses(url, new Webhooks.Receipt(200, "OK")));
        }
        byte[] body = payload(id, null, "verification", "Verification of " + configuration.text("name"));
        Map<String, String> headers = headers(configuration, body);
        Webhooks.Receipt receipt = world.unlocked(() -> Webhooks.send(url, headers, body));
        if (!receipt.successful()) {
            throw Refusal.badRequest("Verification failed with the error: " + receipt.code() + " " + receipt.body());
        }
        return Optional.of(responses(url, receipt));
    }

    private boolean isDelivered(Attributes configuration) {
        return configuration.text("destination-type").equals("generic") && webhooks.reaches(configuration.text("url"));
    }

    private static Map<String, String> headers(Attributes configuration, byte[] body) {
        String token = configuration.text("token");
        return token.isEmpty() ? Map.of() : Map.of("X-TFE-Notification-Signature", Webhooks.signature(token, body));
    }

    private List<Object> responses(String url, Webhooks.Receipt receipt) {
        return List.of(object(
                "url",
                url,
                "body",
                receipt.body(),
                "code",
                String.valueOf(receipt.code()),
                "headers",
                Map.of(),
                "sent-at",
                SENT_AT.format(world.timeline.now()),
                "successful",
                String.valueOf(receipt.successful())));
    }

    private byte[] payload(String configurationId, @Nullable Run subject, String trigger, String message) {
        Function<Function<Run, @Nullable Object>, @Nullable Object> of =
                field -> subject == null ? null : field.apply(subject);
        Object notification = object(
                "message",
                message,
                "trigger",
                trigger,
                "run_status",
                of.apply(Run::status),
                "run_updated_at",
                of.apply(run -> run.get("updated-at")),
                "run_updated_by",
                null);
        return Value.of(object(
                        "payload_version",
                        1,
                        "notification_configuration_id",
                        configurationId,
                        "run_url",
                        of.apply(run -> run.pageUrl(world.address)),
                        "run_id",
                        of.apply(Run::id),
                        "run_message",
                        of.apply(run -> run.get("message")),
                        "run_created_at",
                        of.apply(run -> run.get("created-at")),
                        "run_created_by",
                        of.apply(Run::creatorName),
                        "workspace_id",
                        of.apply(run -> run.workspace().id()),
                        "workspace_name",
                        of.apply(run -> run.workspace().name()),
                        "organization_name",
                        of.apply(run -> run.organization().name()),
                        "notifications",
                        List.of(notification)))
                .toJson()
                .getBytes(UTF_8);
    }
}

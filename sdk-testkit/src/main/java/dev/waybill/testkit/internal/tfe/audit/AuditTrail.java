package dev.waybill.testkit.internal.tfe.audit;

import static dev.waybill.testkit.internal.tfe.frame.Documents.object;

import dev.waybill.core.Value;
import dev.waybill.testkit.internal.tfe.frame.Documents;
import dev.waybill.testkit.internal.tfe.frame.Refusal;
import dev.waybill.testkit.internal.tfe.frame.Reply;
import dev.waybill.testkit.internal.tfe.model.Resource;
import dev.waybill.testkit.internal.tfe.model.Timeline;
import dev.waybill.testkit.internal.tfe.model.World;
import dev.waybill.testkit.internal.tfe.organizations.Accounts;
import dev.waybill.testkit.internal.tfe.routing.Area;
import dev.waybill.testkit.internal.tfe.routing.Call;
import dev.waybill.testkit.internal.tfe.routing.Router;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Notes each request that changes something as an event of its organization, and lists the events, newest first. */
public final class AuditTrail implements Area {
    private static final Duration RETENTION = Duration.ofDays(14);
    private static final int MAX_EVENTS = 100_000;
    private static final int PAGE_SIZE = 1000;
    private static final Map<String, String> TYPES = Map.of(
            "policies", "policy",
            "organization-memberships", "organization_user",
            "comments", "workspace_comment");
    private static final Map<String, String> ACTIONS = Map.of("POST", "create", "DELETE", "destroy");
    private static final Map<String, String> TEAM_ACTIONS = Map.of("create", "add_team", "destroy", "remove_team");

    private final World world;
    private final Deque<Event> events = new ArrayDeque<>();

    private record Event(String id, Instant time, Resource actor, Resource organization, Object resource) {}

    public AuditTrail(World world) {
        this.world = world;
    }

    @Override
    public void addRoutes(Router router) {
        router.on("GET /organization/audit-trail", this::list);
        router.afterEach((call, reply) -> {
            if (!call.request.method().equals("GET")) {
                note(call, reply.document);
            }
        });
    }

    private void note(Call call, Value answer) {
        Optional<Resource> answered = answer.find("data")
                .filter(Value::isMap)
                .flatMap(data -> world.find(Documents.text(data, "type"), Documents.text(data, "id")));
        Resource subject = answered.orElse(call.hasTarget() ? call.target() : world.root);
        Resource organization = subject.enclosing("organizations").orElse(null);
        if (organization == null) {
            return;
        }
        String last = call.route.substring(call.route.lastIndexOf('/') + 1);
        String action = ACTIONS.getOrDefault(call.request.method(), "update");
        Object meta = null;
        if (call.route.contains("/actions/")) {
            action = last.replace('-', '_');
        } else if (call.route.contains("/teams/{}/relationships/")) {
            action = action.equals("create") ? "add_member" : "remove_member";
        } else if (subject.type.startsWith("team-")) {
            action = TEAM_ACTIONS.getOrDefault(action, "update_team_permissions");
            meta = object(
                    "team", subject.one("team").map(Resource::name).orElse(null), "permissions", subject.get("access"));
            subject = subject.owner();
        } else if (answered.isEmpty() && !subject.isDeleted()) {
            // Something within the subject was added or removed.
            action = "update";
        }
        String type = TYPES.getOrDefault(
                subject.type, subject.type.replaceFirst("s$", "").replace('-', '_'));
        if (events.size() == MAX_EVENTS) {
            events.removeLast();
        }
        events.addFirst(new Event(
                UUID.randomUUID().toString(),
                world.timeline.now().truncatedTo(ChronoUnit.MILLIS),
                call.user,
                organization,
                object("id", subject.id(), "type", type, "action", action, "meta", meta)));
    }

    private Reply list(Call call) {
        Resource organization = call.permitted(Accounts.auditedBy(call.user).orElseThrow(Refusal::notFound));
        Instant oldest = world.timeline.now().minus(RETENTION);
        Instant since = since(call);
        List<Event> found = events.stream()
                .filter(event -> event.organization().is(organization)
                        && event.time().isAfter(oldest)
                        && event.time().isAfter(since))
                .toList();
        int size = Math.min(Math.max(1, call.number("page[size]", PAGE_SIZE)), PAGE_SIZE);
        int current = Math.max(1, call.number("page[number]", 1));
        int pages = Math.max(1, (found.size() + size - 1) / size);
        Map<String, @Nullable Object> pagination =
                object("current_page", current, "prev_page", current > 1 ? current - 1 : null);
        pagination.putAll(object(
                "next_page", current < pages ? current + 1 : null, "total_pages", pages, "total_count", found.size()));
        return Reply.json(object(
                "data",
                found.stream()
                        .skip((current - 1L) * size)
                        .limit(size)
                        .map(AuditTrail::render)
                        .toList(),
                "pagination",
                pagination));
    }

    private static Instant since(Call call) {
        try {
            return call.query("since").isEmpty()
                    ? Instant.MIN
                    : OffsetDateTime.parse(call.query("since")).toInstant();
        } catch (DateTimeParseException e) {
            throw Refusal.badRequest("since must be a time such as 2030-01-01T00:00:00.000Z");
        }
    }

    private static Object render(Event event) {
        Map<String, @Nullable Object> auth = object(
                "accessor_id", event.actor().id(), "description", event.actor().get("username"));
        auth.putAll(object(
                "type",
                "Client",
                "impersonator_id",
                null,
                "organization_id",
                event.organization().get("external-id")));
        Map<String, @Nullable Object> rendered =
                object("id", event.id(), "version", "0", "type", "Resource", "timestamp", Timeline.stamp(event.time()));
        rendered.putAll(object("auth", auth, "request", Map.of("id", event.id()), "resource", event.resource()));
        return rendered;
    }
}

package dev.waybill.tfe.sync.internal.sections;

import dev.waybill.core.Secret;
import dev.waybill.core.Value;
import dev.waybill.core.internal.Fields;
import dev.waybill.tfe.ApiObject;
import dev.waybill.tfe.ApiRequest;
import dev.waybill.tfe.sync.ManagementPolicy;
import dev.waybill.tfe.sync.Ref;
import dev.waybill.tfe.sync.internal.frame.Diff;
import dev.waybill.tfe.sync.internal.frame.JsonApi;
import dev.waybill.tfe.sync.internal.frame.RefKind;
import dev.waybill.tfe.sync.internal.frame.Session;
import dev.waybill.tfe.sync.internal.frame.SetSync;
import dev.waybill.tfe.sync.internal.reading.SpecFields;
import dev.waybill.tfe.sync.internal.reading.SpecReading;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** A workspace's notifications, keyed by name and type. A webhook's URL is masked, since it is often its password. */
public final class NotificationSync extends SetSync<NotificationSync.Wanted, ApiObject> {
    private static final String NOUN = "notification";
    private static final String TYPE = "notification-configurations";
    private static final String URL = "url";
    private static final String USERS = "users";
    private static final String TOKEN = "token";

    /** Once resolved, an email notification's attributes hold its users' ids, to be compared like the rest. */
    record Wanted(String name, String type, Value attributes, Optional<Secret> token, List<String> emailUsers) {}

    private NotificationSync(Session session) {
        super(session, NOUN, ApiObject::id);
    }

    public static WorkspacePass.Section read(SpecReading reading) {
        if (!reading.declares("notifications")) {
            return WorkspacePass.Section.UNMANAGED;
        }
        List<Wanted> notifications =
                SpecFields.distinct(reading.spec(), "notifications", fields -> readOne(reading, fields), Wanted::name);
        ManagementPolicy policy = reading.policy();
        return new WorkspacePass.Listed("notifications", List.of(NOUN), !notifications.isEmpty(), false, pass -> {
            List<ApiObject> actual = pass.list(id -> pass.session().api().get("/workspaces/{}/" + TYPE, id));
            List<String> notified =
                    actual.stream().flatMap(each -> users(each).stream()).toList();
            Map<String, Wanted> wanted = new LinkedHashMap<>();
            notifications.forEach(each -> wanted.put(keyOf(each.name(), each.type()), resolve(pass, each, notified)));
            new NotificationSync(pass.session()).plan(wanted, actual, policy);
        });
    }

    private static Wanted resolve(WorkspacePass pass, Wanted wanted, List<String> notified) {
        if (!wanted.type().equals("email")) {
            return wanted;
        }
        Map<String, String> users = pass.byId(RefKind.USER, wanted.emailUsers(), Ref::byName, notified);
        Value attributes = wanted.attributes().with(USERS, users.keySet());
        return new Wanted(wanted.name(), wanted.type(), attributes, wanted.token(), wanted.emailUsers());
    }

    private static Wanted readOne(SpecReading reading, Fields fields) {
        String name = fields.requiredString("name");
        String type = SpecFields.oneOf(fields, "type", "email", "generic", "microsoft-teams", "slack")
                .orElse("");
        Optional<String> url =
                fields.read(URL, value -> SpecFields.matching(value, "https?://\\S+", "be an http(s) URL"));
        Optional<Secret> token = fields.string(TOKEN).map(Secret::of);
        List<String> addresses = SpecFields.each(fields, "emailAddresses", NotificationSync::emailAddress);
        List<String> users = SpecFields.each(fields, "emailUsers", NotificationSync::emailAddress);
        List<String> triggers = SpecFields.each(fields, "triggers", value -> trigger(value, reading.manifest()));
        checkFieldsOfType(fields, type, reading.manifest());
        if (type.equals("email") && !fields.has("emailAddresses") && !fields.has("emailUsers")) {
            fields.problem("needs emailAddresses or emailUsers");
        }
        Value attributes = Value.emptyMap()
                .with("enabled", fields.bool("enabled").orElse(true))
                .with("triggers", triggers.stream().distinct().toList());
        attributes = type.equals("email")
                ? attributes.with("email-addresses", addresses)
                : attributes.with(URL, url.orElse(""));
        return new Wanted(name, type, attributes, token, users);
    }

    private static void checkFieldsOfType(Fields fields, String type, boolean manifest) {
        List<String> required = switch (type) {
            case "" -> List.of("type");
            case "email" -> List.of();
            case "generic" -> manifest ? List.of(URL, TOKEN) : List.of(URL);
            default -> List.of(URL);
        };
        List<String> forbidden = switch (type) {
            case "" -> List.of();
            case "email" -> List.of(URL, TOKEN);
            case "generic" -> List.of("emailAddresses", "emailUsers");
            default -> List.of(TOKEN, "emailAddresses", "emailUsers");
        };
        required.forEach(key -> SpecFields.require(fields, key));
        forbidden.stream().filter(fields::has).forEach(key -> fields.problem(key, "is not for type " + type));
    }

    private static String emailAddress(Value value) {
        return SpecFields.matching(value, "[^@\\s]+@[^@\\s]+", "be an email address");
    }

    /** A builder takes any trigger, since the server has more than the operator does. */
    private static String trigger(Value value, boolean manifest) {
        return manifest
                ? SpecFields.oneOf(
                        value,
                        "run:created",
                        "run:planning",
                        "run:needs_attention",
                        "run:applying",
                        "run:completed",
                        "run:errored",
                        "assessment:check_failure",
                        "assessment:drifted",
                        "assessment:failed")
                : value.asString();
    }

    private static List<String> users(ApiObject actual) {
        return actual.relatedList(USERS, Function.identity()).ids();
    }

    private static Value comparable(ApiObject actual) {
        return actual.attributes().with(USERS, users(actual));
    }

    private static String keyOf(String name, String type) {
        return name + " (" + type + ")";
    }

    @Override
    protected String key(ApiObject actual) {
        return keyOf(JsonApi.text(actual, "name"), JsonApi.text(actual, "destination-type"));
    }

    @Override
    protected List<String> describe(Wanted wanted) {
        return Diff.describe(wanted.attributes().with(TOKEN, wanted.token().isPresent() ? TOKEN : ""), URL, TOKEN);
    }

    @Override
    protected List<String> differences(Wanted wanted, ApiObject actual) {
        List<String> lines = new ArrayList<>(readback(key(actual), wanted)
                .toWrite(wanted.attributes(), comparable(actual))
                .lines(URL));
        Optional<String> fingerprint = fingerprint(wanted);
        if (fingerprint.isPresent() && !fingerprint.equals(entry(key(actual)).text("fingerprint"))) {
            lines.add(TOKEN + ": " + Diff.MASK + " is new");
        }
        return lines;
    }

    @Override
    protected String create(String key, Wanted wanted) {
        Value attributes = wanted.attributes().with("name", wanted.name()).with("destination-type", wanted.type());
        return write(session.api().post("/workspaces/{}/" + TYPE, session.id()), attributes, wanted);
    }

    @Override
    protected void update(Wanted wanted, ApiObject actual) {
        write(session.api().patch("/" + TYPE + "/{}", actual.id()), wanted.attributes(), wanted);
    }

    private String write(ApiRequest request, Value attributes, Wanted wanted) {
        Value resource = JsonApi.resource(TYPE, attributes.without(USERS));
        if (wanted.token().isPresent()) {
            request.conceal(wanted.token().get());
            resource = resource.with("attributes.token", wanted.token().get().reveal());
        }
        if (attributes.has(USERS)) {
            resource = resource.with(
                    "relationships.users.data",
                    attributes.get(USERS).asStringList().stream()
                            .map(id -> Map.of("type", USERS, "id", id))
                            .toList());
        }
        attributes.find(URL).ifPresent(url -> request.conceal(Secret.of(url.asString())));
        ApiObject written = request.data(resource).one();
        String key = keyOf(wanted.name(), wanted.type());
        readback(key, wanted).check(wanted.attributes(), comparable(written));
        fingerprint(wanted).ifPresent(print -> entry(key).put("fingerprint", print));
        return written.id();
    }

    private Optional<String> fingerprint(Wanted wanted) {
        return wanted.token().map(token -> session.fingerprint(token.reveal()));
    }

    @Override
    protected void delete(ApiObject actual) {
        session.api().delete("/" + TYPE + "/{}", actual.id()).send();
    }
}

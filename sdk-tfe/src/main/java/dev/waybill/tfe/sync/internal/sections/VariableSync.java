package dev.waybill.tfe.sync.internal.sections;

import dev.waybill.core.Secret;
import dev.waybill.core.Value;
import dev.waybill.core.internal.Fields;
import dev.waybill.tfe.ApiObject;
import dev.waybill.tfe.ApiRequest;
import dev.waybill.tfe.sync.ManagementPolicy;
import dev.waybill.tfe.sync.internal.frame.Diff;
import dev.waybill.tfe.sync.internal.frame.JsonApi;
import dev.waybill.tfe.sync.internal.frame.Memory;
import dev.waybill.tfe.sync.internal.frame.Readback;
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

/**
 * A workspace's variables of one category.
 *
 * <p>A sensitive value cannot be read back. Its entry keeps a fingerprint of the value written, which shows a change in
 * the spec, and the server's version of the variable, which shows a change by someone else.
 */
public final class VariableSync extends SetSync<VariableSync.Wanted, ApiObject> {
    private static final String NOUN = "variable";
    private static final String ENVIRONMENT_NOUN = "environment variable";
    private static final String VALUE = "value";
    private static final String SENSITIVE = "sensitive";

    /**
     * A variable of the spec.
     *
     * @param masked also covers a value from a Kubernetes Secret that is not marked sensitive
     * @param provided false if its value was to come from an optional key that does not exist
     */
    record Wanted(String key, Secret value, Value flags, boolean masked, boolean provided) {
        boolean sensitive() {
            return flags.get(SENSITIVE).asBoolean();
        }

        Value attributes() {
            return flags.with(VALUE, value.reveal());
        }

        String[] maskedKeys() {
            return masked ? new String[] {VALUE} : new String[0];
        }
    }

    private final String category;

    private VariableSync(Session session, String category) {
        super(session, category.equals("env") ? ENVIRONMENT_NOUN : NOUN, ApiObject::id);
        this.category = category;
    }

    /** {@code fetch} gives a variable's {@code valueFrom}, noting any problem in its fields. */
    public static WorkspacePass.Section read(SpecReading reading, Function<Fields, Optional<String>> fetch) {
        Map<String, Map<String, Wanted>> byCategory = new LinkedHashMap<>();
        readList(reading, fetch, "terraformVariables").ifPresent(list -> byCategory.put("terraform", list));
        readList(reading, fetch, "environmentVariables").ifPresent(list -> byCategory.put("env", list));
        if (byCategory.isEmpty()) {
            return WorkspacePass.Section.UNMANAGED;
        }
        ManagementPolicy policy = reading.policy();
        boolean listsAny = byCategory.values().stream().anyMatch(wanted -> !wanted.isEmpty());
        return new WorkspacePass.Listed("variables", List.of(NOUN, ENVIRONMENT_NOUN), listsAny, true, pass -> {
            Session session = pass.session();
            List<ApiObject> all =
                    pass.list(id -> session.api().get("/workspaces/{}/vars", id).unpaged());
            byCategory.forEach((category, wanted) -> {
                List<ApiObject> actual = all.stream()
                        .filter(variable -> JsonApi.text(variable, "category").equals(category))
                        .toList();
                pass.inputsChange(new VariableSync(session, category).plan(wanted, actual, policy));
            });
        });
    }

    private static Optional<Map<String, Wanted>> readList(
            SpecReading reading, Function<Fields, Optional<String>> fetch, String section) {
        if (!reading.declares(section)) {
            return Optional.empty();
        }
        Map<String, Wanted> wanted = new LinkedHashMap<>();
        SpecFields.distinct(reading.spec(), section, fields -> readOne(reading, fetch, fields), Wanted::key).stream()
                .filter(Wanted::provided)
                .forEach(variable -> wanted.put(variable.key(), variable));
        return Optional.of(wanted);
    }

    private static Wanted readOne(SpecReading reading, Function<Fields, Optional<String>> fetch, Fields fields) {
        String key = fields.requiredString("name");
        String description = fields.string("description").orElse("");
        boolean sensitive = fields.bool(SENSITIVE).orElse(false);
        Optional<Fields> valueFrom = fields.object("valueFrom");
        Optional<String> literal = fields.string(VALUE);
        if (fields.has(VALUE) == fields.has("valueFrom")) {
            fields.problem("needs exactly one of value and valueFrom");
        }
        if (reading.manifest() && literal.equals(Optional.of(""))) {
            fields.problem(VALUE, "must not be empty");
        }
        Optional<String> provided = valueFrom.flatMap(fetch).or(() -> literal);
        String value = provided.orElse("");
        checkLength(fields, "name", key, 128);
        checkLength(fields, "description", description, 512);
        checkLength(fields, VALUE, value, 256 * 1024);
        Value flags = Value.emptyMap()
                .with("description", description)
                .with("hcl", fields.bool("hcl").orElse(false))
                .with(SENSITIVE, sensitive);
        boolean fromSecret = valueFrom.filter(from -> from.has("secretKeyRef")).isPresent();
        return new Wanted(key, Secret.of(value), flags, sensitive || fromSecret, provided.isPresent());
    }

    private static void checkLength(Fields fields, String key, String text, int limit) {
        if (text.length() > limit) {
            fields.problem(key, "is longer than the server's limit of " + limit + " characters");
        }
    }

    @Override
    protected String key(ApiObject actual) {
        return JsonApi.text(actual, "key");
    }

    @Override
    protected List<String> describe(Wanted wanted) {
        return Diff.describe(wanted.attributes(), wanted.maskedKeys());
    }

    @Override
    protected List<String> differences(Wanted wanted, ApiObject actual) {
        Readback readback = readback(wanted.key(), wanted);
        if (!JsonApi.flag(actual, SENSITIVE)) {
            return readback.toWrite(wanted.attributes(), actual.attributes()).lines(wanted.maskedKeys());
        }
        List<String> lines = new ArrayList<>(
                readback.toWrite(wanted.flags(), actual.attributes()).lines());
        Memory entry = entry(wanted.key());
        if (!entry.text("fingerprint")
                .equals(Optional.of(session.fingerprint(wanted.value().reveal())))) {
            lines.add(VALUE + ": " + Diff.MASK + " is new");
        } else if (!entry.text("version").equals(Optional.of(JsonApi.text(actual, "version-id")))) {
            lines.add(VALUE + ": " + Diff.MASK + " is written again, since someone else has edited the variable");
        }
        return lines;
    }

    @Override
    protected boolean mustReplace(Wanted wanted, ApiObject actual) {
        return JsonApi.flag(actual, SENSITIVE) && !wanted.sensitive();
    }

    @Override
    protected String create(String key, Wanted wanted) {
        Value attributes = wanted.attributes().with("key", wanted.key()).with("category", category);
        return write(
                session.api().post("/workspaces/{}/vars", session.id()), JsonApi.resource("vars", attributes), wanted);
    }

    @Override
    protected void update(Wanted wanted, ApiObject actual) {
        Value resource = JsonApi.resource("vars", wanted.attributes()).with("id", actual.id());
        write(session.api().patch("/workspaces/{}/vars/{}", session.id(), actual.id()), resource, wanted);
    }

    private String write(ApiRequest request, Value resource, Wanted wanted) {
        if (wanted.masked()) {
            request.conceal(wanted.value());
        }
        ApiObject written = request.data(resource).one();
        readback(wanted.key(), wanted)
                .check(wanted.sensitive() ? wanted.flags() : wanted.attributes(), written.attributes());
        if (wanted.sensitive()) {
            entry(wanted.key())
                    .put("fingerprint", session.fingerprint(wanted.value().reveal()));
            entry(wanted.key()).put("version", JsonApi.text(written, "version-id"));
        }
        return written.id();
    }

    @Override
    protected void delete(ApiObject actual) {
        session.api()
                .delete("/workspaces/{}/vars/{}", session.id(), actual.id())
                .send();
    }
}

package dev.waybill.terraform.internal.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Value;
import dev.waybill.core.internal.Digests;
import dev.waybill.core.internal.Masker;
import dev.waybill.core.internal.Text;
import dev.waybill.terraform.ChangeAction;
import dev.waybill.terraform.Output;
import dev.waybill.terraform.Outputs;
import dev.waybill.terraform.Plan;
import dev.waybill.terraform.ResourceChange;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;

/** Reads the documents that {@code show -json} and {@code output -json} print. Both hold secrets in clear. */
public final class TerraformJson {

    private static final String NO_OP = "no-op";
    private static final int ID_DIGITS = 20;

    /** Of a data source, and of an ephemeral resource. */
    private static final Set<String> CHANGES_NOTHING = Set.of("read", "open");

    private TerraformJson() {}

    /**
     * Reads a plan, masking its sensitive values. The id is a digest of {@code inputsDigest} and the unmasked changes,
     * so planning the same thing twice gives the same id. The builder lets an engine add what only it knows.
     *
     * @param inputsDigest stands for everything that went into the plan: configuration, variables, backend, options
     * @param secrets what to hide besides the values that Terraform marks
     */
    public static Plan.Builder plan(Value document, String inputsDigest, boolean destroy, Masker secrets) {
        return read(document, destroy, secrets, changes -> planId(inputsDigest, changes));
    }

    /** Reads a plan that a server keeps, and has therefore named already. */
    public static Plan.Builder storedPlan(Value document, String id, boolean destroy, Masker secrets) {
        return read(document, destroy, secrets, changes -> id);
    }

    /** Whether the plan's own content says that applying it would change something. */
    public static boolean hasChanges(Value plan) {
        return plan.find("applyable").filter(Value::asBoolean).isPresent()
                || changedResources(plan).stream()
                        .anyMatch(resource ->
                                !CHANGES_NOTHING.contains(actionOf(resource).value()))
                || !changedOutputs(plan).isEmpty();
    }

    private static Plan.Builder read(
            Value document, boolean destroy, Masker secrets, Function<Object, String> idOfChanges) {
        String format = document.get("format_version").asString();
        if (!format.startsWith("0.") && !format.startsWith("1.")) {
            throw new InvalidInputException("The plan has JSON format " + Text.quote(format)
                    + ", but this version of Waybill reads only 1.x; upgrade Waybill or use an older Terraform");
        }
        List<Value> resources = changedResources(document);
        Map<String, Value> outputs = changedOutputs(document);
        Value masked = MaskedPlan.of(document, resources, list(document, "resource_drift"), outputs, secrets);
        Plan.Builder plan = Plan.builder(idOfChanges.apply(List.of(destroy, resources, outputs)))
                .destroy(destroy)
                .initial(!destroy && !startsWithResources(document))
                .json(masked);
        list(masked, "resource_changes").forEach(resource -> plan.change(changeOf(resource)));
        outputs.forEach((name, change) -> plan.outputChange(name, ChangeAction.of(verbOf(change))));
        list(masked, "resource_drift").forEach(resource -> plan.drift(changeOf(resource)));
        long imports = resources.stream().filter(TerraformJson::isImport).count();
        return plan.summary(plan.build().summary().withImported((int) imports));
    }

    private static List<Value> changedResources(Value plan) {
        return list(plan, "resource_changes").stream()
                .filter(resource -> !actionOf(resource).value().equals(NO_OP))
                .toList();
    }

    private static Map<String, Value> changedOutputs(Value plan) {
        Map<String, Value> outputs =
                new TreeMap<>(plan.find("output_changes").map(Value::asMap).orElse(Map.of()));
        outputs.values().removeIf(change -> verbOf(change).equals(NO_OP));
        return outputs;
    }

    /** The id of the plan that these inputs and changes make. The changes are anything that {@link Value#of} takes. */
    public static String planId(String inputsDigest, Object changes) {
        MessageDigest digest = Digests.sha256();
        writeJson(Value.of(List.of(inputsDigest, changes)), text -> digest.update(text.getBytes(UTF_8)));
        return "plan-" + HexFormat.of().formatHex(digest.digest()).substring(0, ID_DIGITS);
    }

    /** The text of {@link Value#toJson} piece by piece, since the whole may not fit the heap. */
    private static void writeJson(Value value, Consumer<String> out) {
        String separator = "";
        if (value.isMap()) {
            out.accept("{");
            for (Map.Entry<String, Value> entry : value.asMap().entrySet()) {
                out.accept(separator + Value.of(entry.getKey()).toJson() + ":");
                writeJson(entry.getValue(), out);
                separator = ",";
            }
            out.accept("}");
        } else if (value.isList()) {
            out.accept("[");
            for (Value item : value.asList()) {
                out.accept(separator);
                writeJson(item, out);
                separator = ",";
            }
            out.accept("]");
        } else {
            out.accept(value.toJson());
        }
    }

    /** Reads a map from name to {@code {sensitive, type, value}}, which is also how a state file holds outputs. */
    public static Outputs outputs(Value document) {
        List<Output> outputs = new ArrayList<>();
        document.asMap().forEach((name, entry) -> {
            Value value = entry.find("value").orElse(Value.NULL);
            boolean sensitive = entry.find("sensitive").map(Value::asBoolean).orElse(false);
            Output output = sensitive ? Output.sensitive(name, value) : Output.of(name, value);
            outputs.add(entry.find("type").map(output::withType).orElse(output));
        });
        return Outputs.of(outputs);
    }

    /** Whether the state that a plan starts from tracks any resource, even one that the refresh found gone. */
    public static boolean startsWithResources(Value plan) {
        return !list(plan, "resource_drift").isEmpty()
                || managesResources(plan.find("prior_state.values.root_module").orElse(Value.NULL));
    }

    private static boolean managesResources(Value module) {
        return list(module, "resources").stream()
                        .anyMatch(resource -> resource.get("mode").asString().equals("managed"))
                || list(module, "child_modules").stream().anyMatch(TerraformJson::managesResources);
    }

    private static List<Value> list(Value document, String key) {
        return document.find(key).map(Value::asList).orElse(List.of());
    }

    private static ResourceChange changeOf(Value resource) {
        Value change = resource.get("change");
        return ResourceChange.of(
                        resource.get("address").asString(), resource.get("type").asString(), actionOf(resource))
                .withValues(change.get("before"), change.get("after"));
    }

    private static ChangeAction actionOf(Value resource) {
        String verb = verbOf(resource.get("change"));
        if (verb.equals(NO_OP) && isImport(resource)) {
            return ChangeAction.IMPORT;
        }
        return verb.equals(NO_OP) && resource.has("previous_address") ? ChangeAction.MOVE : ChangeAction.of(verb);
    }

    private static boolean isImport(Value resource) {
        return resource.find("change.importing").isPresent();
    }

    private static String verbOf(Value change) {
        List<String> steps = change.get("actions").asStringList();
        return steps.contains("create") && steps.contains("delete")
                ? ChangeAction.REPLACE.value()
                : String.join("-", steps);
    }
}

package dev.waybill.terraform.internal.output;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Value;
import dev.waybill.core.internal.Digests;
import dev.waybill.core.internal.Text;
import dev.waybill.terraform.ChangeAction;
import dev.waybill.terraform.Output;
import dev.waybill.terraform.Outputs;
import dev.waybill.terraform.Plan;
import dev.waybill.terraform.ResourceChange;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;

/** Reads the documents that {@code show -json} and {@code output -json} print. Both hold secrets in clear. */
public final class TerraformJson {
    private static final String MASK = "(sensitive value)";
    private static final String NO_OP = "no-op";
    private static final int ID_DIGITS = 20;

    private TerraformJson() {}

    /**
     * Reads a plan, masking its sensitive values. The id is a digest of {@code inputsDigest} and the unmasked changes,
     * so planning the same thing twice gives the same id. The builder lets an engine add what only it knows.
     *
     * @param inputsDigest stands for everything that went into the plan: configuration, variables, backend, options
     */
    public static Plan.Builder plan(Value document, String inputsDigest, boolean destroy) {
        return read(document, destroy, changes -> planId(inputsDigest, changes));
    }

    /** Reads a plan that a server keeps, and has therefore named already. */
    public static Plan.Builder storedPlan(Value document, String id, boolean destroy) {
        return read(document, destroy, changes -> id);
    }

    private static Plan.Builder read(Value document, boolean destroy, Function<Object, String> idOfChanges) {
        String format = document.get("format_version").asString();
        if (!format.startsWith("0.") && !format.startsWith("1.")) {
            throw new InvalidInputException("The plan has JSON format " + Text.quote(format)
                    + ", but this version of Waybill reads only 1.x; upgrade Waybill or use an older Terraform");
        }
        List<Value> resources = list(document, "resource_changes").stream()
                .filter(resource -> !actionOf(resource).value().equals(NO_OP))
                .toList();
        Map<String, Value> outputs =
                new TreeMap<>(document.find("output_changes").map(Value::asMap).orElse(Map.of()));
        outputs.values().removeIf(change -> verbOf(change).equals(NO_OP));

        Plan.Builder plan = Plan.builder(idOfChanges.apply(List.of(destroy, resources, outputs)))
                .destroy(destroy)
                .initial(!destroy && !startsWithResources(document));
        resources.forEach(resource -> plan.change(changeOf(resource)));
        outputs.forEach((name, change) -> plan.outputChange(name, ChangeAction.of(verbOf(change))));
        list(document, "resource_drift").forEach(resource -> plan.drift(changeOf(resource)));
        long imports = resources.stream().filter(TerraformJson::isImport).count();
        return plan.summary(plan.build().summary().withImported((int) imports));
    }

    /** The id of the plan that these inputs and changes make. The changes are anything that {@link Value#of} takes. */
    public static String planId(String inputsDigest, Object changes) {
        String digest =
                Digests.sha256Hex(Value.of(List.of(inputsDigest, changes)).toJson());
        return "plan-" + digest.substring(0, ID_DIGITS);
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
                .withValues(side(change, "before"), side(change, "after"));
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

    // Either side's marks apply to both: a value that is about to become sensitive, or just was, is still a secret.
    private static Value side(Value change, String side) {
        Value value = change.find(side).orElse(Value.NULL);
        for (String marks : List.of("before_sensitive", "after_sensitive")) {
            value = masked(value, change.find(marks).orElse(Value.NULL));
        }
        return value;
    }

    private static Value masked(Value value, Value marks) {
        if (marks.isBoolean() && marks.asBoolean() && !value.isNull()) {
            return Value.of(MASK);
        }
        if (marks.isMap() && value.isMap()) {
            Map<String, Value> markOf = marks.asMap();
            Map<String, Value> entries = new LinkedHashMap<>(value.asMap());
            entries.replaceAll((key, entry) -> masked(entry, markOf.getOrDefault(key, Value.NULL)));
            return Value.of(entries);
        }
        if (marks.isList() && value.isList()) {
            List<Value> markOf = marks.asList();
            List<Value> items = new ArrayList<>(value.asList());
            for (int i = 0; i < Math.min(items.size(), markOf.size()); i++) {
                items.set(i, masked(items.get(i), markOf.get(i)));
            }
            return Value.of(items);
        }
        return value;
    }
}

package dev.waybill.testkit.internal.tfe.execution;

import static dev.waybill.testkit.internal.tfe.frame.Documents.object;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.core.Json;
import dev.waybill.core.Value;
import dev.waybill.testkit.internal.tfe.execution.Script.Change;
import dev.waybill.testkit.internal.tfe.execution.Script.Output;
import dev.waybill.testkit.internal.tfe.model.Timeline;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Plays a script, and writes the log, plan and state that Terraform would. It never reads the configuration. */
public final class Simulation implements Execution {
    public static final String VERSION = "1.9.8";

    private static final Address STAND_IN = new Address("", "terraform_data", "simulated", Value.NULL);

    private final Timeline timeline;
    private final Job job;
    private final Script script;
    private final Map<Address, Change> changes = new LinkedHashMap<>();
    private final Map<String, Output> outputs = new TreeMap<>();
    private byte[] priorBytes = new byte[0];
    private Value prior = Value.emptyMap();

    public Simulation(Timeline timeline, Job job, Script script) {
        this.timeline = timeline;
        this.job = job;
        this.script = script;
    }

    @Override
    public void plan(byte[] state, Log log, Consumer<Planned> then) {
        priorBytes = state;
        prior = StateFile.parse(state);
        begin(log);
        if (script.planError != null) {
            log.error(job.structuredLog(), timeline.now(), script.planError);
            then.accept(Planned.FAILED);
            return;
        }
        decide();
        changes.forEach((address, change) -> event(
                log,
                "planned_change",
                address + ": Plan to " + change.action(),
                object("change", object("resource", logged(address), "action", change.action()))));
        boolean hasChanges = !changes.isEmpty() || !outputs.equals(priorOutputs());
        summary(log, "plan", hasChanges ? "Plan: %d to add, %d to change, %d to destroy." : "No changes.");
        then.accept(new Planned(
                Value.of(object(
                        "format_version",
                        "1.2",
                        "terraform_version",
                        VERSION,
                        "resource_changes",
                        changes.entrySet().stream()
                                .map(entry -> resourceChange(entry.getKey(), entry.getValue()))
                                .toList(),
                        "output_changes",
                        outputChanges(),
                        "applyable",
                        hasChanges,
                        "complete",
                        true,
                        "errored",
                        false)),
                hasChanges));
    }

    @Override
    public void apply(Log log, BiConsumer<Boolean, byte[]> then) {
        begin(log);
        if (script.applyError != null) {
            log.error(job.structuredLog(), timeline.now(), script.applyError);
            then.accept(false, priorBytes);
            return;
        }
        Set<Address> instances = new LinkedHashSet<>(StateFile.managedInstances(prior));
        changes.forEach((address, change) -> {
            Map<String, @Nullable Object> hook = object(
                    "hook", object("resource", logged(address), "action", change.action(), "elapsed_seconds", 0));
            event(log, "apply_start", address + ": Starting to " + change.action(), hook);
            event(log, "apply_complete", address + ": Complete after 0s", hook);
            if (change == Change.DELETE) {
                instances.remove(address);
            } else {
                instances.add(address);
            }
        });
        summary(
                log,
                job.isDestroy() ? "destroy" : "apply",
                "Apply complete! Resources: %d added, %d changed, %d destroyed.");
        event(log, "outputs", "Outputs: " + outputs.size(), object("outputs", renderOutputs(false)));
        then.accept(
                true,
                Json.writePretty(Value.of(object(
                                "version",
                                4,
                                "terraform_version",
                                VERSION,
                                "serial",
                                prior.find("serial").map(Value::asLong).orElse(0L) + 1,
                                "lineage",
                                prior.find("lineage")
                                        .map(Value::asString)
                                        .orElseGet(() -> UUID.randomUUID().toString()),
                                "outputs",
                                renderOutputs(true),
                                "resources",
                                resources(instances))))
                        .getBytes(UTF_8));
    }

    @Override
    public Value schemas() {
        Object idOnly = Map.of(
                "version", 0, "block", Map.of("attributes", Map.of("id", Map.of("type", "string", "computed", true))));
        Map<String, Map<String, Object>> types = new TreeMap<>();
        changes.keySet()
                .forEach(address -> types.computeIfAbsent(address.provider(), unused -> new TreeMap<>())
                        .put(address.type(), idOnly));
        Map<String, Object> providers = new TreeMap<>();
        types.forEach((provider, schemas) -> providers.put(provider, Map.of("resource_schemas", schemas)));
        return Value.of(object("format_version", "1.0", "provider_schemas", providers));
    }

    @Override
    public void stop(boolean force) {
        // A simulation holds nothing and is over as soon as it starts.
    }

    private void decide() {
        List<Address> existing = StateFile.managedInstances(prior);
        if (script.noChanges) {
            outputs.putAll(priorOutputs());
        } else if (job.isDestroy()) {
            existing.forEach(address -> changes.put(address, Change.DELETE));
        } else {
            outputs.putAll(priorOutputs());
            outputs.putAll(script.outputs);
            outputs.values().removeIf(output -> output.value().isNull());
            if (!job.options().flag("refresh-only")) {
                changes.putAll(
                        script.changes.isEmpty()
                                ? Map.of(STAND_IN, existing.contains(STAND_IN) ? Change.UPDATE : Change.CREATE)
                                : script.changes);
            }
        }
    }

    private Map<String, Output> priorOutputs() {
        Map<String, Output> found = new TreeMap<>();
        StateFile.outputs(prior)
                .forEach((name, output) -> found.put(
                        name,
                        new Output(
                                output.find("value").orElse(Value.NULL),
                                output.find("sensitive").map(Value::asBoolean).orElse(false))));
        return found;
    }

    private Map<String, Object> renderOutputs(boolean reveal) {
        Map<String, Object> rendered = new TreeMap<>();
        outputs.forEach((name, output) -> {
            Map<String, @Nullable Object> entry =
                    object("sensitive", output.sensitive(), "type", StateFile.typeOf(output.value()));
            if (reveal || !output.sensitive()) {
                entry.put("value", output.value());
            }
            rendered.put(name, entry);
        });
        return rendered;
    }

    private Map<String, Object> outputChanges() {
        Map<String, Output> earlier = priorOutputs();
        Output none = new Output(Value.NULL, false);
        Map<String, Object> rendered = new TreeMap<>();
        Stream.concat(earlier.keySet().stream(), outputs.keySet().stream()).forEach(name -> {
            Output before = earlier.getOrDefault(name, none);
            Output after = outputs.getOrDefault(name, none);
            String action = before.equals(after)
                    ? "no-op"
                    : before.equals(none) ? "create" : after.equals(none) ? "delete" : "update";
            rendered.put(
                    name,
                    object(
                            "actions",
                            List.of(action),
                            "before",
                            before.value(),
                            "after",
                            after.value(),
                            "after_unknown",
                            false,
                            "before_sensitive",
                            before.sensitive(),
                            "after_sensitive",
                            after.sensitive()));
        });
        return rendered;
    }

    private static Object resourceChange(Address address, Change change) {
        Object known = Map.of("id", "simulated");
        Map<String, @Nullable Object> rendered = object(
                "address",
                address.toString(),
                "mode",
                "managed",
                "type",
                address.type(),
                "name",
                address.name(),
                "provider_name",
                address.provider(),
                "change",
                object(
                        "actions",
                        change.actions(),
                        "before",
                        change == Change.CREATE ? null : known,
                        "after",
                        change == Change.DELETE ? null : known,
                        "after_unknown",
                        Map.of(),
                        "before_sensitive",
                        false,
                        "after_sensitive",
                        false));
        if (!address.module().isEmpty()) {
            rendered.put("module_address", address.module());
        }
        if (!address.key().isNull()) {
            rendered.put("index", address.key());
        }
        return rendered;
    }

    private static List<Object> resources(Set<Address> instances) {
        Map<Address, List<Object>> grouped = new LinkedHashMap<>();
        for (Address address : instances) {
            Map<String, @Nullable Object> instance =
                    object("schema_version", 0, "attributes", Map.of("id", "simulated"));
            if (!address.key().isNull()) {
                instance.put("index_key", address.key());
            }
            grouped.computeIfAbsent(
                            new Address(address.module(), address.type(), address.name(), Value.NULL),
                            unused -> new ArrayList<>())
                    .add(instance);
        }
        List<Object> resources = new ArrayList<>();
        grouped.forEach((address, members) -> {
            Map<String, @Nullable Object> resource =
                    address.module().isEmpty() ? object() : object("module", address.module());
            resource.putAll(object(
                    "mode",
                    "managed",
                    "type",
                    address.type(),
                    "name",
                    address.name(),
                    "provider",
                    "provider[\"" + address.provider() + "\"]",
                    "instances",
                    members));
            resources.add(resource);
        });
        return resources;
    }

    private static Object logged(Address address) {
        return object(
                "addr",
                address.toString(),
                "module",
                address.module(),
                "resource_type",
                address.type(),
                "resource_name",
                address.name(),
                "resource_key",
                address.key());
    }

    private void begin(Log log) {
        log.begin(VERSION);
        event(
                log,
                "version",
                "Terraform " + VERSION + " (simulated by FakeTfe)",
                object("terraform", VERSION, "ui", "1.2"));
    }

    private void summary(Log log, String operation, String format) {
        long add = count("create");
        long change = count("update");
        long remove = count("delete");
        event(
                log,
                "change_summary",
                String.format(Locale.ROOT, format, add, change, remove),
                object(
                        "changes",
                        object("add", add, "change", change, "import", 0, "remove", remove, "operation", operation)));
    }

    private long count(String action) {
        return changes.values().stream()
                .filter(change -> change.actions().contains(action))
                .count();
    }

    private void event(Log log, String type, String message, Map<String, @Nullable Object> details) {
        log.event(job.structuredLog(), timeline.now(), type, message, details);
    }
}

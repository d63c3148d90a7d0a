package dev.waybill.terraform.internal.cli;

import dev.waybill.core.Json;
import dev.waybill.core.Value;
import dev.waybill.core.internal.Disk;
import dev.waybill.core.internal.Text;
import dev.waybill.terraform.BackendChange;
import dev.waybill.terraform.ChangeAction;
import dev.waybill.terraform.Outputs;
import dev.waybill.terraform.Plan;
import dev.waybill.terraform.ResourceChange;
import dev.waybill.terraform.UnitException;
import dev.waybill.terraform.internal.workdir.StoredDocument;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Remembers where a unit's resources are recorded, so that neither an empty state elsewhere nor an older copy is taken for
 * the truth.
 */
final class StateGuard {
    private static final String NONE = "none";
    private static final String SOME = "some";

    /** An apply began that would create the first resources, and is not known to have ended. */
    private static final String POSSIBLY = "possibly";

    /** The least version that the state has reached. */
    private static final String REACHED = "reached";

    /** The versions at which copies were left elsewhere. A remote backend may give each copy a lineage of its own. */
    private static final String LEFT_BEHIND = "leftBehind";

    /** Some backends store an empty state on first contact. One that was filled and then emptied has had two writes. */
    private static final long LAST_SERIAL_OF_A_NEW_STATE = 1;

    private static final Set<ChangeAction> ADDS_OR_REMOVES = Set.of(
            ChangeAction.CREATE, ChangeAction.IMPORT, ChangeAction.REPLACE, ChangeAction.DELETE, ChangeAction.FORGET);

    private static final String IN_A_MANIFEST =
            " A manifest chooses with the annotation waybill.dev/backend-change: copy-state or start-empty.";

    private final Session session;
    private final Operation operation;
    private final StoredDocument memory;

    StateGuard(Session session) {
        this.session = session;
        this.operation = session.operation();
        this.memory = operation.directory().stateLocation();
    }

    /** Plans against the right state, copying it over first if that was chosen. */
    PlanFile plan() throws IOException {
        refuseOlderCopy();
        PlanFile plan = session.commands().plan();
        Optional<Value> last = memory.read();
        if (!plan.stateHasResources() && areElsewhere(last, plan.stateVersion().map(StateVersion::serial))) {
            copyOrRefuse(last);
            plan = session.commands().plan();
        }
        if (operation.request().approval() instanceof StateObserver observer) {
            observer.plannedFrom(versionUnder(plan).map(StateVersion::toString).orElse(""));
        }
        // A mere preview of an empty state must not erase the memory of the real one.
        if (plan.stateHasResources()
                || (last.isPresent() && !operation.request().isPlanOnly())) {
            Value reached = plan.stateVersion().map(StateVersion::toValue).orElse(Value.NULL);
            save(here(plan.stateHasResources() ? SOME : NONE).with(REACHED, reached));
        }
        return plan;
    }

    /** Empty if there is no state. An encrypted plan does not tell, so the state itself is read, which is no older. */
    private Optional<StateVersion> versionUnder(PlanFile plan) throws IOException {
        if (plan.stateVersion().isPresent()) {
            return plan.stateVersion();
        }
        String state = currentState();
        return state.isBlank() ? Optional.empty() : Optional.of(StateVersion.of(parse(state)));
    }

    /** Reads the outputs of the right state, so that a dependant is never told that there are none when there are. */
    Outputs outputs() throws IOException {
        refuseOlderCopy();
        Outputs outputs = session.commands().outputs();
        Optional<Value> last = memory.read();
        if (outputs.isEmpty() && areElsewhere(last, Optional.empty()) && !hasResources(currentState())) {
            copyOrRefuse(last);
            return session.commands().outputs();
        }
        return outputs;
    }

    /** Whether the state is empty, and no resources are known to be elsewhere. It needs no variables to tell. */
    boolean nothingExists() throws IOException {
        Optional<Value> last = memory.read();
        boolean elsewhere = last.isPresent() ? !resourcesIn(last).equals(NONE) : hasResources(stateFromSource());
        return !elsewhere && !hasResources(currentState());
    }

    /** Call before an apply that creates resources, which may be cut short after it has created some. */
    void expectResources() throws IOException {
        if (resourcesIn(memory.read()).equals(NONE)) {
            save(here(POSSIBLY));
        }
    }

    void remember(boolean hasResources) throws IOException {
        save(here(hasResources ? SOME : NONE));
    }

    /** An update, or the repair of drift, may leave the state as it was, and then its serial does not move. */
    void noteApplied(Plan plan) throws IOException {
        Set<String> drifted = plan.drift().stream().map(ResourceChange::address).collect(Collectors.toSet());
        boolean surelyChanged = plan.changes().stream()
                .filter(change -> !drifted.contains(change.address()))
                .anyMatch(change -> ADDS_OR_REMOVES.contains(change.action()));
        Optional<Value> last = memory.read().filter(record -> surelyChanged && record.has(REACHED));
        if (last.isPresent()) {
            StateVersion before = StateVersion.of(last.get().get(REACHED));
            save(last.get().with(REACHED, before.next().toValue()));
        }
    }

    /** Only a suspect makes it ask the last backend, whose credentials may be what has changed. */
    private void refuseOlderCopy() throws IOException {
        Optional<Value> last = memory.read();
        if (operation.unit().onBackendChange().equals(BackendChange.START_EMPTY)
                || resourcesIn(last).equals(NONE)
                || last.orElseThrow().get("location").equals(location())) {
            return;
        }
        Value record = last.orElseThrow();
        String state = currentState();
        if (!hasResources(state)) {
            return;
        }
        Value found = parse(state);
        StateVersion version = StateVersion.of(found);
        List<Value> left = leftBehind(record);
        boolean behind = record.find(REACHED)
                .filter(reached -> version.precedes(StateVersion.of(reached)))
                .isPresent();
        if (!left.remove(version.toValue()) && !behind) {
            return;
        }
        // A copy may have its original's version, and is then the unit's state still if the last place has none to
        // show.
        boolean isLastSeen = record.find(REACHED).equals(Optional.of(version.toValue()));
        String latest = "";
        UnitException unreadable = null;
        try {
            latest = pull(record.get("location"));
        } catch (UnitException e) {
            unreadable = e;
        }
        if (!hasResources(latest) && isLastSeen) {
            return;
        }
        if (!hasResources(latest) || !parse(latest).get("resources").equals(found.get("resources"))) {
            throw olderCopy(record, unreadable);
        }
        left.add(StateVersion.of(parse(latest)).toValue());
        save(here(SOME).with(REACHED, version.toValue()).with(LEFT_BEHIND, left));
    }

    private static List<Value> leftBehind(Value record) {
        return new ArrayList<>(record.find(LEFT_BEHIND).map(Value::asList).orElse(List.of()));
    }

    /**
     * Whether the resources that an empty state lacks are thought to be recorded somewhere else.
     *
     * @param serial the state's, if it is at hand
     */
    private boolean areElsewhere(Optional<Value> last, Optional<Long> serial) throws IOException {
        if (operation.unit().onBackendChange().equals(BackendChange.START_EMPTY)) {
            return false;
        }
        if (last.isEmpty()) {
            return hasResources(stateFromSource()) && isNew(serial);
        }
        boolean moved = !last.get().get("location").equals(location());
        return moved ? !resourcesIn(last).equals(NONE) : resourcesIn(last).equals(SOME) && isNew(serial);
    }

    /** Whether an empty state never held anything, as opposed to its having been emptied. */
    private boolean isNew(Optional<Long> serial) throws IOException {
        return (serial.isPresent() ? serial.get() : serialOf(currentState())) <= LAST_SERIAL_OF_A_NEW_STATE;
    }

    private String currentState() throws IOException {
        return session.commands().pullState();
    }

    private static long serialOf(String state) {
        return state.isBlank() ? 0 : parse(state).get("serial").asLong();
    }

    private static String resourcesIn(Optional<Value> record) {
        return record.map(last -> last.get("resources").asString()).orElse(NONE);
    }

    /** The record, with the unit's present backend. */
    private Value here(String resources) throws IOException {
        return memory.read()
                .orElse(Value.emptyMap())
                .with("location", location())
                .with("resources", resources);
    }

    private void save(Value record) throws IOException {
        if (!memory.read().equals(Optional.of(record))) {
            memory.write(record.asMap());
        }
    }

    private void copyOrRefuse(Optional<Value> last) throws IOException {
        if (!operation.unit().onBackendChange().equals(BackendChange.COPY_STATE)) {
            throw refusal(last, "copy it (BackendChange.COPY_STATE), or start anew (BackendChange.START_EMPTY)");
        }
        session.processes().announce("Copying the state to the new backend");
        String state = last.isPresent() ? pull(last.get().get("location")) : stateFromSource();
        if (!hasResources(state)) {
            throw refusal(
                    last,
                    "restore it, since it can no longer be copied from there, or start anew"
                            + " (BackendChange.START_EMPTY)");
        }
        if (last.isPresent()) {
            List<Value> left = leftBehind(last.get());
            left.add(StateVersion.of(parse(state)).toValue());
            save(last.get().with(LEFT_BEHIND, left.stream().distinct().toList()));
        }
        Path file = Files.writeString(operation.directory().scratch().resolve("copy.tfstate"), state);
        session.commands().quietly(List.of("state", "push", file.toString()));
        if (!hasResources(currentState())) {
            throw session.commands().disagreement("state push", "the state is still empty");
        }
    }

    // Pulling and pushing moves this one state, where init -force-copy would overwrite every workspace's.
    private String pull(Value location) throws IOException {
        String type = location.get("type").asString();
        Value config = location.get("config");
        Object block = type.equals("cloud") ? Map.of(type, config) : Map.of("backend", Map.of(type, config));
        // Below the module, so that a version manager's shim finds the same version file.
        Path previous = operation.module().resolve(".terraform/previous-backend");
        Disk.deleteTree(previous);
        try {
            Files.writeString(
                    Files.createDirectory(previous).resolve("main.tf.json"),
                    Value.of(Map.of("terraform", block)).toJson());
            return session.commands()
                    .pullStateOf(previous, location.get("workspace").asString());
        } finally {
            Disk.deleteTree(previous);
        }
    }

    private Value location() throws IOException {
        Value backend = operation.backend().orElseThrow();
        Map<String, Value> config = new TreeMap<>(backend.get("config").asMap());
        config.values().removeIf(Value::isNull);
        String workspace = operation.unit().workspace();
        return Value.of(Map.of("type", backend.get("type"), "config", config, "workspace", workspace));
    }

    private String stateFromSource() throws IOException {
        Path file = session.workingCopy().stateFromSource();
        return Files.exists(file) ? Files.readString(file) : "";
    }

    private static boolean hasResources(String state) {
        return !state.isBlank()
                && parse(state)
                        .find("resources")
                        .filter(list -> !list.asList().isEmpty())
                        .isPresent();
    }

    private static Value parse(String state) {
        return Json.parse(state, "terraform.tfstate");
    }

    private UnitException refusal(Optional<Value> last, String remedy) throws IOException {
        String before =
                last.map(record -> describe(record.get("location"))).orElse("the terraform.tfstate beside its module");
        return new UnitException("Unit " + Text.quote(operation.unit().name()) + " had resources in " + before
                + ", but now finds an empty state in " + describe(location()) + ". Planning would create everything"
                + " again. Point it back at its state, " + remedy + "." + IN_A_MANIFEST);
    }

    private UnitException olderCopy(Value last, @Nullable UnitException unreadable) throws IOException {
        return new UnitException(
                "Unit " + Text.quote(operation.unit().name()) + " had resources in " + describe(last.get("location"))
                        + ", but now finds an older copy of that state in " + describe(location()) + ". Planning would"
                        + " create again what was made since. Point it back at its state; or remove the older copy, and"
                        + " copy anew (BackendChange.COPY_STATE); or take it as it is (BackendChange.START_EMPTY)."
                        + IN_A_MANIFEST,
                List.of(),
                unreadable);
    }

    /** Leaves out the settings, which may hold credentials. */
    private static String describe(Value location) {
        return "a " + location.get("type").asString() + " backend (workspace "
                + Text.quote(location.get("workspace").asString()) + ")";
    }
}

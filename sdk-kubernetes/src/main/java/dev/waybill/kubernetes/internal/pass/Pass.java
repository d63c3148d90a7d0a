package dev.waybill.kubernetes.internal.pass;

import dev.waybill.core.Json;
import dev.waybill.core.Value;
import dev.waybill.core.WaybillException;
import dev.waybill.core.internal.StoredFormat;
import dev.waybill.kubernetes.internal.cluster.Cluster;
import dev.waybill.kubernetes.internal.cluster.ResourceType;
import dev.waybill.kubernetes.internal.cluster.Watches;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** One look at one object, and all that a {@link Kind} may do to it. Not thread-safe, but see {@link #editState}. */
public final class Pass {
    public static final String STATE = "waybill.dev/state";
    private static final String STATE_PATH = Value.pathOf("metadata", "annotations", STATE);
    private static final String FINALIZERS = "metadata.finalizers";
    private static final StoredFormat FORMAT = new StoredFormat(1, "Upgrade this controller.");
    private static final int ATTEMPTS = 10;

    private final Cluster cluster;
    private final ResourceType type;
    private final Clock clock;
    private final Duration resync;
    private final Set<String> watchedNamespaces;
    private final Value object;
    private final Neighbours neighbours;
    private final StatusDraft status;
    private final Events events;
    private Value latest;

    Pass(Cluster cluster, Kind kind, Value object, Watches.Reader reader, Scope scope) {
        this.cluster = cluster;
        this.object = object;
        clock = scope.clock();
        resync = scope.resyncOf(kind);
        watchedNamespaces = scope.namespaces();
        type = ResourceType.of(kind.type());
        latest = object;
        neighbours = new Neighbours(cluster, reader, object);
        status = new StatusDraft(generation(), kind.requiredStatus(), clock);
        events = new Events(cluster, object, clock);
    }

    /** The whole object, as the API server had it when the pass began. */
    public Value object() {
        return object;
    }

    /** The object as this pass last wrote it. */
    public Value written() {
        return latest;
    }

    public String namespace() {
        return object.get("metadata.namespace").asString();
    }

    public String name() {
        return object.get("metadata.name").asString();
    }

    public long generation() {
        return object.get("metadata.generation").asLong();
    }

    public Optional<String> annotation(String key) {
        return object.find(Value.pathOf("metadata", "annotations", key)).map(Value::asString);
    }

    public Neighbours neighbours() {
        return neighbours;
    }

    public Clock clock() {
        return clock;
    }

    /** For objects that are not the object's own, and whose changes need start no pass. */
    public Cluster cluster() {
        return cluster;
    }

    /** The operator's; empty for all. */
    public Set<String> watchedNamespaces() {
        return watchedNamespaces;
    }

    public Instant now() {
        return clock.instant();
    }

    /** The pause before the next pass, unless the outcome sets another. */
    public Duration resync() {
        return resync;
    }

    /** What was last saved, or an empty map. A copy of the object under another name starts empty. */
    public synchronized Value state() {
        Optional<Value> saved = latest.find(STATE_PATH).map(text -> Json.parse(text.asString(), "annotation " + STATE));
        saved.ifPresent(envelope -> FORMAT.require("The annotation " + STATE, envelope));
        return saved.filter(envelope -> envelope.get("of").asString().equals(toString()))
                .map(envelope -> envelope.get("state"))
                .orElse(Value.emptyMap());
    }

    /**
     * Saves at once, in an annotation, so it must hold no secret. It throws if another controller has saved since this
     * pass began, which stops a leader that does not know yet that it has been replaced.
     */
    public void saveState(Value state) {
        saveState(state, Map.of());
    }

    /** Saves an edit of what was last saved. Several threads may use this and {@link #state} at once. */
    public synchronized void editState(UnaryOperator<Value> edit) {
        saveState(edit.apply(state()));
    }

    /** Also sets annotations, in the same write. A change to one starts another pass. */
    public void saveState(Value state, Map<String, String> annotations) {
        String envelope = Value.emptyMap()
                .with("version", FORMAT.newest())
                .with("of", toString())
                .with("state", state)
                .toJson();
        editMetadata(current -> {
            Value edited = current.with(STATE_PATH, envelope);
            for (var annotation : annotations.entrySet()) {
                edited = edited.with(
                        Value.pathOf("metadata", "annotations", annotation.getKey()), annotation.getValue());
            }
            return edited;
        });
    }

    /** Replaces a top-level field of the status when the pass ends, however it ends. Null removes the field. */
    public void status(String field, @Nullable Object value) {
        status.set(field, Value.of(value));
    }

    /** Sets a condition other than {@code Ready} when the pass ends. */
    public void condition(String conditionType, Outcome outcome) {
        status.condition(conditionType, outcome);
    }

    /** Writes the status now, with this as {@code Ready}: before work that takes long, and when the pass ends. */
    public void report(Outcome outcome) {
        status.condition("Ready", outcome);
        // The first reply shows whether this CRD keeps conditions, which decides what observedGeneration means.
        boolean keptConditions = StatusDraft.hasConditions(latest);
        writeStatus(outcome);
        if (!keptConditions && StatusDraft.hasConditions(latest)) {
            writeStatus(outcome);
        }
    }

    /** Records an event now. The outcome of a pass gets one without this. */
    public void event(Outcome outcome) {
        events.record(outcome);
    }

    /** Removes a condition when the pass ends. */
    public void removeCondition(String conditionType) {
        status.removeCondition(conditionType);
    }

    boolean hasFinalizer(String finalizer) {
        return finalizers(latest).contains(finalizer);
    }

    void setFinalizer(String finalizer, boolean present) {
        editMetadata(current -> {
            List<String> all = new ArrayList<>(finalizers(current));
            all.remove(finalizer);
            if (present) {
                all.add(finalizer);
            }
            return current.with(FINALIZERS, all);
        });
    }

    private static List<String> finalizers(Value object) {
        return object.find(FINALIZERS).map(Value::asStringList).orElse(List.of());
    }

    private void writeStatus(Outcome outcome) {
        edit(current -> status.applyTo(current, outcome.isReady()), edited -> cluster.replaceStatus(type, edited));
    }

    private void editMetadata(UnaryOperator<Value> change) {
        edit(change, edited -> cluster.replace(type, edited));
    }

    private void edit(UnaryOperator<Value> change, Function<Value, Optional<Value>> write) {
        for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
            Value edited = change.apply(latest);
            Optional<Value> written = edited.equals(latest) ? Optional.of(latest) : write.apply(edited);
            if (written.isPresent()) {
                latest = written.get();
                return;
            }
            latest = cluster.find(type, namespace(), name())
                    .filter(fresh -> fresh.get("metadata.uid").equals(object.get("metadata.uid")))
                    .filter(fresh -> fresh.find(STATE_PATH).equals(latest.find(STATE_PATH)))
                    .orElseThrow(() -> new WaybillException(
                            "%s %s was replaced, or its state changed, during a pass; run one controller for it"
                                    .formatted(type.kind(), this)));
        }
        throw new WaybillException(
                "%s %s keeps changing while it is written; stop whatever else edits it".formatted(type.kind(), this));
    }

    /** The namespace and name. */
    @Override
    public String toString() {
        return namespace() + "/" + name();
    }
}

package dev.waybill.tfe.sync.internal.frame;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Value;
import dev.waybill.core.WaybillException;
import dev.waybill.core.internal.Digests;
import dev.waybill.tfe.Api;
import dev.waybill.tfe.TfeClient;
import dev.waybill.tfe.TfeException;
import dev.waybill.tfe.sync.SyncResult;
import dev.waybill.tfe.sync.SyncSpec;
import dev.waybill.tfe.sync.SyncState;
import dev.waybill.tfe.sync.SyncStatus;
import dev.waybill.tfe.sync.SyncStore;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;

/**
 * One step of one object's sync: first planned, by its kind's {@link Planner}, and then applied. Not thread-safe.
 *
 * <p>Crash safety comes from writing ahead. The memory is saved before each request that changes the server, with that
 * step's intent in it, so the next plan can tell what may have happened and look.
 */
public final class Session {
    /** What applying did: the steps that were {@code made}, and the state as it now is in the store. */
    public record Outcome(SyncStatus status, String message, List<Step> made, SyncState state, Value details) {}

    private static final List<SyncStatus> WEAKEST_FIRST =
            List.of(SyncStatus.DONE, SyncStatus.BLOCKED, SyncStatus.FAILED, SyncStatus.IN_PROGRESS, SyncStatus.PAUSED);

    private final TfeClient tfe;
    private final PublicValues values;
    private final SyncSpec spec;
    private final SyncStore store;
    private final boolean deleting;
    private final Memory memory;
    private final References references;
    private final List<Step> steps = new ArrayList<>();
    private final Set<String> notes = new LinkedHashSet<>();
    private final SyncState planned;
    private SyncState saved;
    private SyncStatus status = SyncStatus.DONE;
    private Value details = Value.emptyMap();
    private boolean runsHeld;

    public Session(
            TfeClient tfe, PublicValues values, NameCache names, SyncSpec spec, SyncStore store, boolean deleting) {
        this.tfe = tfe;
        this.values = values;
        this.spec = spec;
        this.store = store;
        this.deleting = deleting;
        this.planned = store.load();
        this.saved = planned;
        this.memory = new Memory(values.content(saved));
        this.references = new References(tfe.api(), values, names, spec, memory.at("names"));
        claim("kind", spec.kind());
        claim("organization", spec.organization());
    }

    private void claim(String key, String expected) {
        String stored = memory.text(key).orElse(expected);
        if (!stored.equalsIgnoreCase(expected) && (memory.has("id") || key.equals("kind"))) {
            throw new InvalidInputException(
                    "The sync state given for %s belongs to the %s %s. Give each object its own."
                            .formatted(spec, key, stored));
        }
        memory.put(key, expected);
    }

    public TfeClient tfe() {
        return tfe;
    }

    public Api api() {
        return tfe.api();
    }

    public PublicValues values() {
        return values;
    }

    public SyncSpec spec() {
        return spec;
    }

    public Memory memory() {
        return memory;
    }

    /** Takes back every edit since the plan began. */
    void restoreMemory() {
        memory.replace(values.content(planned));
    }

    public References references() {
        return references;
    }

    /** The object's id, if it exists yet. */
    public Optional<String> findId() {
        return memory.text("id");
    }

    /** The object's id, for use inside a step's action, by when an earlier step has created the object. */
    public String id() {
        return findId().orElseThrow(() -> new IllegalStateException(spec + " has not been created"));
    }

    /** Stands for a write-only value in the memory. Equal values have different fingerprints in different states. */
    public String fingerprint(String secret) {
        if (!memory.has("salt")) {
            memory.put("salt", UUID.randomUUID().toString());
        }
        return Digests.sha256Hex(memory.text("salt").orElseThrow() + secret).substring(0, 32);
    }

    public void add(Step step) {
        steps.add(step);
    }

    /** Says, while planning or applying, why the object is not done. The strongest status of the step stands. */
    public void report(SyncStatus status, String sentence) {
        if (WEAKEST_FIRST.indexOf(status) > WEAKEST_FIRST.indexOf(this.status)) {
            this.status = status;
        }
        notes.add(sentence);
    }

    /** Keeps this step from starting a run, because it would not be the run that the spec describes. */
    public void holdRuns() {
        runsHeld = true;
    }

    public boolean runsAreHeld() {
        return runsHeld;
    }

    /** Whether applying would write neither to the server nor to the store. */
    public boolean changesNothing() {
        return steps.isEmpty() && !deleting && memory.value().equals(values.content(planned));
    }

    public SyncStore store() {
        return store;
    }

    public SyncStatus status() {
        return status;
    }

    /** Sets a path of {@link SyncResult#details()}. */
    public void detail(String path, Object content) {
        details = details.with(path, content);
    }

    public List<Step> steps() {
        return List.copyOf(steps);
    }

    public List<String> notes() {
        return List.copyOf(notes);
    }

    public Outcome apply() {
        if (!store.load().equals(saved)) {
            throw new WaybillException("The sync state of " + spec + " has changed since it was planned. Plan again.");
        }
        List<Step> made = new ArrayList<>();
        for (Step step : steps) {
            if (take(step)) {
                made.add(step);
            }
        }
        if (deleting && status.equals(SyncStatus.DONE)) {
            memory.replace(values.content(SyncState.empty()));
        }
        if (!status.equals(SyncStatus.PAUSED)) {
            save();
        }
        return new Outcome(status, String.join(" ", notes), made, saved, details);
    }

    private boolean take(Step step) {
        step.intent().run();
        save();
        try {
            return step.action().getAsBoolean();
        } catch (RuntimeException failure) {
            references.distrust();
            if (failure instanceof TfeException refusal && !refusal.mayHaveTakenEffect()) {
                step.onRefusal().run();
            }
            try {
                save();
            } catch (RuntimeException alsoFailed) {
                failure.addSuppressed(alsoFailed);
            }
            throw failure;
        }
    }

    /** Saves the memory now, for an action that must record something between two requests. */
    public void save() {
        SyncState state = values.state(memory.value());
        if (!state.equals(saved)) {
            store.save(state);
            saved = state;
        }
    }
}

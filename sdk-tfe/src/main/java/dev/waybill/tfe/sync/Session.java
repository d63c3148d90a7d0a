package dev.waybill.tfe.sync;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Value;
import dev.waybill.core.WaybillException;
import dev.waybill.core.internal.Digests;
import dev.waybill.tfe.Api;
import dev.waybill.tfe.TfeClient;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/**
 * One step of one object's sync: first planned, by the kind's spec, and then applied. Not thread-safe.
 *
 * <p>Crash safety comes from writing ahead. The memory is saved before each request that changes the server, with that
 * step's intent in it, so the next plan can tell what may have happened and look.
 */
final class Session {
    private static final List<SyncStatus> WEAKEST_FIRST =
            List.of(SyncStatus.DONE, SyncStatus.BLOCKED, SyncStatus.FAILED, SyncStatus.IN_PROGRESS, SyncStatus.PAUSED);

    private final TfeClient tfe;
    private final SyncSpec spec;
    private final SyncStore store;
    private final boolean deleting;
    private final Memory memory;
    private final References references;
    private final List<Step> steps = new ArrayList<>();
    private final List<String> notes = new ArrayList<>();
    private final SyncState planned;
    private SyncState saved;
    private SyncStatus status = SyncStatus.DONE;
    private Value details = Value.emptyMap();

    Session(TfeClient tfe, NameCache names, SyncSpec spec, SyncStore store, boolean deleting) {
        this.tfe = tfe;
        this.spec = spec;
        this.store = store;
        this.deleting = deleting;
        this.planned = store.load();
        this.saved = planned;
        this.memory = new Memory(saved.content());
        this.references = new References(tfe.api(), names, spec, memory.at("names"));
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

    TfeClient tfe() {
        return tfe;
    }

    Api api() {
        return tfe.api();
    }

    SyncSpec spec() {
        return spec;
    }

    Memory memory() {
        return memory;
    }

    /** Takes back every edit since the plan began. */
    void restoreMemory() {
        memory.replace(planned.content());
    }

    References references() {
        return references;
    }

    /** The object's id, if it exists yet. */
    Optional<String> findId() {
        return memory.text("id");
    }

    /** The object's id, for use inside a step's action, by when an earlier step has created the object. */
    String id() {
        return findId().orElseThrow(() -> new IllegalStateException(spec + " has not been created"));
    }

    /** Stands for a write-only value in the memory. Equal values have different fingerprints in different states. */
    String fingerprint(String secret) {
        if (!memory.has("salt")) {
            memory.put("salt", UUID.randomUUID().toString());
        }
        return Digests.sha256Hex(memory.text("salt").orElseThrow() + secret).substring(0, 32);
    }

    void add(Step step) {
        steps.add(step);
    }

    /** Says, while planning or applying, why the object is not done. The strongest status of the step stands. */
    void report(SyncStatus status, String sentence) {
        if (WEAKEST_FIRST.indexOf(status) > WEAKEST_FIRST.indexOf(this.status)) {
            this.status = status;
        }
        notes.add(sentence);
    }

    SyncStatus status() {
        return status;
    }

    /** Sets a path of {@link SyncResult#details()}. */
    void detail(String path, Object content) {
        details = details.with(path, content);
    }

    List<SyncChange> plannedChanges() {
        return steps.stream().map(Step::change).toList();
    }

    List<String> notes() {
        return List.copyOf(notes);
    }

    SyncResult apply() {
        if (!store.load().equals(saved)) {
            throw new WaybillException("The sync state of " + spec + " has changed since it was planned. Plan again.");
        }
        List<SyncChange> made = new ArrayList<>();
        for (Step step : steps) {
            if (take(step)) {
                made.add(step.change());
            }
        }
        if (deleting && status.equals(SyncStatus.DONE)) {
            memory.replace(SyncState.empty().content());
        }
        if (!status.equals(SyncStatus.PAUSED)) {
            save();
        }
        return new SyncResult(status, String.join(" ", notes), made, saved, details);
    }

    private boolean take(Step step) {
        step.intent().run();
        save();
        try {
            return step.action().getAsBoolean();
        } catch (RuntimeException failure) {
            references.distrust();
            if (JsonApi.isRefusal(failure)) {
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
    void save() {
        SyncState state = new SyncState(memory.value());
        if (!state.equals(saved)) {
            store.save(state);
            saved = state;
        }
    }
}

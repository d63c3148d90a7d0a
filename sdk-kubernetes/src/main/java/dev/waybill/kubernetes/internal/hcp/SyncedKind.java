package dev.waybill.kubernetes.internal.hcp;

import dev.waybill.core.Json;
import dev.waybill.core.Secret;
import dev.waybill.core.Value;
import dev.waybill.core.internal.Text;
import dev.waybill.kubernetes.internal.cluster.ResourceType;
import dev.waybill.kubernetes.internal.cluster.Watched;
import dev.waybill.kubernetes.internal.hcp.Connections.Connection;
import dev.waybill.kubernetes.internal.pass.Kind;
import dev.waybill.kubernetes.internal.pass.Outcome;
import dev.waybill.kubernetes.internal.pass.Pass;
import dev.waybill.tfe.sync.DeletionPolicy;
import dev.waybill.tfe.sync.SyncPlan;
import dev.waybill.tfe.sync.SyncResult;
import dev.waybill.tfe.sync.SyncSpec;
import dev.waybill.tfe.sync.SyncState;
import dev.waybill.tfe.sync.SyncStatus;
import dev.waybill.tfe.sync.SyncStore;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** A kind whose pass is one step of a sync. A step never waits for a run: its outcome says when to look again. */
abstract class SyncedKind implements Kind {
    private static final String SYNC_STATE = "sync";
    private static final String PAUSED = "app.terraform.io/paused";

    /** A person takes longer than a run does, and each look costs as much as a resync. */
    private static final int POLLS_WHILE_BLOCKED = 6;

    final HcpSettings settings;
    private final Class<? extends Watched> type;
    private final Duration resync;
    private final Map<String, Value> requiredStatus;

    /** Upstream's CRD refuses a status without {@code requiredText} or, for most kinds, an observed generation. */
    SyncedKind(HcpSettings settings, Class<? extends Watched> type, Duration resync, String... requiredText) {
        this.settings = settings;
        this.type = type;
        this.resync = resync;
        Value required = Value.emptyMap().with("observedGeneration", 0);
        for (String field : requiredText) {
            required = required.with(field, "");
        }
        requiredStatus = required.asMap();
    }

    /** Takes a step for an object that is not paused. */
    abstract Outcome sync(Pass pass);

    /** Takes a step of a deletion policy other than {@code retain}, reading as little of the manifest as it can. */
    abstract Outcome destroy(Pass pass, DeletionPolicy policy);

    @Override
    public Outcome reconcile(Pass pass) {
        return pass.annotation(PAUSED).equals(Optional.of("true"))
                ? Outcome.waiting("Paused", "Nothing is synced while the annotation " + PAUSED + " is true.")
                : unlessClaimed(pass, () -> sync(pass));
    }

    /** Needs no token when there is nothing to do, since the Secret is often deleted along with the object. */
    @Override
    public Outcome delete(Pass pass) {
        DeletionPolicy policy = deletionPolicy(pass);
        // A claim comes before the first save of the sync's state.
        if (policy.equals(DeletionPolicy.RETAIN)
                || (!ChangeClaim.isHeld(pass) && store(pass).load().equals(SyncState.empty()))) {
            return Outcome.ready("Released", "Nothing was changed on the server.");
        }
        Outcome outcome = unlessClaimed(pass, () -> destroy(pass, policy));
        return outcome.isReady()
                ? Outcome.ready("Deleted", "The deletion policy " + policy + " was carried out.")
                : outcome;
    }

    private Outcome unlessClaimed(Pass pass, Supplier<Outcome> step) {
        return ChangeClaim.isHeld(pass)
                ? Outcome.progressing("InProgress", "Another controller is making changes, or was a moment ago.")
                        .after(polls(pass, 1))
                : step.get();
    }

    DeletionPolicy deletionPolicy(Pass pass) {
        return pass.object()
                .find("spec.deletionPolicy")
                .map(policy -> DeletionPolicy.of(policy.asString()))
                .orElse(DeletionPolicy.RETAIN);
    }

    final SyncResult step(Pass pass, Connection connection, SyncSpec spec) {
        return apply(pass, connection.sync().plan(spec, store(pass)));
    }

    final SyncResult deletionStep(Pass pass, SyncSpec spec) {
        return apply(pass, connect(pass).sync().planDeletion(spec, store(pass)));
    }

    private static SyncResult apply(Pass pass, SyncPlan plan) {
        SyncResult result = plan.changes().isEmpty() ? plan.apply() : ChangeClaim.during(pass, plan::apply);
        if (!result.changes().isEmpty()) {
            pass.event(Outcome.ready(
                    "Changed",
                    result.changes().stream()
                            .map(change -> change.action() + " " + change.subject())
                            .collect(Collectors.joining(", "))));
        }
        return result;
    }

    final Connection connect(Pass pass) {
        Value reference = pass.object().get("spec.token.secretKeyRef");
        String name = reference.get("name").asString();
        String key = reference.get("key").asString();
        Secret token = pass.neighbours()
                .secret(name)
                .map(entries -> entries.get(key))
                .map(found -> found.reveal().strip())
                .filter(text -> !text.isEmpty())
                .map(Secret::of)
                .orElseThrow(() -> reference.invalid(
                        "names the key %s of Secret %s, which is missing or empty; put the API token there"
                                .formatted(Text.quote(key), Text.quote(pass.namespace() + "/" + name))));
        return settings.connections().acquire(this, pass.toString(), token);
    }

    /** An object with no state of ours carries on from what its status says, which is how upstream's are taken over. */
    private static SyncStore store(Pass pass) {
        return new SyncStore() {
            @Override
            public SyncState load() {
                return pass.state()
                        .find(SYNC_STATE)
                        .map(saved -> SyncState.parse(saved.toJson()))
                        .orElseGet(() -> SyncState.fromManifest(pass.object()));
            }

            @Override
            public void save(SyncState state) {
                pass.editState(saved -> saved.with(SYNC_STATE, Json.parse(state.toJson())));
            }
        };
    }

    /** Puts these details in the status under the same names, and removes those that the result lacks. */
    static void copyToStatus(Pass pass, SyncResult result, String... fields) {
        for (String field : fields) {
            pass.status(field, result.details().find(field).orElse(null));
        }
    }

    static String organization(Pass pass) {
        return pass.object().get("spec.organization").asString();
    }

    final Outcome outcome(Pass pass, SyncResult result) {
        SyncStatus status = result.status();
        if (status.equals(SyncStatus.DONE)) {
            return Outcome.ready("Synced", ("The server matches the spec. " + result.message()).strip());
        }
        if (status.equals(SyncStatus.IN_PROGRESS)) {
            return Outcome.progressing("InProgress", result.message()).after(polls(pass, 1));
        }
        if (status.equals(SyncStatus.FAILED)) {
            return Outcome.failed("RunFailed", result.message());
        }
        return lookAgainSoon(pass, Outcome.waiting("Blocked", result.message()));
    }

    /** For when something is awaited that this controller did not start. */
    final Outcome lookAgainSoon(Pass pass, Outcome outcome) {
        return outcome.next().isPresent() ? outcome : outcome.after(polls(pass, POLLS_WHILE_BLOCKED));
    }

    private Duration polls(Pass pass, int count) {
        return Collections.min(List.of(settings.pollInterval().multipliedBy(count), pass.resync()));
    }

    @Override
    public final Class<? extends Watched> type() {
        return type;
    }

    @Override
    public final String finalizer() {
        return ResourceType.of(type).kind().toLowerCase(Locale.ROOT) + "." + HcpObjects.GROUP + "/finalizer";
    }

    @Override
    public final int workers() {
        return settings.workers();
    }

    @Override
    public final Duration resync() {
        return resync;
    }

    @Override
    public final Map<String, Value> requiredStatus() {
        return requiredStatus;
    }

    @Override
    public void forget(String namespace, String name) {
        settings.connections().release(this, namespace + "/" + name);
    }

    @Override
    public void close() {
        settings.connections().releaseAll(this);
    }
}

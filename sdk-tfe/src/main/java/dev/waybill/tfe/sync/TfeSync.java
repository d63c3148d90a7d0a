package dev.waybill.tfe.sync;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Value;
import dev.waybill.core.WaybillException;
import dev.waybill.core.internal.Backoff;
import dev.waybill.core.internal.Deadline;
import dev.waybill.core.internal.Durations;
import dev.waybill.terraform.Outputs;
import dev.waybill.tfe.TfeClient;
import dev.waybill.tfe.WaitTimeoutException;
import dev.waybill.tfe.WorkspaceUnit;
import dev.waybill.tfe.sync.internal.frame.NameCache;
import dev.waybill.tfe.sync.internal.frame.PublicValues;
import dev.waybill.tfe.sync.internal.frame.Session;
import dev.waybill.tfe.sync.internal.workspace.Rotation;
import dev.waybill.tfe.sync.internal.workspace.WorkspacePlanner;
import java.time.Duration;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Keeps objects in HCP Terraform as their specs declare them.
 *
 * <pre>{@code
 * TfeSync sync = TfeSync.of(tfe);
 * SyncStore store = SyncStore.file(Path.of("state/mobile.json"));
 * SyncPlan plan = sync.plan(WorkspaceSpec.builder("acme", "mobile").autoApply(true).build(), store);
 * System.out.println(plan);
 * plan.apply();
 * }</pre>
 *
 * <p>Applying a plan is one step, which never waits for a run: while the result is {@link SyncStatus#IN_PROGRESS},
 * plan and apply again later. {@link #sync} and {@link #delete} do that in a loop. After a failure or a crash at any
 * point, planning again from the same store carries on.
 *
 * <p>Thread-safe. Share an instance, since it caches the ids of names, and applies one plan at a time for an object that
 * has a {@link SyncStore} of your own. It holds nothing to close, and does not own the client.
 */
public final class TfeSync {
    private static final Backoff POLLS = new Backoff(Duration.ofSeconds(1), Duration.ofSeconds(30), 1.5, 0);
    private static final PublicValues VALUES = new PackageAccess();

    private final TfeClient tfe;
    private final NameCache names;
    private final Turns turns;
    private final @Nullable Rotation rotation;

    private TfeSync(TfeClient tfe, NameCache names, Turns turns, @Nullable Rotation rotation) {
        this.tfe = tfe;
        this.names = names;
        this.turns = turns;
        this.rotation = rotation;
    }

    /** Syncs through this client, and keeps time by its clock. */
    public static TfeSync of(TfeClient tfe) {
        return new TfeSync(tfe, new NameCache(tfe.api()), new Turns(), null);
    }

    /**
     * Returns a sync that reads each unchanged workspace in full only once in the period, and otherwise compares it with
     * one list of the organization's workspaces, which it keeps for a minute. A change to a spec still takes effect at
     * once. Someone else's change to a workspace's variables, access or other lists is noticed up to a period late.
     *
     * @throws InvalidInputException unless the period is from a second to a year
     * @since 0.2
     */
    public TfeSync withRotation(Duration period) {
        return new TfeSync(tfe, names, turns, new Rotation(tfe.api(), period));
    }

    /**
     * Works out what would bring the server in line with the spec. Writes neither to the server nor to the store.
     *
     * @throws SyncConflictException if the name is taken by an object that this state does not own
     * @throws MissingReferenceException if the spec refers by name to something that does not exist
     */
    public SyncPlan plan(SyncSpec spec, SyncStore store) {
        Supplier<Session> sessions = () -> new Session(tfe, VALUES, names, spec, store, false);
        if (rotation != null && !spec.isPaused() && spec.planner instanceof WorkspacePlanner workspace) {
            return new SyncPlan(rotation.plan(workspace, sessions), turns);
        }
        Session session = sessions.get();
        if (spec.isPaused()) {
            session.report(SyncStatus.PAUSED, "Paused, so nothing is read or changed.");
        } else {
            spec.planner.plan(session);
            session.references().finish();
        }
        return new SyncPlan(session, turns);
    }

    /** Works out the next step of the spec's deletion policy, paused or not. Writes nothing. */
    public SyncPlan planDeletion(SyncSpec spec, SyncStore store) {
        Session session = new Session(tfe, VALUES, names, spec, store, true);
        spec.planner.planDeletion(session);
        return new SyncPlan(session, turns);
    }

    /**
     * Plans and applies until nothing is in progress, and returns the last result with the changes of every step.
     *
     * @throws WaitTimeoutException if the time runs out. Any run goes on, as after an interruption, and calling again
     *     follows it.
     */
    public SyncResult sync(SyncSpec spec, SyncStore store, Duration timeout) {
        return repeat(spec, () -> plan(spec, store), timeout);
    }

    /** Is like {@link #sync}, for the spec's deletion policy. Once it is done the state is empty. */
    public SyncResult delete(SyncSpec spec, SyncStore store, Duration timeout) {
        return repeat(spec, () -> planDeletion(spec, store), timeout);
    }

    /**
     * Reads the current outputs of the workspace that a Workspace's or Module's result is about. This costs a request,
     * and one more for each sensitive output, so call it when {@code stateVersionID} or the run in the details changes.
     *
     * @throws WaybillException if the result names no workspace, as when the spec is paused
     */
    public Outputs outputs(SyncResult result) {
        String workspaceId = result.details()
                .find("workspaceID")
                .map(Value::asString)
                .orElseThrow(() -> new WaybillException("The result (" + result
                        + ") names no workspace. Pass that of a Workspace or Module which has been synced."));
        return WorkspaceUnit.builder(tfe, workspaceId).build().outputs();
    }

    private SyncResult repeat(SyncSpec spec, Supplier<SyncPlan> step, Duration timeout) {
        Deadline deadline = Deadline.after(
                Durations.notNegative("The timeout", timeout), tfe.api().clock());
        Function<InterruptedException, WaybillException> interrupted =
                e -> new WaybillException("Waiting for " + spec + " was interrupted. Call again to carry on.", e);
        SyncResult result = step.get().apply();
        for (int steps = 1; result.status().equals(SyncStatus.IN_PROGRESS); steps++) {
            if (!deadline.pause(tfe.api().sleeper(), POLLS.after(steps), interrupted)) {
                throw new WaitTimeoutException(spec + " (" + result.message() + ")", timeout);
            }
            result = step.get().applyAfter(result.changes());
        }
        return result;
    }
}

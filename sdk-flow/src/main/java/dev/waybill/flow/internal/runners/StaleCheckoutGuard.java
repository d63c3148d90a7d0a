package dev.waybill.flow.internal.runners;

import dev.waybill.core.FileSet;
import dev.waybill.core.Source;
import dev.waybill.flow.internal.engine.RootSource;
import dev.waybill.flow.internal.files.Footprint;
import dev.waybill.flow.internal.files.RootFiles;
import dev.waybill.flow.internal.plans.OwnChanges;
import dev.waybill.terraform.Approval;
import dev.waybill.terraform.ChangeAction;
import dev.waybill.terraform.Decision;
import dev.waybill.terraform.Plan;
import dev.waybill.terraform.internal.cli.StateObserver;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Keeps one run from undoing another process's. Terraform locks the state only once the files are checked out, so a later
 * commit may have been applied in between, and the plan would then take it back. A run after the plan is no danger, as
 * Terraform refuses a plan whose state has changed. For one thread.
 *
 * <p>So if the store has moved, a plan must start from a state that was already seen before the checkout. Whoever wrote
 * that state had checked out earlier still. Every plan counts as such a sighting, so a run that starts again is stopped
 * for this only if someone has applied meanwhile.
 */
final class StaleCheckoutGuard {
    /** What the guards of one root hand on. Losing it costs one more plan. */
    static final class Memory {
        /** What the last plan would have destroyed or updated, if it was rejected. */
        private final Set<String> doubted = ConcurrentHashMap.newKeySet();

        private volatile @Nullable String lastState;
    }

    private final Source store;
    private final String directory;
    private final Memory memory;
    private String revision = "";
    private RootFiles checkedOut = new RootFiles(FileSet.empty());
    private @Nullable String stateBeforeCheckout;

    /** Stays false for a held plan, which is older than the checkout. */
    private boolean stateMayBeNewer;

    private boolean tripped;

    StaleCheckoutGuard(Source store, String directory, Memory memory) {
        this.store = store;
        this.directory = directory;
        this.memory = memory;
    }

    /** For the run to check out. */
    Source source() {
        return target -> {
            stateBeforeCheckout = memory.lastState;
            revision = store.checkOut(target);
            checkedOut = RootFiles.read(target.directory().resolve(directory));
            return revision;
        };
    }

    /** The approval, except that it rejects a plan which may undo what has been committed since the checkout. */
    Approval before(Approval approval) {
        return new GuardedApproval(approval);
    }

    private final class GuardedApproval implements Approval, StateObserver {
        private final Approval approval;

        GuardedApproval(Approval approval) {
            this.approval = approval;
        }

        @Override
        public void plannedFrom(String stateVersion) {
            stateMayBeNewer = !stateVersion.equals(stateBeforeCheckout);
            memory.lastState = stateVersion;
        }

        @Override
        public Decision decide(Plan plan) {
            tripped = !store.revision().equals(Optional.of(revision))
                    && (stateMayBeNewer || needsSecondLook(plan) || touchesLaterCommit(plan));
            memory.doubted.clear();
            memory.doubted.addAll(tripped ? changesOf(plan, StaleCheckoutGuard::mayUndo) : List.of());
            return tripped ? Decision.reject("the root has changed") : approval.decide(plan);
        }

        @Override
        public boolean isAutomatic() {
            return approval.isAutomatic();
        }
    }

    /** Call after any run but a check. One that fails or finds no changes asks no approval, and must hand on no doubt. */
    void noteEnd() {
        if (!tripped) {
            memory.doubted.clear();
        }
    }

    /** Whether it rejected the last plan, so that the run should start again. */
    boolean hasTripped() {
        return tripped;
    }

    /**
     * The state does not show a run that found nothing to change, as of a later commit that reverts this checkout's. A data
     * file, a local or a module can be behind any change. So a destroy must be planned on two checkouts running. Updates are
     * only planned once more, or a root that always has new ones would never be applied.
     */
    private boolean needsSecondLook(Plan plan) {
        return !memory.doubted.containsAll(
                changesOf(plan, memory.doubted.isEmpty() ? StaleCheckoutGuard::mayUndo : ChangeAction::isDestructive));
    }

    private static boolean mayUndo(ChangeAction action) {
        return action.isDestructive() || action.equals(ChangeAction.UPDATE);
    }

    private static List<String> changesOf(Plan plan, Predicate<ChangeAction> actions) {
        return plan.changes().stream()
                .filter(change -> actions.test(change.action()))
                .map(change -> change.action() + " " + change.address())
                .toList();
    }

    /** Other commits do not count, or a busy root would never be applied. */
    private boolean touchesLaterCommit(Plan plan) {
        RootFiles now = RootSource.configurationIn(store, directory);
        return OwnChanges.within(plan, onlyIn(checkedOut, now).and(onlyIn(now, checkedOut)))
                .hasChanges();
    }

    private static Footprint onlyIn(RootFiles these, RootFiles others) {
        return Footprint.of(new RootFiles(these.files()
                .filter(path -> !others.files().contains(path)
                        || !Arrays.equals(
                                these.files().bytes(path), others.files().bytes(path)))));
    }
}

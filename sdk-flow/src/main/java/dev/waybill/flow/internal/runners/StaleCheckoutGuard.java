package dev.waybill.flow.internal.runners;

import dev.waybill.core.FileSet;
import dev.waybill.core.Source;
import dev.waybill.flow.internal.engine.RootSource;
import dev.waybill.flow.internal.files.Footprint;
import dev.waybill.flow.internal.files.RootFiles;
import dev.waybill.flow.internal.plans.OwnChanges;
import dev.waybill.terraform.Approval;
import dev.waybill.terraform.Decision;
import dev.waybill.terraform.Plan;
import dev.waybill.terraform.ResourceChange;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Keeps one run from undoing another process's. Terraform locks the state only once the files are checked out, so a later
 * commit may have been applied in between, and the plan would then take it back. A run after the plan is no danger, as
 * Terraform refuses a plan whose state has changed. For one thread.
 */
final class StaleCheckoutGuard {
    private final Source store;
    private final String directory;
    private final Set<String> doubted;
    private String revision = "";
    private RootFiles checkedOut = new RootFiles(FileSet.empty());
    private boolean tripped;

    /** {@code doubted} has what the plan before this one would have destroyed, if it was rejected, and is kept so. */
    StaleCheckoutGuard(Source store, String directory, Set<String> doubted) {
        this.doubted = doubted;
        this.store = store;
        this.directory = directory;
    }

    /** For the run to check out. */
    Source source() {
        return target -> {
            revision = store.checkOut(target);
            checkedOut = RootFiles.read(target.directory().resolve(directory));
            return revision;
        };
    }

    /** The approval, except that it rejects a plan which may undo what has been committed since the checkout. */
    Approval before(Approval approval) {
        return new Approval() {
            @Override
            public Decision decide(Plan plan) {
                List<String> destroyed = plan.changes().stream()
                        .filter(change -> change.action().isDestructive())
                        .map(ResourceChange::address)
                        .toList();
                // A data file, a local or a module can make any resource, so a destroy must be seen on two checkouts.
                tripped = !store.revision().equals(Optional.of(revision))
                        && (!doubted.containsAll(destroyed) || touchesLaterCommit(plan));
                doubted.clear();
                doubted.addAll(tripped ? destroyed : List.of());
                return tripped ? Decision.reject("the root has changed") : approval.decide(plan);
            }

            @Override
            public boolean isAutomatic() {
                return approval.isAutomatic();
            }
        };
    }

    /** Whether it rejected the last plan, so that the run should start again. */
    boolean hasTripped() {
        return tripped;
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

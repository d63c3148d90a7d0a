package dev.waybill.terraform;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** How many resources a plan touches. As in Terraform, a replacement counts once as added and once as destroyed. */
public final class PlanSummary {
    private final int added;
    private final int changed;
    private final int destroyed;
    private final int imported;

    private PlanSummary(int added, int changed, int destroyed, int imported) {
        this.added = added;
        this.changed = changed;
        this.destroyed = destroyed;
        this.imported = imported;
    }

    /** The three counts of Terraform's "to add, to change, to destroy", in that order. */
    public static PlanSummary of(int added, int changed, int destroyed) {
        return new PlanSummary(added, changed, destroyed, 0);
    }

    static PlanSummary counting(List<ResourceChange> changes) {
        int replaced = count(changes, ChangeAction.REPLACE);
        return new PlanSummary(
                count(changes, ChangeAction.CREATE) + replaced,
                count(changes, ChangeAction.UPDATE),
                count(changes, ChangeAction.DELETE) + replaced,
                count(changes, ChangeAction.IMPORT));
    }

    private static int count(List<ResourceChange> changes, ChangeAction action) {
        return (int) changes.stream()
                .filter(change -> change.action().equals(action))
                .count();
    }

    /** A copy with this many imports. */
    public PlanSummary withImported(int imported) {
        return new PlanSummary(added, changed, destroyed, imported);
    }

    /** Resources to create. */
    public int added() {
        return added;
    }

    /** Resources to update in place. */
    public int changed() {
        return changed;
    }

    /** Resources to delete. */
    public int destroyed() {
        return destroyed;
    }

    /** Existing objects to bring under management. */
    public int imported() {
        return imported;
    }

    boolean isEmpty() {
        return added == 0 && changed == 0 && destroyed == 0 && imported == 0;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof PlanSummary that
                && added == that.added
                && changed == that.changed
                && destroyed == that.destroyed
                && imported == that.imported;
    }

    @Override
    public int hashCode() {
        return Objects.hash(added, changed, destroyed, imported);
    }

    @Override
    public String toString() {
        return (imported > 0 ? imported + " to import, " : "") + added + " to add, " + changed + " to change, "
                + destroyed + " to destroy";
    }
}

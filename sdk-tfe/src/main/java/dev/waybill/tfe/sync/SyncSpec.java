package dev.waybill.tfe.sync;

import dev.waybill.tfe.sync.internal.frame.Planner;
import dev.waybill.tfe.sync.internal.reading.SpecReading;

/**
 * What one object in HCP Terraform should be like, for {@link TfeSync} to bring about. Each kind is a final subclass,
 * made by its builder or from the HCP Terraform Operator's manifest. A spec that exists is valid and immutable.
 */
public abstract class SyncSpec {
    private final String kind;
    private final String organization;
    private final boolean paused;
    final Planner planner;

    SyncSpec(String kind, SpecReading reading, Planner planner) {
        this.kind = kind;
        this.organization = reading.organization();
        this.paused = reading.paused();
        this.planner = planner;
    }

    /** The operator's name for the kind, such as {@code Workspace}. */
    public final String kind() {
        return kind;
    }

    /** The organization that the object belongs to. */
    public final String organization() {
        return organization;
    }

    /** What plans and messages call the object. */
    public final String name() {
        return planner.name();
    }

    /** Whether syncing is skipped. Deletion is not. */
    public final boolean isPaused() {
        return paused;
    }

    /** The kind and names, and never a value. */
    @Override
    public final String toString() {
        return kind + " " + organization + "/" + name();
    }
}

package dev.waybill.tfe.sync;

/**
 * What one object in HCP Terraform should be like, for {@link TfeSync} to bring about. Each kind is a final subclass,
 * made by its builder or from the HCP Terraform Operator's manifest. A spec that exists is valid and immutable.
 */
public abstract class SyncSpec {
    private final String kind;
    private final String organization;
    private final String name;
    private final boolean paused;

    SyncSpec(String kind, String organization, String name, boolean paused) {
        this.kind = kind;
        this.organization = organization;
        this.name = name;
        this.paused = paused;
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
        return name;
    }

    /** Whether syncing is skipped. Deletion is not. */
    public final boolean isPaused() {
        return paused;
    }

    /** Reads the server, and adds to the session the changes that would bring it in line. Must not write. */
    abstract void plan(Session session);

    /** Like {@link #plan}, for the deletion policy. The session empties the state once nothing is left to wait for. */
    abstract void planDeletion(Session session);

    /** The kind and names, and never a value. */
    @Override
    public final String toString() {
        return kind + " " + organization + "/" + name;
    }
}

package dev.waybill.tfe.sync.internal.frame;

/** What one kind of spec does in a session. Immutable, so that a spec can be shared. */
public interface Planner {
    /** What plans and messages call the object. */
    String name();

    /** Reads the server, and adds to the session the changes that would bring it in line. Must not write. */
    void plan(Session session);

    /** Like {@link #plan}, for the deletion policy. The session empties the state once nothing is left to wait for. */
    void planDeletion(Session session);
}

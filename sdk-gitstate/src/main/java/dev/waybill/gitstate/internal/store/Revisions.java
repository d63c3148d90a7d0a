package dev.waybill.gitstate.internal.store;

import dev.waybill.gitstate.PullRequest;
import dev.waybill.gitstate.internal.tree.ContentId;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What a store can tell of its past. An answer may need the network. */
public interface Revisions {
    /**
     * The revision that last changed any of these files or directories, whoever made it; the latest if none is found.
     *
     * @param mark of the last revision in which the store itself changed them, or {@link Transaction#NO_MARK}
     * @return empty if the store keeps no revisions
     */
    Optional<String> lastChange(String mark, List<String> paths);

    /** Whether {@code other} is {@code revision} or came before it. Empty if the store has no such {@code revision}. */
    Optional<Boolean> contains(String revision, String other);

    /** Those of these contents that some revision holds. */
    Map<ContentId, byte[]> contents(Set<ContentId> wanted);

    /** The one that carries the change of the job that asks. */
    default Optional<PullRequest> pullRequest() {
        return Optional.empty();
    }
}

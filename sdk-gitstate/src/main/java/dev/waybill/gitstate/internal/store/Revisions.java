package dev.waybill.gitstate.internal.store;

import dev.waybill.gitstate.internal.tree.ContentId;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What a store can tell of its past. An answer may need the network. */
public interface Revisions {
    /** The revision with this mark; the latest if that one has been dropped. */
    String marked(String mark);

    /** Whether {@code other} is {@code revision} or came before it. Empty if the store has no such {@code revision}. */
    Optional<Boolean> contains(String revision, String other);

    /** Those of these contents that some revision holds. */
    Map<ContentId, byte[]> contents(Set<ContentId> wanted);
}

package dev.waybill.flow.internal.sharing;

import dev.waybill.flow.internal.files.Footprint;
import dev.waybill.flow.internal.files.RootFiles;
import dev.waybill.terraform.Inputs;
import java.util.Map;
import java.util.Optional;

/**
 * What one request would do to one root.
 *
 * @param before the request's own files there, as they are
 * @param after the same, as they would be
 * @param edits everything that the commit would write or, where empty, remove, by path from the repository's root
 */
public record Change(
        String owner,
        boolean preview,
        RootFiles before,
        RootFiles after,
        Map<String, Optional<byte[]>> edits,
        Footprint footprint,
        Inputs secrets) {
    boolean leaves() {
        return after.files().isEmpty();
    }

    /** Whether it alters or removes what the root has now, as the cure for a broken request must. */
    boolean mayMend() {
        return !before.files().isEmpty() && !before.equals(after);
    }
}

package dev.waybill.gitstate.internal.bucket;

import java.util.SortedMap;
import org.jspecify.annotations.Nullable;

/** Objects by their keys, as one attempt sees them. */
interface Keys {
    @Nullable
    Blob get(String key);

    /** Whether the server says that it has a directory of this name, which outlasts the objects in it. */
    boolean keepsDirectory(String key);

    /** The {@linkplain Blob#tag() tag} of every object whose key starts so. The caller may change the map. */
    SortedMap<String, String> list(String prefix);
}

package dev.waybill.kubernetes.internal.hcp;

import dev.waybill.core.internal.Digests;

/** Names made from an object's, which may already be as long as Kubernetes allows. One that fits is left as it is. */
final class DerivedNames {
    private static final int LONGEST_NAME = 253;
    private static final int LONGEST_LABEL = 63;
    private static final int DIGEST_LENGTH = 10;

    private DerivedNames() {}

    static String object(String prefix, String name, String suffix) {
        return prefix + fitted(name, LONGEST_NAME - prefix.length() - suffix.length()) + suffix;
    }

    static String label(String name) {
        return fitted(name, LONGEST_LABEL);
    }

    private static String fitted(String name, int room) {
        if (name.length() <= room) {
            return name;
        }
        // A dash may not follow a dot.
        String start = name.substring(0, room - DIGEST_LENGTH - 1).replaceFirst("\\.$", "");
        return start + "-" + Digests.sha256Hex(name).substring(0, DIGEST_LENGTH);
    }
}

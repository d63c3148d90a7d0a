package dev.waybill.core;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.core.internal.Digests;
import java.security.MessageDigest;
import java.util.HexFormat;

/** Names a tree by its content. Saved plans hold these names, so the recipe must not change. */
final class TreeDigest {
    private final MessageDigest digest = Digests.sha256();

    /** Adds an entry, in Kratix's order. The content is a file's SHA-256 or a link's target. */
    void add(String kind, String path, String content) {
        digest.update((kind + '\0' + path + '\0' + content + '\0').getBytes(UTF_8));
    }

    String revision() {
        return "sha256:" + HexFormat.of().formatHex(digest.digest());
    }
}

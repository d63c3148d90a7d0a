package dev.waybill.gitstate.internal.bucket;

import dev.waybill.gitstate.internal.tree.ContentId;
import org.jspecify.annotations.Nullable;

/** A file's content. Immutable, as long as nobody changes the array. */
final class Blob {
    private final byte[] bytes;
    private final ContentId id;
    private final String tag;

    /** Content that is not in the bucket yet. */
    Blob(byte[] bytes) {
        this.bytes = bytes;
        this.id = ContentId.of(bytes);
        this.tag = id.name();
    }

    Blob(byte[] bytes, String etag) {
        this.bytes = bytes;
        this.id = ContentId.of(bytes);
        this.tag = etag;
    }

    /** {@link ContentId#NONE} for no file. */
    static ContentId idOf(@Nullable Blob blob) {
        return blob == null ? ContentId.NONE : blob.id;
    }

    static boolean same(@Nullable Blob one, @Nullable Blob other) {
        return idOf(one).equals(idOf(other));
    }

    /** SeaweedFS answers for a directory as for an empty object with an empty ETag. */
    boolean isDirectory() {
        return bytes.length == 0 && tag.replace("\"", "").isEmpty();
    }

    byte[] bytes() {
        return bytes;
    }

    /** Differs whenever the content does. For what was read from the bucket, it is the ETag. */
    String tag() {
        return tag;
    }
}

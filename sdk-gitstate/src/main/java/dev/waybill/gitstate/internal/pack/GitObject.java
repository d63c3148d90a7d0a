package dev.waybill.gitstate.internal.pack;

import dev.waybill.gitstate.internal.tree.ContentId;
import org.eclipse.jgit.lib.Constants;
import org.eclipse.jgit.lib.ObjectId;

/** A commit, tree or blob held in memory. Nobody changes its bytes. */
@SuppressWarnings("ArrayRecordComponent") // Copying the bytes would cost more than all else that is done with them.
public record GitObject(int type, byte[] bytes, ObjectId id) {

    public static GitObject of(int type, byte[] bytes) {
        return new GitObject(type, bytes, ObjectId.fromRaw(ContentId.hash(Constants.typeString(type), bytes)));
    }

    public static GitObject blob(byte[] bytes) {
        return of(Constants.OBJ_BLOB, bytes);
    }

    /** The root tree of this commit. */
    public ObjectId tree() {
        return ObjectId.fromString(bytes, "tree ".length());
    }

    /** Roughly what holding this in a map costs, in bytes. */
    public long weight() {
        return bytes.length + 128L;
    }
}

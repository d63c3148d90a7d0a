package dev.waybill.gitstate;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import org.eclipse.jgit.lib.Constants;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.ObjectLoader;
import org.eclipse.jgit.lib.ObjectReader;

/** A commit, tree or blob held in memory. Nobody changes its bytes. */
final class GitObject {
    private final int type;
    private final byte[] bytes;
    private final ObjectId id;

    GitObject(int type, byte[] bytes, ObjectId id) {
        this.type = type;
        this.bytes = bytes;
        this.id = id;
    }

    /** Hashes with the JDK's SHA-1, which is several times faster than JGit's. The server checks for collisions. */
    static GitObject of(int type, byte[] bytes) {
        try {
            MessageDigest sha1 = MessageDigest.getInstance("SHA-1");
            sha1.update((Constants.typeString(type) + " " + bytes.length + "\0").getBytes(US_ASCII));
            return new GitObject(type, bytes, ObjectId.fromRaw(sha1.digest(bytes)));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every JDK has SHA-1", e);
        }
    }

    static GitObject blob(byte[] bytes) {
        return of(Constants.OBJ_BLOB, bytes);
    }

    static GitObject read(ObjectReader reader, ObjectId id) throws IOException {
        ObjectLoader loader = reader.open(id);
        return new GitObject(loader.getType(), loader.getCachedBytes(Integer.MAX_VALUE), id);
    }

    int type() {
        return type;
    }

    byte[] bytes() {
        return bytes;
    }

    ObjectId id() {
        return id;
    }

    /** The root tree of this commit. */
    ObjectId tree() {
        return ObjectId.fromString(bytes, "tree ".length());
    }

    /** Roughly what holding this in a map costs, in bytes. */
    long weight() {
        return bytes.length + 128L;
    }
}

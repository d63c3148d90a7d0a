package dev.waybill.gitstate.internal.git;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.waybill.core.internal.Digests;
import dev.waybill.gitstate.internal.pack.GitObject;
import dev.waybill.gitstate.internal.store.Author;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Arrays;
import org.eclipse.jgit.lib.CommitBuilder;
import org.eclipse.jgit.lib.Constants;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.PersonIdent;
import org.jspecify.annotations.Nullable;

/**
 * All of a commit but its tree. The record cannot hold the id of the commit that writes it, so it holds a digest of
 * this instead, the <em>mark</em>, by which {@link History} finds the commit again.
 */
final class CommitHeader {
    private static final int TREE_LINE_LENGTH = "tree \n".length() + Constants.OBJECT_ID_STRING_LENGTH;
    private static final int MARK_LENGTH = 20;

    private final byte[] treeless;

    CommitHeader(@Nullable ObjectId parent, Author author, Author committer, Instant time, String message) {
        CommitBuilder commit = new CommitBuilder();
        commit.setTreeId(ObjectId.zeroId());
        if (parent != null) {
            commit.setParentId(parent);
        }
        commit.setAuthor(new PersonIdent(author.name(), author.email(), time, ZoneOffset.UTC));
        commit.setCommitter(new PersonIdent(committer.name(), committer.email(), time, ZoneOffset.UTC));
        commit.setMessage(message);
        try {
            treeless = commit.build();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static String markOf(byte[] commit) {
        return Digests.sha256Hex(Arrays.copyOfRange(commit, TREE_LINE_LENGTH, commit.length))
                .substring(0, MARK_LENGTH);
    }

    String mark() {
        return markOf(treeless);
    }

    GitObject with(ObjectId tree) {
        byte[] commit = treeless.clone();
        System.arraycopy(
                tree.name().getBytes(US_ASCII), 0, commit, "tree ".length(), Constants.OBJECT_ID_STRING_LENGTH);
        return GitObject.of(Constants.OBJ_COMMIT, commit);
    }
}

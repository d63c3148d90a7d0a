package dev.waybill.testkit;

import dev.waybill.testkit.internal.git.ScratchRepository;
import java.util.List;

/** One commit in a {@link GitRemote}. Immutable. */
public final class GitCommit {
    private final ScratchRepository.Commit commit;

    GitCommit(ScratchRepository.Commit commit) {
        this.commit = commit;
    }

    /** Forty hexadecimal digits. */
    public String id() {
        return commit.id();
    }

    /** The whole message, trailers included. */
    public String message() {
        return commit.message();
    }

    /** The name of the author, who may differ from the committer. */
    public String authorName() {
        return commit.author().getName();
    }

    /** The author's address, which may be empty. */
    public String authorEmail() {
        return commit.author().getEmailAddress();
    }

    /** The files added, changed or removed since the first parent, in Git's order. */
    public List<String> changedPaths() {
        return commit.changedPaths();
    }

    @Override
    public String toString() {
        return id().substring(0, 8) + " " + message().lines().findFirst().orElse("");
    }
}

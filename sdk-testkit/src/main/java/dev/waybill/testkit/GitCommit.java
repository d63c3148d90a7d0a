package dev.waybill.testkit;

import java.util.List;

/** One commit in a {@link GitRemote}. Immutable. */
public final class GitCommit {
    private final String id;
    private final String message;
    private final String authorName;
    private final String authorEmail;
    private final List<String> changedPaths;

    GitCommit(String id, String message, String authorName, String authorEmail, List<String> changedPaths) {
        this.id = id;
        this.message = message;
        this.authorName = authorName;
        this.authorEmail = authorEmail;
        this.changedPaths = List.copyOf(changedPaths);
    }

    /** Forty hexadecimal digits. */
    public String id() {
        return id;
    }

    /** The whole message, trailers included. */
    public String message() {
        return message;
    }

    /** The name of the author, who may differ from the committer. */
    public String authorName() {
        return authorName;
    }

    /** The author's address, which may be empty. */
    public String authorEmail() {
        return authorEmail;
    }

    /** The files added, changed or removed since the first parent, in Git's order. */
    public List<String> changedPaths() {
        return changedPaths;
    }

    @Override
    public String toString() {
        return id.substring(0, 8) + " " + message.lines().findFirst().orElse("");
    }
}

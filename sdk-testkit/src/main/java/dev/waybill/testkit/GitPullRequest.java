package dev.waybill.testkit;

import dev.waybill.testkit.internal.git.PullRequestBook;
import java.util.Optional;

/**
 * A pull request of a {@link GitRemote}, as it was when it was read. Immutable.
 *
 * @since 0.2
 */
public final class GitPullRequest {
    private final PullRequestBook.Pull pull;

    GitPullRequest(PullRequestBook.Pull pull) {
        this.pull = pull;
    }

    /** Counted from 1. */
    public int number() {
        return pull.number();
    }

    /** The branch that holds the change. */
    public String branch() {
        return pull.branch();
    }

    /** Its title. */
    public String title() {
        return pull.title();
    }

    /** Its description, in Markdown. */
    public String description() {
        return pull.description();
    }

    /** Whether it is neither merged nor closed. */
    public boolean isOpen() {
        return pull.open();
    }

    /** The commit that merged it; empty if it is open, or was closed. */
    public Optional<String> commit() {
        return Optional.ofNullable(pull.commit());
    }

    @Override
    public String toString() {
        return "#" + number() + " " + title();
    }
}

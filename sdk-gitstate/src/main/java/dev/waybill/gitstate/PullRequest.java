package dev.waybill.gitstate;

import dev.waybill.core.Choice;
import java.net.URI;
import java.util.Optional;

/**
 * The pull request that carries a change, as it stood when the call returned. Immutable.
 *
 * @since 0.2
 */
public final class PullRequest {
    private final int number;
    private final URI url;
    private final State state;
    private final Optional<String> commit;

    PullRequest(int number, URI url, State state, Optional<String> commit) {
        this.number = number;
        this.url = url;
        this.state = state;
        this.commit = commit;
    }

    /** Its number in the repository. */
    public int number() {
        return number;
    }

    /** Its page. */
    public URI url() {
        return url;
    }

    /** Where it stands. */
    public State state() {
        return state;
    }

    /** The full id of the commit that brought it to the base branch, by merge, squash or rebase. Empty until then. */
    public Optional<String> commit() {
        return commit;
    }

    @Override
    public String toString() {
        return "pull request " + url + " (" + state + ")";
    }

    /** Where a pull request stands. Compare with {@code equals}. */
    public static final class State extends Choice {
        /** It is open, and the base branch does not have the change. */
        public static final State WAITING = new State("waiting");
        /** The base branch has the change. */
        public static final State MERGED = new State("merged");
        /** Somebody closed it without merging it, so the change is not made. */
        public static final State CLOSED = new State("closed");

        private State(String value) {
            super(value);
        }
    }
}

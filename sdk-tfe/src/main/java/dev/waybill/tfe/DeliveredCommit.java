package dev.waybill.tfe;

import static java.util.Objects.requireNonNull;

import dev.waybill.tfe.internal.commit.WantedCommit;
import java.util.List;
import java.util.function.Predicate;

/** A commit that has been pushed, and whose run is wanted. Immutable: each method returns a changed copy. */
public final class DeliveredCommit {
    final WantedCommit wanted;

    private DeliveredCommit(WantedCommit wanted) {
        this.wanted = wanted;
    }

    /** The commit with this full SHA. Only a run of exactly this commit counts, unless {@link #includedIn} is set. */
    public static DeliveredCommit of(String sha) {
        return new DeliveredCommit(WantedCommit.of(sha, null));
    }

    /**
     * Also accepts a run of a later commit. A push of several commits starts one run, for the last of them, so set this
     * wherever deliveries share pushes.
     *
     * @param containsThisCommit is given another commit's SHA, and answers whether this one is in its history. If it
     *     cannot tell, as in an outage of Git, it throws a {@link dev.waybill.core.WaybillException} or an {@link
     *     java.io.UncheckedIOException}, and is asked again at the next poll
     */
    public DeliveredCommit includedIn(Predicate<String> containsThisCommit) {
        requireNonNull(containsThisCommit, "containsThisCommit");
        return new DeliveredCommit(new WantedCommit(sha(), containsThisCommit, wanted.paths(), wanted.checkpoint()));
    }

    /**
     * Names the files or directories that the commit changed, from the repository's root, so that a workspace whose
     * triggers miss them all is reported at once and not after a wait.
     */
    public DeliveredCommit changing(String... paths) {
        return new DeliveredCommit(new WantedCommit(sha(), wanted.containedIn(), List.of(paths), wanted.checkpoint()));
    }

    /** Carries on from an earlier step's checkpoint. One for another commit or workspace is ignored. */
    public DeliveredCommit withCheckpoint(String checkpoint) {
        requireNonNull(checkpoint, "checkpoint");
        return new DeliveredCommit(new WantedCommit(sha(), wanted.containedIn(), wanted.paths(), checkpoint));
    }

    /** The full SHA, in lower case. */
    public String sha() {
        return wanted.sha();
    }

    @Override
    public String toString() {
        return wanted.toString();
    }
}

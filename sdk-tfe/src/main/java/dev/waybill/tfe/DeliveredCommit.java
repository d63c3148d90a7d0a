package dev.waybill.tfe;

import static java.util.Objects.requireNonNull;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.internal.Text;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A commit that has been pushed, and whose run is wanted. Immutable: each method returns a changed copy. */
public final class DeliveredCommit {
    private final String sha;
    private final @Nullable Predicate<String> containedIn;
    private final List<String> paths;
    private final @Nullable String checkpoint;

    private DeliveredCommit(
            String sha, @Nullable Predicate<String> containedIn, List<String> paths, @Nullable String checkpoint) {
        this.sha = sha;
        this.containedIn = containedIn;
        this.paths = paths;
        this.checkpoint = checkpoint;
    }

    /** The commit with this full SHA. Only a run of exactly this commit counts, unless {@link #includedIn} is set. */
    public static DeliveredCommit of(String sha) {
        if (!sha.matches("\\p{XDigit}{40}|\\p{XDigit}{64}")) {
            throw new InvalidInputException(
                    Text.quote(sha) + " is not a commit's full SHA, which has 40 or 64 hex digits.");
        }
        return new DeliveredCommit(sha.toLowerCase(Locale.ROOT), null, List.of(), null);
    }

    /**
     * Also accepts a run of a later commit. A push of several commits starts one run, for the last of them, so set this
     * wherever deliveries share pushes.
     *
     * @param containsThisCommit is given another commit's SHA, and answers whether this one is in its history
     */
    public DeliveredCommit includedIn(Predicate<String> containsThisCommit) {
        return new DeliveredCommit(sha, requireNonNull(containsThisCommit, "containsThisCommit"), paths, checkpoint);
    }

    /**
     * Names the files or directories that the commit changed, from the repository's root, so that a workspace whose
     * triggers miss them all is reported at once and not after a wait.
     */
    public DeliveredCommit changing(String... paths) {
        return new DeliveredCommit(sha, containedIn, List.of(paths), checkpoint);
    }

    /** Carries on from an earlier step's checkpoint. One for another commit or workspace is ignored. */
    public DeliveredCommit withCheckpoint(String checkpoint) {
        return new DeliveredCommit(sha, containedIn, paths, requireNonNull(checkpoint, "checkpoint"));
    }

    /** The full SHA, in lower case. */
    public String sha() {
        return sha;
    }

    Optional<String> checkpoint() {
        return Optional.ofNullable(checkpoint);
    }

    List<String> paths() {
        return paths;
    }

    boolean knowsHistory() {
        return containedIn != null;
    }

    boolean isIn(String otherSha) {
        return sha.equalsIgnoreCase(otherSha) || (containedIn != null && containedIn.test(otherSha));
    }

    Checkpoint checkpointFor(String workspaceId) {
        Checkpoint saved = checkpoint == null ? new Checkpoint() : Checkpoint.parse(checkpoint);
        if (sha.equals(saved.commit) && workspaceId.equals(saved.workspace)) {
            return saved;
        }
        Checkpoint fresh = new Checkpoint();
        fresh.commit = sha;
        fresh.workspace = workspaceId;
        return fresh;
    }

    @Override
    public String toString() {
        return "commit " + sha.substring(0, 10);
    }
}

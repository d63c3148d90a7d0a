package dev.waybill.tfe.internal.commit;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.internal.Text;
import dev.waybill.tfe.internal.checkpoint.Checkpoint;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A commit whose run is wanted.
 *
 * @param containedIn tells whether another commit has this one in its history; null if only this one counts
 * @param paths what it changed, or none if that is not known
 */
public record WantedCommit(
        String sha,
        @Nullable Predicate<String> containedIn,
        List<String> paths,
        @Nullable String checkpoint) {
    /** Refuses anything but a full SHA. */
    public static WantedCommit of(String sha, @Nullable String checkpoint) {
        if (!sha.matches("\\p{XDigit}{40}|\\p{XDigit}{64}")) {
            throw new InvalidInputException(
                    Text.quote(sha) + " is not a commit's full SHA, which has 40 or 64 hex digits.");
        }
        return new WantedCommit(sha.toLowerCase(Locale.ROOT), null, List.of(), checkpoint);
    }

    boolean knowsHistory() {
        return containedIn != null;
    }

    Checkpoint checkpointFor(String workspaceId) {
        Checkpoint saved = checkpoint == null ? new Checkpoint() : Checkpoint.parse(checkpoint);
        if (sha.equals(saved.search.commit) && workspaceId.equals(saved.workspace)) {
            return saved;
        }
        Checkpoint fresh = new Checkpoint();
        fresh.search.commit = sha;
        fresh.workspace = workspaceId;
        return fresh;
    }

    @Override
    public String toString() {
        return "commit " + sha.substring(0, 10);
    }
}

package dev.waybill.gitstate.internal.bucket;

import static dev.waybill.gitstate.internal.Accessor.API;

import dev.waybill.core.Sleeper;
import dev.waybill.core.internal.Backoff;
import dev.waybill.core.internal.Text;
import dev.waybill.gitstate.GitException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Makes a set of edits all or nothing, with no lock and no shared clock.
 *
 * <p>A writer replaces the idle journal with one that holds its edits, on condition that nobody else has since it began
 * to read. That write decides the change. It then makes each edit on condition that the object is as it read it, and
 * empties the journal. Anyone can do these last two steps for it, and does once the journal has stood still for a while.
 *
 * <p>An ETag tells only the content, so a stalled writer's condition holds again if others complete its change and then
 * reverse it. Such a writer finds that it cannot empty the journal, and takes back what it wrote late.
 *
 * <p>Used by the store's thread alone, but for {@link #read} and {@link #isCurrent}.
 */
final class JournalKeeper {
    /** How long another writer's change may stand still before it is completed here. */
    private static final Duration PATIENCE = Duration.ofSeconds(5);

    private static final Backoff WAITING =
            Backoff.doubling(Duration.ofMillis(10), Duration.ofMillis(400)).withJitter(0.5);

    /** The journal, and the object that it was read from or written as, if there is one. */
    record Seen(Journal journal, @Nullable String etag) {}

    private final Bucket bucket;
    private final String storePrefix;
    private final String key;
    private final Clock clock;
    private final Sleeper sleeper;

    /** Edits that were sent, with no proof yet that they arrived in time. */
    private final List<Edit> unconfirmed = new ArrayList<>();

    private String lastProposed = "";

    JournalKeeper(Bucket bucket, String storePrefix, Clock clock, Sleeper sleeper) {
        this.bucket = bucket;
        this.storePrefix = storePrefix;
        this.key = storePrefix + ".waybill/journal";
        this.clock = clock;
        this.sleeper = sleeper;
    }

    Seen read() {
        return bucket.get(key)
                .map(stored -> new Seen(Journal.read(stored.bytes(), key, storePrefix), stored.tag()))
                .orElse(new Seen(Journal.NONE, null));
    }

    /** Whether nothing has been decided since, so that all that was read meanwhile fits together. */
    boolean isCurrent(Seen seen) {
        return read().journal().sequence() == seen.journal().sequence();
    }

    /** Waits for, completes or undoes any change under way, and gives the idle journal. */
    Seen settle(Seen first) throws InterruptedException {
        Duration waited = Duration.ZERO;
        int pauses = 0;
        for (Seen seen = first; ; ) {
            Journal journal = seen.journal();
            if (journal.isIdle()) {
                List<Edit> late = reverse(unconfirmed.stream()
                        .filter(edit -> Blob.idOf(edit.before())
                                .equals(journal.watched().get(edit.path())))
                        .toList());
                if (late.isEmpty()) {
                    unconfirmed.clear();
                    return seen;
                }
                if (replace(seen, journal.correct(late)).map(this::makeAll).orElse(false)) {
                    unconfirmed.clear();
                }
            } else if (bucket.isConditional() && !journal.isMaking(lastProposed) && waited.compareTo(PATIENCE) < 0) {
                Duration pause = WAITING.after(Math.min(++pauses, 6));
                sleeper.sleep(pause);
                waited = waited.plus(pause);
            } else {
                replace(seen, journal.share()).ifPresent(this::completeOrUndo);
            }
            seen = read();
            if (seen.journal().sequence() != journal.sequence()) {
                waited = Duration.ZERO;
                pauses = 0;
            }
        }
    }

    /**
     * Decides a change and makes it.
     *
     * @return false if another writer came between, in which case a later journal tells whether it has landed
     * @throws GitException that is not retryable if the server refused an edit, after undoing the others
     */
    boolean commit(Seen idle, String id, List<Edit> edits) {
        lastProposed = id;
        Seen begun = replace(idle, idle.journal().begin(id, edits)).orElse(null);
        if (begun == null) {
            return false;
        }
        try {
            boolean inTime = makeAll(begun);
            if (inTime) {
                unconfirmed.clear();
            }
            return inTime;
        } catch (GitException failure) {
            if (isRefusal(failure) && !undo(begun)) {
                return false;
            }
            throw failure;
        }
    }

    /** One change that the server will never take must not hold up all later ones. */
    private void completeOrUndo(Seen shared) {
        try {
            makeAll(shared);
        } catch (GitException failure) {
            if (!isRefusal(failure) || shared.journal().undoing()) {
                throw failure;
            }
            undo(shared);
        }
    }

    private static boolean isRefusal(GitException failure) {
        return !failure.isRetryable() && !failure.reason().equals(GitException.Reason.INTERRUPTED);
    }

    /** False if another writer has the change in hand. */
    private boolean undo(Seen seen) {
        Optional<Seen> undoing =
                replace(seen, seen.journal().abandon(reverse(seen.journal().edits())));
        undoing.ifPresent(this::makeAll);
        return undoing.isPresent();
    }

    /** What takes back those of these edits that the bucket shows. */
    private List<Edit> reverse(List<Edit> edits) {
        Map<String, Edit> reverse = new TreeMap<>();
        for (Edit edit : edits) {
            Blob current = bucket.get(edit.path()).orElse(null);
            if (Blob.same(current, edit.after())) {
                reverse.put(edit.path(), new Edit(edit.path(), current, edit.before()));
            }
        }
        return List.copyOf(reverse.values());
    }

    /** False if the journal has passed to another writer. */
    private boolean makeAll(Seen seen) {
        Instant checked = clock.instant();
        for (Edit edit : seen.journal().edits()) {
            if (Duration.between(checked, clock.instant()).compareTo(PATIENCE.dividedBy(2)) > 0) {
                checked = clock.instant();
                if (!bucket.get(key).map(Blob::tag).equals(Optional.ofNullable(seen.etag()))) {
                    return false;
                }
            }
            unconfirmed.add(edit);
            if (seen.journal().undoing()) {
                makeWayFor(edit, seen.journal().edits());
            }
            make(edit, seen.journal().undoing());
        }
        return replace(seen, seen.journal().end()).isPresent();
    }

    /**
     * Deletes the directories that an undoing has emptied in a file's place, the innermost first. That cannot wait for a
     * refusal: SeaweedFS answers a write with no condition as if it were ill, and it would be repeated for ever.
     */
    private void makeWayFor(Edit edit, List<Edit> undoing) {
        if (edit.before() != null) {
            return;
        }
        List<String> emptied = undoing.stream()
                .map(Edit::path)
                .filter(path -> path.startsWith(edit.path() + "/"))
                .flatMap(Edit::parentsOf)
                .filter(directory -> directory.startsWith(edit.path()))
                .distinct()
                .sorted(Comparator.reverseOrder())
                .toList();
        if (!emptied.isEmpty() && isDue(edit)) {
            emptied.forEach(bucket::deleteEmptyDirectory);
        }
    }

    /**
     * A condition fails if another writer has made the edit, or a person has just changed the object, which is left as
     * drift. If it fails though the object is as expected, the edit must not pass for made.
     *
     * <p>An emptied directory in the way is deleted only for an undoing, which would otherwise hold up every writer.
     */
    private void make(Edit edit, boolean undoing) {
        if (send(edit) || !isDue(edit)) {
            return;
        }
        if (undoing) {
            bucket.deleteEmptyDirectory(edit.path());
        }
        if (!send(edit) && isDue(edit)) {
            throw API.gitException(
                    GitException.Reason.OTHER,
                    "The server of " + bucket + " refuses to change " + Text.quote(edit.path())
                            + ", though the write's condition holds. It may keep a directory of that name. "
                            + Bucket.KEPT_DIRECTORY,
                    null);
        }
    }

    private boolean send(Edit edit) {
        return edit.after() == null
                ? bucket.delete(edit.path(), Objects.requireNonNull(edit.etag()))
                : bucket.put(edit.path(), edit.after().bytes(), edit.etag()).isPresent();
    }

    private boolean isDue(Edit edit) {
        return bucket.get(edit.path()).map(Blob::tag).equals(Optional.ofNullable(edit.etag()));
    }

    private Optional<Seen> replace(Seen seen, Journal next) {
        return bucket.put(key, next.toBytes(), seen.etag()).map(etag -> new Seen(next, etag));
    }
}

package dev.waybill.gitstate;

import dev.waybill.core.FileSet;
import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Sleeper;
import dev.waybill.core.internal.SlashPaths;
import dev.waybill.core.internal.Text;
import dev.waybill.scheduling.Assignment;
import dev.waybill.scheduling.Destination;
import dev.waybill.scheduling.Work;
import dev.waybill.scheduling.WorkId;
import dev.waybill.scheduling.WorkloadGroup;
import java.time.Clock;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.eclipse.jgit.lib.Constants;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.Repository;

/**
 * A branch of a Git repository that holds placements in Kratix's layout. Give it to a {@link Dispatcher}, which decides
 * where work goes; the calls here read the store, or change one placement exactly as they are told.
 *
 * <pre>{@code
 * try (GitStateStore store = GitStateStore.builder(url).branch("main").access(access).build()) {
 *     Dispatcher dispatcher = Dispatcher.builder().scheduler(scheduler).store(store).build();
 *     Delivery delivery = dispatcher.deliver(work);
 * }
 * }</pre>
 *
 * <p>Thread-safe. Share one for each branch, because calls that overlap share a push. The repository is its only
 * memory, and every call starts from the remote's tip, so other processes, people and Kratix may write there too. It
 * never forces a push.
 *
 * <p>Every call may throw {@link GitException}. None that returns normally has failed to land.
 */
public final class GitStateStore implements AutoCloseable {
    private static final String CANARY = "kratix-canary";

    private final RemoteConnection connection;
    private final RemoteBranch remote;
    private final String path;
    private final StoreQueue queue;

    private GitStateStore(Builder builder) {
        connection = new RemoteConnection(builder.url, builder.access);
        remote = new RemoteBranch(connection, builder.branch, builder.createBranch);
        path = builder.path;
        queue = new StoreQueue(
                remote,
                new StoreSettings(
                        path,
                        builder.author,
                        builder.message,
                        builder.clock,
                        builder.sleeper,
                        builder.timeout,
                        builder.maxRetries + 1,
                        builder.queueCapacity));
    }

    /** Starts a store for the repository at an HTTPS, HTTP, SSH or file address. */
    public static Builder builder(String url) {
        return new Builder(url);
    }

    /** The full id of the branch's latest commit; empty if it has none. */
    public Optional<String> head() {
        return read(transaction -> known(Optional.ofNullable(transaction.tip()).map(ObjectId::name)));
    }

    /**
     * Every placement that the record holds, sorted by work. Kratix's appear once they have been taken over. This reads
     * the whole record, and the branch's commits back to the oldest placement's.
     */
    public List<StoredPlacement> placements() {
        return read(transaction -> describe(transaction, transaction.record().works()));
    }

    /** The recorded placements of one work. */
    public List<StoredPlacement> placements(WorkId work) {
        return read(transaction ->
                describe(transaction, transaction.record().work(work).stream().toList()));
    }

    private Job.Outcome<List<StoredPlacement>> describe(Transaction transaction, List<WorkEntry> entries) {
        List<Function<History, StoredPlacement>> placements = entries.stream()
                .sorted(Comparator.comparing(entry -> entry.name().id().toString()))
                .flatMap(entry -> entry.placements().stream()
                        .map(placement -> StoredPlacement.describe(this, transaction, entry.name(), placement)))
                .toList();
        return history ->
                placements.stream().map(placement -> placement.apply(history)).toList();
    }

    /**
     * Whether {@code other} is {@code commit} or one of its ancestors: whether a run of the one has seen the other. Both
     * are full ids. Proving that a commit was never on the branch fetches all of the branch's commits, once.
     *
     * @throws GitException with the reason {@code REVISION_NOT_FOUND} if {@code commit} is not on the branch
     */
    public boolean contains(String commit, String other) {
        ObjectId later = commitId(commit);
        ObjectId earlier = commitId(other);
        Optional<Boolean> answer = read(transaction -> history ->
                history.isOnBranch(later) ? Optional.of(history.contains(later, earlier)) : Optional.empty());
        return answer.orElseThrow(() -> new GitException(
                GitException.Reason.REVISION_NOT_FOUND,
                "Commit " + commit + " is not on " + remote + ". It is another branch's, or a rewrite dropped it.",
                null));
    }

    private static ObjectId commitId(String text) {
        if (!ObjectId.isId(text)) {
            throw new InvalidInputException(Text.quote(text) + " is not a commit's id. Give all 40 hex digits.");
        }
        return ObjectId.fromString(text);
    }

    /**
     * Writes one of a work's groups to a destination, whatever its labels, and leaves the work's other placements alone.
     * If the destination's path or mode has changed, the group moves.
     *
     * @throws DeliveryRefusedException if that would overwrite what belongs to someone else
     */
    public Delivery write(Destination destination, Work work, WorkloadGroup group, DeliveryOptions options) {
        if (!work.groups().contains(group)) {
            throw new InvalidInputException(
                    "The " + group + " is not one of " + work + ". Take it from work.groups().");
        }
        Location location = locate(destination);
        Assignment assignment = Assignment.of(group.directory(), destination.name());
        return write(transaction -> {
            WorkEdit edit = new WorkEdit(this, transaction, work, false, List.of(location));
            List<Placement> moved = edit.existing().stream()
                    .filter(held -> held.assignment().equals(assignment)
                            && !held.location().isSamePlace(location))
                    .toList();
            WorkEdit.Steps steps = new WorkEdit.Steps(moved, List.of(new WorkEdit.Write(group, location)));
            return edit.apply(steps, options, unused -> FileSet.empty(), false);
        });
    }

    /**
     * Removes one placement, if it exists. Only the work's names are used.
     *
     * @param group the group's directory, {@code .} for the root group
     */
    public Delivery delete(Destination destination, Work work, String group, DeliveryOptions options) {
        Location location = locate(destination);
        Assignment assignment = Assignment.of(group, destination.name());
        return write(transaction -> {
            WorkEdit edit = new WorkEdit(this, transaction, work, true, List.of(location));
            List<Placement> removals = edit.existing().stream()
                    .filter(held -> held.assignment().equals(assignment))
                    .toList();
            return edit.apply(new WorkEdit.Steps(removals, List.of()), options, unused -> FileSet.empty(), false);
        });
    }

    /** Writes Kratix's two canary files. Returns the commit, or empty if they were there already. */
    public Optional<String> writeCanaries(Destination destination) {
        return setCanaries(destination, true);
    }

    /** Removes Kratix's two canary files. Returns the commit, or empty if they were not there. */
    public Optional<String> deleteCanaries(Destination destination) {
        return setCanaries(destination, false);
    }

    private Optional<String> setCanaries(Destination destination, boolean present) {
        Location location = locate(destination);
        MessageTemplate.Subject subject =
                new MessageTemplate.Subject(present, CANARY, null, List.of(destination.name()));
        return write(transaction -> {
            new Fixtures(transaction).setCanaries(location, present);
            return known(transaction.commit(transaction.header(DeliveryOptions.defaults(), subject)));
        });
    }

    /** Every delivered file that has since been changed or removed by someone else, sorted by path. Writes nothing. */
    public List<Drift> drift() {
        return read(transaction -> known(new DriftCheck(transaction).drift()));
    }

    /**
     * Undoes all {@link #drift()} in one commit, taking the delivered content from the branch's history. This discards
     * people's edits. Of the options, those for the commit apply.
     */
    public Repair repair(DeliveryOptions options) {
        Map<ObjectId, byte[]> blobs = read(transaction -> {
            Set<ObjectId> needed = new DriftCheck(transaction).blobsNeeded();
            return history -> history.blobs(needed);
        });
        return write(transaction -> known(new DriftCheck(transaction).repair(blobs, options)));
    }

    /** Finishes the calls already made, within the timeout, then ends the store's threads and deletes its local copy. */
    @Override
    public void close() {
        queue.close();
        connection.close();
    }

    /** The branch, the address without credentials, and the path if there is one. */
    @Override
    public String toString() {
        return (path.isEmpty() ? "" : path + " on ") + remote;
    }

    /** The same for stores that write to one branch. */
    String branchKey() {
        return remote.toString();
    }

    Location locate(Destination destination) {
        return Location.of(path, destination);
    }

    StoreQueue queue() {
        return queue;
    }

    static <T> Job.Outcome<T> known(T result) {
        return history -> result;
    }

    <T> T write(Function<Transaction, Job.Outcome<T>> step) {
        return queue.call(call -> queue.add(new Job<>(call, true, step)));
    }

    private <T> T read(Function<Transaction, Job.Outcome<T>> step) {
        return queue.call(call -> queue.add(new Job<>(call, false, step)));
    }

    /** Each setter throws {@link InvalidInputException} for a bad value. Not thread-safe. */
    public static final class Builder {
        private final String url;
        private GitAccess access = GitAccess.anonymous();
        private String branch = "main";
        private boolean createBranch;
        private String path = "";
        private Author author = new Author("Waybill", "");
        private MessageTemplate message = MessageTemplate.KRATIX;
        private Duration timeout = Duration.ofMinutes(5);
        private int maxRetries = 4;
        private int queueCapacity = 4096;
        private Clock clock = Clock.systemUTC();
        private Sleeper sleeper = Sleeper.system();

        private Builder(String url) {
            this.url = Objects.requireNonNull(url);
        }

        /** Credentials, trust and the network timeout. Anonymous by default. */
        public Builder access(GitAccess access) {
            this.access = Objects.requireNonNull(access);
            return this;
        }

        /** {@code main} by default. It must exist, unless the repository is empty or {@link #createBranch} is set. */
        public Builder branch(String branch) {
            if (!Repository.isValidRefName(Constants.R_HEADS + branch)) {
                throw new InvalidInputException(
                        Text.quote(branch) + " is not a valid name for a Git branch. Correct it.");
            }
            this.branch = branch;
            return this;
        }

        /** Lets the first write start the branch, with no files and no history, in a repository that has others. */
        public Builder createBranch(boolean createBranch) {
            this.createBranch = createBranch;
            return this;
        }

        /** The directory that holds every destination and the record. The repository's root by default. */
        public Builder path(String path) {
            String cleaned = SlashPaths.clean("./" + path);
            if (!cleaned.equals(".")) {
                FlatLayout.requireUnreserved(SlashPaths.requireSafeFile(cleaned));
            }
            this.path = Draft.join(cleaned);
            return this;
        }

        /** The committer, and the author unless a delivery names one. {@code Waybill} with no address by default. */
        public Builder author(String name, String email) {
            this.author = new Author(name, email);
            return this;
        }

        /**
         * The message of every commit. The default is Kratix's, {@code {action} from: {name}}. {@code action} is {@code
         * Update} or {@code Delete}; {@code name} is the placement's, or the work's if several change. The other
         * variables are {@code promise}, {@code pipeline}, {@code namespace}, {@code resource} and {@code destinations},
         * each empty where it does not apply.
         */
        public Builder commitMessage(String template) {
            this.message = new MessageTemplate(template);
            return this;
        }

        /** How long one call may take, with its time in the queue and all its attempts. Five minutes by default. */
        public Builder timeout(Duration timeout) {
            if (timeout.isNegative() || timeout.isZero() || timeout.compareTo(Duration.ofDays(365)) > 0) {
                throw new InvalidInputException(
                        "A store's timeout must be above zero and at most a year, not " + timeout + ".");
            }
            this.timeout = timeout;
            return this;
        }

        /**
         * How often a call is repeated while the server is unreachable or slow; 4 by default. Losing a race to another
         * writer does not count, and a permanent failure is never tried again.
         */
        public Builder maxRetries(int maxRetries) {
            if (maxRetries < 0 || maxRetries == Integer.MAX_VALUE) {
                throw new InvalidInputException("maxRetries must be zero or more, and below " + Integer.MAX_VALUE
                        + ", but is " + maxRetries + ".");
            }
            this.maxRetries = maxRetries;
            return this;
        }

        /** How many calls may be unfinished; 4,096 by default. Past it, blocking calls wait and asynchronous ones fail. */
        public Builder queueCapacity(int queueCapacity) {
            this.queueCapacity = positive("queueCapacity", queueCapacity);
            return this;
        }

        /** Gives commits their time. */
        public Builder clock(Clock clock) {
            this.clock = Objects.requireNonNull(clock);
            return this;
        }

        /** Makes the pauses between attempts. */
        public Builder sleeper(Sleeper sleeper) {
            this.sleeper = Objects.requireNonNull(sleeper);
            return this;
        }

        /** Checks the address, and contacts nothing until the first call. The builder stays usable. */
        public GitStateStore build() {
            return new GitStateStore(this);
        }

        private static int positive(String name, int value) {
            if (value < 1) {
                throw new InvalidInputException("A store's " + name + " must be at least 1, not " + value + ".");
            }
            return value;
        }
    }
}

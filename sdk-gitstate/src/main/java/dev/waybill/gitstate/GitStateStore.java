package dev.waybill.gitstate;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Sleeper;
import dev.waybill.core.Source;
import dev.waybill.core.WaybillException;
import dev.waybill.core.internal.TempDirectory;
import dev.waybill.core.internal.Text;
import dev.waybill.core.internal.TreeView;
import dev.waybill.gitstate.internal.dispatch.MessageTemplate;
import dev.waybill.gitstate.internal.dispatch.Store;
import dev.waybill.gitstate.internal.dispatch.StoreOperations;
import dev.waybill.gitstate.internal.git.Pacing;
import dev.waybill.gitstate.internal.git.Pusher;
import dev.waybill.gitstate.internal.git.RemoteBranch;
import dev.waybill.gitstate.internal.git.SideBranches;
import dev.waybill.gitstate.internal.pulls.ForgeClient;
import dev.waybill.gitstate.internal.pulls.Proposer;
import dev.waybill.gitstate.internal.pulls.Series;
import dev.waybill.gitstate.internal.store.Author;
import dev.waybill.gitstate.internal.store.Backend;
import dev.waybill.gitstate.internal.store.StoreQueue;
import dev.waybill.gitstate.internal.transport.GitUrl;
import dev.waybill.gitstate.internal.transport.RemoteConnection;
import dev.waybill.scheduling.Destination;
import dev.waybill.scheduling.Work;
import dev.waybill.scheduling.WorkId;
import dev.waybill.scheduling.WorkloadGroup;
import java.time.Clock;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.eclipse.jgit.lib.Constants;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.Repository;
import org.jspecify.annotations.Nullable;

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
 * never forces a push to the branch.
 *
 * <p>Every call may throw {@link GitException}. None that returns normally has failed to land, unless its result
 * names a pull request that is not merged.
 */
public final class GitStateStore extends StateStore {
    private final RemoteConnection connection;
    private final RemoteBranch remote;
    private final StoreQueue queue;
    private final GitSource files;
    private final StoreOperations operations;
    private final boolean usesPullRequests;

    private GitStateStore(Builder builder) {
        connection = new RemoteConnection(GitUrl.parse(builder.url), builder.access.settings());
        remote = new RemoteBranch(connection, builder.branch, builder.createBranch);
        files = GitSource.builder(builder.url)
                .branch(builder.branch)
                .access(builder.access)
                .skipSubmodules(true)
                .build();
        usesPullRequests = builder.pullRequests != null;
        queue = new StoreQueue(remote.toString(), builder.backend(remote), builder.timeout, builder.queueCapacity);
        operations = new StoreOperations(new Store(this, remote.toString(), builder.path, builder.message, queue));
    }

    /** Starts a store for the repository at an HTTPS, HTTP, SSH or file address. */
    public static Builder builder(String url) {
        SameRelease.require();
        return new Builder(url);
    }

    /** The full id of the branch's latest commit; empty if it has none. */
    public Optional<String> head() {
        return operations.head();
    }

    /**
     * Every placement that the record holds, sorted by work. Kratix's appear once they have been taken over. This reads
     * the whole record, and the branch's commits back to the oldest placement's.
     */
    @Override
    public List<StoredPlacement> placements() {
        return operations.placements();
    }

    /** The recorded placements of one work. */
    @Override
    public List<StoredPlacement> placements(WorkId work) {
        return operations.placements(work);
    }

    /**
     * Whether {@code other} is {@code commit} or one of its ancestors: whether a run of the one has seen the other. Both
     * are full ids. Proving that a commit was never on the branch fetches all of the branch's commits, once. If this
     * store knew {@code commit} as the tip, and a squash replaced it by one with the same files, that one answers for it.
     *
     * @throws GitException with the reason {@code REVISION_NOT_FOUND} if {@code commit} is not on the branch
     */
    public boolean contains(String commit, String other) {
        return operations
                .contains(commitId(commit), commitId(other))
                .orElseThrow(() -> new GitException(
                        GitException.Reason.REVISION_NOT_FOUND,
                        "Commit " + commit + " is not on " + remote
                                + ". It is another branch's, or a rewrite dropped it.",
                        null));
    }

    Optional<String> latest(Collection<String> commits) {
        return operations.latest(commits.stream().map(GitStateStore::commitId).toList());
    }

    /**
     * The whole repository at the branch's tip, without submodules. It can be checked out once the branch has a commit.
     *
     * @since 0.2
     */
    @Override
    public Source source() {
        return files;
    }

    /**
     * Whether changes reach the branch by pull request.
     *
     * @since 0.2
     */
    public boolean usesPullRequests() {
        return usesPullRequests;
    }

    /** A pull request holds a work's whole state, so each of several partial changes would replace the one before. */
    private StoreOperations pushing() {
        if (usesPullRequests) {
            throw new WaybillException(
                    "The store on " + this + " opens pull requests, so it cannot change one placement"
                            + " or canary. Use a Dispatcher's deliver, withdraw or prepare.");
        }
        return operations;
    }

    private static String commitId(String text) {
        if (!ObjectId.isId(text)) {
            throw new InvalidInputException(Text.quote(text) + " is not a commit's id. Give all 40 hex digits.");
        }
        return text;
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
        return pushing().write(destination, work, group, options.choices());
    }

    /**
     * Removes one placement, if it exists. Only the work's names are used.
     *
     * @param group the group's directory, {@code .} for the root group
     */
    public Delivery delete(Destination destination, Work work, String group, DeliveryOptions options) {
        return pushing().delete(destination, work, group, options.choices());
    }

    /** Writes Kratix's two canary files. Returns the commit, or empty if they were there already. */
    public Optional<String> writeCanaries(Destination destination) {
        return pushing().setCanaries(destination, true);
    }

    /** Removes Kratix's two canary files. Returns the commit, or empty if they were not there. */
    public Optional<String> deleteCanaries(Destination destination) {
        return pushing().setCanaries(destination, false);
    }

    /** Every delivered file that has since been changed or removed by someone else, sorted by path. Writes nothing. */
    @Override
    public List<Drift> drift() {
        return operations.drift();
    }

    /**
     * Undoes all {@link #drift()} in one commit, taking the delivered content from the branch's history. This discards
     * people's edits. Of the options, those for the commit apply.
     */
    public Repair repair(DeliveryOptions options) {
        StoreOperations.Repairing done = operations.repair(options.choices());
        return new Repair(done.drift().undone(), done.drift().remaining(), done.revision(), done.pullRequest());
    }

    /**
     * Moves a record of version 1 to version 2, in one commit that changes nothing outside {@code .waybill/}. Every
     * placement keeps its files and its commit. The first release refuses the store afterwards, so upgrade every writer
     * first. It is safe to repeat.
     *
     * @since 0.2
     */
    public Migration migrate() {
        StoreOperations.Migrating done = operations.migrate();
        return new Migration(done.revision(), done.pullRequest());
    }

    /** Finishes the calls already made, within the timeout, then ends the store's threads and deletes its local copy. */
    @Override
    public void close() {
        queue.close();
        connection.close();
    }

    /**
     * The branch, the address without credentials, and the path if there is one. A flow's checkpoint names the store
     * by this text, so its form never changes.
     */
    @Override
    public String toString() {
        return inner().toString();
    }

    @Override
    String checkOut(Function<TreeView, TreeView.Part> choice, Source.Target target) {
        return files.checkOut(choice, target);
    }

    @Override
    Store inner() {
        return operations.store();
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
        private @Nullable PullRequests pullRequests;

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
            this.path = checkedPath(path);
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
            this.timeout = checkedTimeout(timeout);
            return this;
        }

        /**
         * How often a call is repeated while the server is unreachable or slow; 4 by default. Losing a race to another
         * writer does not count, and a permanent failure is never tried again.
         */
        public Builder maxRetries(int maxRetries) {
            this.maxRetries = checkedRetries(maxRetries);
            return this;
        }

        /** How many calls may be unfinished; 4,096 by default. Past it, blocking calls wait and asynchronous ones fail. */
        public Builder queueCapacity(int queueCapacity) {
            this.queueCapacity = checkedCapacity(queueCapacity);
            return this;
        }

        /**
         * Proposes each change as a pull request against the branch, and never pushes to the branch itself. A call then
         * returns without waiting for the merge: see {@link Delivery#pullRequest()}.
         *
         * @since 0.2
         */
        public Builder pullRequests(PullRequests pullRequests) {
            this.pullRequests = Objects.requireNonNull(pullRequests);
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
            TempDirectory.sweep();
            return new GitStateStore(this);
        }

        private Backend backend(RemoteBranch remote) {
            if (pullRequests == null) {
                return new Pusher(remote, author, clock, sleeper, maxRetries + 1);
            }
            ForgeClient forge = pullRequests.connect(GitUrl.parse(url), access, branch, clock, sleeper);
            SideBranches branches = new SideBranches(remote, author, clock);
            return new Proposer(
                    branches,
                    new Series(forge, branches, branch + ":" + path),
                    forge,
                    pullRequests.merge(),
                    new Pacing(sleeper),
                    maxRetries + 1);
        }
    }
}

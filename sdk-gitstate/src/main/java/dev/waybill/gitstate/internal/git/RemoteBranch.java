package dev.waybill.gitstate.internal.git;

import static dev.waybill.gitstate.internal.Accessor.API;

import dev.waybill.core.internal.Text;
import dev.waybill.gitstate.GitException;
import dev.waybill.gitstate.internal.pack.FetchedPack;
import dev.waybill.gitstate.internal.pack.GitObject;
import dev.waybill.gitstate.internal.pack.TransferView;
import dev.waybill.gitstate.internal.transport.Failures;
import dev.waybill.gitstate.internal.transport.RemoteConnection;
import java.io.IOException;
import java.util.Collection;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.zip.Deflater;
import org.eclipse.jgit.errors.TransportException;
import org.eclipse.jgit.lib.Constants;
import org.eclipse.jgit.lib.NullProgressMonitor;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.Ref;
import org.eclipse.jgit.lib.Repository;
import org.eclipse.jgit.storage.pack.PackConfig;
import org.eclipse.jgit.transport.FetchConnection;
import org.eclipse.jgit.transport.FilterSpec;
import org.eclipse.jgit.transport.PushConnection;
import org.eclipse.jgit.transport.RefSpec;
import org.eclipse.jgit.transport.RemoteRefUpdate;
import org.eclipse.jgit.transport.Transport;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The fetches and pushes of one branch. Every failure is a {@link GitException}. Used by the store's thread alone. */
public final class RemoteBranch {
    /** What a fetch needs. A server that can may leave out the rest. */
    enum Detail {
        COMMITS("tree:0"),
        TREES("blob:none"),
        SMALL_FILES(RemoteConnection.SMALL_FILES),
        FILES("");

        private final String filter;

        Detail(String filter) {
            this.filter = filter;
        }
    }

    private static final Logger LOG = LoggerFactory.getLogger(RemoteBranch.class);

    private final RemoteConnection connection;
    private final String branch;
    private final String ref;
    private final boolean mayCreate;
    private final Set<Detail> unfiltered = EnumSet.of(Detail.FILES);

    public RemoteBranch(RemoteConnection connection, String branch, boolean mayCreate) {
        this.connection = connection;
        this.branch = branch;
        this.ref = Constants.R_HEADS + branch;
        this.mayCreate = mayCreate;
    }

    /**
     * Fetches the tip and {@code depth - 1} generations before it, less the tree of {@code known}.
     *
     * @return the tip, or null if the branch is yet to be made
     */
    @Nullable
    ObjectId fetch(FetchedPack into, @Nullable GitObject known, int depth, Detail detail) {
        TransferView view = TransferView.knowing(known);
        try (Transport transport = connection.open(view)) {
            transport.setFilterSpec(filter(detail));
            try (FetchConnection fetch = openFetch(transport, depth, ref)) {
                Ref tip = fetch.getRef(ref);
                if (tip != null) {
                    view.fetch(fetch, List.of(tip.getObjectId()), into);
                    return tip.getObjectId();
                }
            }
            try (FetchConnection fetch = openFetch(transport, depth, Constants.R_HEADS + "*")) {
                requireCreatable(fetch.getRefs());
                return null;
            }
        } catch (IOException e) {
            if (givesUpFilter(detail, e)) {
                return fetch(into, known, depth, detail);
            }
            throw connection.explain("fetch from", e);
        }
    }

    /** Fetches the trees of just these commits, less those of {@code known}. It brings nothing if the server will not. */
    void fetchTrees(FetchedPack into, @Nullable GitObject known, Set<ObjectId> commits) {
        if (commits.isEmpty() || unfiltered.contains(Detail.TREES)) {
            return;
        }
        TransferView view = TransferView.knowing(known);
        try (Transport transport = connection.open(view)) {
            transport.setFilterSpec(filter(Detail.TREES));
            try (FetchConnection fetch = openFetch(transport, 1, ref)) {
                view.fetch(fetch, commits, into);
            }
        } catch (IOException e) {
            // Servers refuse in many ways. The caller goes on to fetch from the tip, which reports any real fault.
            LOG.debug(
                    "Cannot fetch commits by id: {}",
                    connection.explain("fetch from", e).getMessage());
        }
    }

    /** Fetches one file, as a partial clone does. It brings nothing if the server will not. */
    void fetchFile(FetchedPack into, ObjectId file) {
        connection.tryFetchingFiles(List.of(file), into);
    }

    /**
     * If the tip is no longer {@code known}, fetches what differs, perhaps less its large files, and shows it to
     * {@code reader}.
     *
     * @return false if the branch is gone or the reader says so
     */
    boolean fetchIfMoved(GitObject known, BiPredicate<FetchedPack, ObjectId> reader) {
        TransferView view = TransferView.knowing(known);
        try (Transport transport = connection.open(view)) {
            transport.setFilterSpec(filter(Detail.SMALL_FILES));
            try (FetchConnection fetch = openFetch(transport, 1, ref)) {
                Ref tip = fetch.getRef(ref);
                if (tip == null || known.id().equals(tip.getObjectId())) {
                    return tip != null;
                }
                try (FetchedPack pack = new FetchedPack()) {
                    view.fetch(fetch, List.of(tip.getObjectId()), pack);
                    return reader.test(pack, tip.getObjectId());
                }
            }
        } catch (IOException e) {
            if (givesUpFilter(Detail.SMALL_FILES, e)) {
                return fetchIfMoved(known, reader);
            }
            throw connection.explain("fetch from", e);
        }
    }

    private FilterSpec filter(Detail detail) throws IOException {
        return unfiltered.contains(detail) ? FilterSpec.NO_FILTER : FilterSpec.fromFilterLine(detail.filter);
    }

    /** Whether the server refused a filter, which is then not asked for again. It may still allow the others. */
    private boolean givesUpFilter(Detail detail, IOException failure) {
        if (unfiltered.contains(detail) || !Failures.refusesFilter(failure)) {
            return false;
        }
        unfiltered.addAll(Failures.offersNoFilter(failure) ? EnumSet.allOf(Detail.class) : Set.of(detail));
        return true;
    }

    /**
     * Opens a push, which tells the remote's tip, and sends the batch if {@code fill} then puts a commit in it. The
     * server moves the branch only if it is still at that tip.
     *
     * @param fill is given the tip, null for a new branch, and must bring the mirror to it
     * @return the server's refusal, after which the batch certainly has not landed
     * @throws GitException if no answer came, in which case it may have
     */
    Optional<GitException> push(Batch batch, Consumer<@Nullable ObjectId> fill) {
        TransferView view = new TransferView(batch);
        try (Transport transport = connection.open(view)) {
            transport.setPushThin(true);
            transport.setPackConfig(packConfig());
            try (PushConnection push = transport.openPush()) {
                Ref advertised = push.getRef(ref);
                if (advertised == null) {
                    requireCreatable(push.getRefs());
                }
                ObjectId tip = advertised == null ? null : advertised.getObjectId();
                fill.accept(tip);
                if (batch.commits().isEmpty()) {
                    return Optional.empty();
                }
                RemoteRefUpdate update = new RemoteRefUpdate(
                        view, null, batch.headId(), ref, false, null, tip == null ? ObjectId.zeroId() : tip);
                return send(push, update);
            }
        } catch (IOException e) {
            throw connection.explain("push to", e);
        }
    }

    /** The names of the same repository's branches that start so. */
    List<String> siblings(String start) {
        try (Transport transport = connection.open(TransferView.knowing(null));
                FetchConnection fetch = openFetch(transport, 1, Constants.R_HEADS + start + "*")) {
            return fetch.getRefs().stream()
                    .map(Ref::getName)
                    .filter(name -> name.startsWith(Constants.R_HEADS + start))
                    .map(Repository::shortenRefName)
                    .toList();
        } catch (IOException e) {
            throw connection.explain("fetch from", e);
        }
    }

    /** Another branch of the same repository, which need not exist. */
    RemoteBranch sibling(String name) {
        RemoteBranch sibling = new RemoteBranch(connection, name, true);
        sibling.unfiltered.addAll(unfiltered);
        return sibling;
    }

    /**
     * Points a sibling at a batch that was made on this branch, if the sibling is still at {@code expected}, which is
     * null for a new one. This branch must not have moved either: only its tip tells the pack writer what to leave out.
     */
    void replace(RemoteBranch sibling, @Nullable ObjectId expected, Batch batch) {
        TransferView view = new TransferView(batch);
        try (Transport transport = connection.open(view)) {
            transport.setPushThin(true);
            transport.setPackConfig(packConfig());
            try (PushConnection push = transport.openPush()) {
                requireAt(push, batch.baseId());
                sibling.requireAt(push, expected);
                ObjectId old = expected == null ? ObjectId.zeroId() : expected;
                Optional<GitException> refusal = sibling.send(
                        push, new RemoteRefUpdate(view, null, batch.headId(), sibling.ref, true, null, old));
                if (refusal.isPresent()) {
                    throw refusal.get();
                }
            }
        } catch (IOException e) {
            throw connection.explain("push to", e);
        }
    }

    private void requireAt(PushConnection push, @Nullable ObjectId expected) {
        Ref advertised = push.getRef(ref);
        if (!Objects.equals(expected, advertised == null ? null : advertised.getObjectId())) {
            throw moved();
        }
    }

    private Optional<GitException> send(PushConnection push, RemoteRefUpdate update) {
        try {
            push.push(NullProgressMonitor.INSTANCE, Map.of(ref, update));
        } catch (TransportException e) {
            if (Failures.refusesPack(e)) {
                return Optional.of(API.gitException(
                        GitException.Reason.PUSH_REJECTED,
                        "The server declined the files pushed to " + this + ". Meet its limits and checks. It said: "
                                + Text.quote(push.getMessages().strip()) + " "
                                + Text.quote(String.valueOf(e.getMessage())),
                        e));
            }
            GitException failure = connection.explain("push to", e);
            if (failure.reason().equals(GitException.Reason.PUSH_REJECTED)) {
                return Optional.of(failure);
            }
            throw failure;
        }
        if (update.getStatus() == RemoteRefUpdate.Status.AWAITING_REPORT) {
            throw connection.rejected(update, push.getMessages());
        }
        return update.getStatus() == RemoteRefUpdate.Status.OK
                ? Optional.empty()
                : Optional.of(connection.rejected(update, push.getMessages()));
    }

    GitException moved() {
        return API.gitException(
                GitException.Reason.BRANCH_MOVED, "Other writers kept moving " + this + ". Try again.", null);
    }

    /**
     * Successive versions of a tree sort next to each other. With a window of one, which the setter refuses, all are
     * made deltas of the first, and so only that one is indexed. A delta that is not kept would index it again.
     */
    private static PackConfig packConfig() {
        PackConfig config = new PackConfig() {
            @Override
            public int getDeltaSearchWindowSize() {
                return 1;
            }
        };
        config.setDeltaCacheLimit(Integer.MAX_VALUE);
        config.setThreads(1);
        config.setCompressionLevel(Deflater.BEST_SPEED);
        return config;
    }

    /** A thin pack would need its bases in the repository that receives it. */
    private static FetchConnection openFetch(Transport transport, int depth, String refs) throws IOException {
        transport.setFetchThin(false);
        transport.setDepth(depth);
        return transport.openFetch(List.of(new RefSpec(refs + ":" + refs)));
    }

    /** A mistyped name would otherwise start an empty branch that nothing watches, and forget every placement. */
    private void requireCreatable(Collection<Ref> advertised) {
        List<String> branches = advertised.stream()
                .map(Ref::getName)
                .filter(name -> name.startsWith(Constants.R_HEADS))
                .map(Repository::shortenRefName)
                .toList();
        if (branches.contains(branch)) {
            throw moved();
        }
        if (!mayCreate && !branches.isEmpty()) {
            throw API.gitException(
                    GitException.Reason.REVISION_NOT_FOUND,
                    "There is no " + this + ", which has others, such as " + Text.quote(branches.get(0))
                            + ". Correct the name, create the branch, or set createBranch(true) on the store.",
                    null);
        }
    }

    @Override
    public String toString() {
        return "branch " + branch + " of " + connection.displayUrl();
    }
}

package dev.waybill.gitstate.internal.source;

import static dev.waybill.gitstate.internal.Accessor.API;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.internal.Text;
import dev.waybill.gitstate.GitException;
import dev.waybill.gitstate.GitException.Reason;
import dev.waybill.gitstate.internal.pack.FetchedPack;
import dev.waybill.gitstate.internal.pack.TransferView;
import dev.waybill.gitstate.internal.transport.Failures;
import dev.waybill.gitstate.internal.transport.RemoteConnection;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import org.eclipse.jgit.lib.AbbreviatedObjectId;
import org.eclipse.jgit.lib.Constants;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.ObjectIdRef;
import org.eclipse.jgit.lib.ObjectReader;
import org.eclipse.jgit.lib.Ref;
import org.eclipse.jgit.lib.Repository;
import org.eclipse.jgit.transport.FetchConnection;
import org.eclipse.jgit.transport.FilterSpec;
import org.eclipse.jgit.transport.RefSpec;
import org.eclipse.jgit.transport.Transport;

/** What a source follows, and how to find and fetch it with the least transfer. */
public record WantedRevision(String given, String description, List<String> candidates, boolean mayBeCommit) {
    private static final String COMMIT_ID = "\\p{XDigit}{7,40}";

    public static WantedRevision defaultBranch() {
        return new WantedRevision("", "default branch", List.of(Constants.HEAD), false);
    }

    public static WantedRevision branch(String name) {
        return named("branch", name, false, Constants.R_HEADS + name);
    }

    public static WantedRevision tag(String name) {
        return named("tag", name, false, Constants.R_TAGS + name);
    }

    public static WantedRevision commit(String id) {
        if (!id.matches(COMMIT_ID)) {
            throw new InvalidInputException(Text.quote(id) + " is not a commit id. Give 7 to 40 hexadecimal digits.");
        }
        return named("commit", id.toLowerCase(Locale.ROOT), true);
    }

    public static WantedRevision any(String name) {
        if (ObjectId.isId(name)) {
            return commit(name);
        } else if (name.equals(Constants.HEAD)) {
            return defaultBranch();
        }
        return name.startsWith(Constants.R_REFS)
                ? named("ref", name, false, name)
                : named(
                        "branch, tag or commit",
                        name,
                        name.matches(COMMIT_ID),
                        Constants.R_HEADS + name,
                        Constants.R_TAGS + name);
    }

    private static WantedRevision named(String kind, String name, boolean mayBeCommit, String... candidates) {
        for (String candidate : candidates) {
            if (!Repository.isValidRefName(candidate)) {
                throw new InvalidInputException(
                        Text.quote(name) + " is not a name that Git allows for a " + kind + ".");
            }
        }
        return new WantedRevision(name, kind + " " + Text.quote(name), List.of(candidates), mayBeCommit);
    }

    public Optional<String> name() {
        return given.isEmpty() ? Optional.empty() : Optional.of(given);
    }

    public Optional<String> fullCommitId() {
        return mayBeCommit && ObjectId.isId(given) ? Optional.of(given) : Optional.empty();
    }

    /** The commit that the server's refs name now; empty for an abbreviated id. */
    Optional<String> peek(RemoteConnection remote) throws IOException {
        try (Transport transport = remote.open(TransferView.knowing(null));
                FetchConnection connection = listCandidates(transport)) {
            return advertised(remote, connection).map(ref -> commitOf(ref).name());
        }
    }

    /** Fetches the commit, and returns its id. With {@code lessLargeFiles}, a server that can leaves those out. */
    ObjectId fetch(RemoteConnection remote, FetchedPack pack, boolean lessLargeFiles) throws IOException {
        TransferView view = TransferView.knowing(null);
        try (Transport transport = remote.open(view)) {
            transport.setDepth(1);
            transport.setFilterSpec(
                    lessLargeFiles ? FilterSpec.fromFilterLine(RemoteConnection.SMALL_FILES) : FilterSpec.NO_FILTER);
            try (FetchConnection connection = listCandidates(transport)) {
                Optional<Ref> ref = advertised(remote, connection)
                        .or(() -> fullCommitId()
                                .map(id -> new ObjectIdRef.Unpeeled(Ref.Storage.NETWORK, id, ObjectId.fromString(id))));
                if (ref.isPresent()) {
                    view.fetch(connection, List.of(ref.get().getObjectId()), pack);
                    return commitOf(ref.get());
                }
            }
        } catch (IOException e) {
            if (lessLargeFiles && Failures.refusesFilter(e)) {
                return fetch(remote, pack, false);
            }
            // Some servers hand out only what a ref points at, and refuse anything else by hanging up.
            Reason reason = Failures.reasonOf(e);
            if (!mayBeCommit || !(reason.equals(Reason.REVISION_NOT_FOUND) || reason.equals(Reason.UNAVAILABLE))) {
                throw e;
            }
        }
        return searchHistory(remote, pack);
    }

    private ObjectId searchHistory(RemoteConnection remote, FetchedPack pack) throws IOException {
        TransferView view = TransferView.knowing(null);
        try (Transport transport = remote.open(view);
                FetchConnection connection = transport.openFetch(
                        List.of(new RefSpec("refs/heads/*:refs/heads/*"), new RefSpec("refs/tags/*:refs/tags/*")))) {
            if (!connection.getRefs().isEmpty()) {
                view.fetch(
                        connection,
                        connection.getRefs().stream()
                                .map(Ref::getObjectId)
                                .filter(Objects::nonNull)
                                .toList(),
                        pack);
            }
        }
        try (ObjectReader reader = pack.reader()) {
            Collection<ObjectId> matches = reader.resolve(AbbreviatedObjectId.fromString(given));
            if (matches.size() > 1) {
                throw ambiguous(remote, "matches several objects. Give the full commit id.");
            }
            for (ObjectId id : matches) {
                if (reader.has(id) && reader.open(id).getType() == Constants.OBJ_COMMIT) {
                    return id;
                }
            }
            throw missing(remote);
        }
    }

    private FetchConnection listCandidates(Transport transport) throws IOException {
        // With no prefix at all, the server would list every ref it has.
        return transport.openFetch(candidates.stream().map(RefSpec::new).toList(), Constants.HEAD);
    }

    private Optional<Ref> advertised(RemoteConnection remote, FetchConnection connection) {
        List<Ref> refs = candidates.stream()
                .map(connection::getRef)
                .filter(ref -> ref != null && ref.getObjectId() != null)
                .toList();
        if (refs.stream().map(WantedRevision::commitOf).distinct().count() > 1) {
            throw ambiguous(
                    remote,
                    "is both a branch and a tag, at different commits. Say " + String.join(" or ", candidates) + ".");
        }
        if (refs.isEmpty() && !mayBeCommit) {
            throw missing(remote);
        }
        return refs.stream().findFirst();
    }

    private static ObjectId commitOf(Ref ref) {
        return Objects.requireNonNullElse(ref.getPeeledObjectId(), ref.getObjectId());
    }

    private GitException missing(RemoteConnection remote) {
        return API.gitException(
                Reason.REVISION_NOT_FOUND,
                remote.displayUrl() + " has no " + description + ". Check the name, and that it has been pushed.",
                null);
    }

    private GitException ambiguous(RemoteConnection remote, String problem) {
        return API.gitException(
                Reason.CONFIGURATION, "In " + remote.displayUrl() + ", " + Text.quote(given) + " " + problem, null);
    }
}

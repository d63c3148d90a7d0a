package dev.waybill.gitstate.internal.source;

import dev.waybill.core.Source;
import dev.waybill.core.WaybillException;
import dev.waybill.core.internal.TreeView;
import dev.waybill.gitstate.internal.pack.FetchedPack;
import dev.waybill.gitstate.internal.transport.Access;
import dev.waybill.gitstate.internal.transport.GitUrl;
import dev.waybill.gitstate.internal.transport.RemoteConnection;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.revwalk.RevCommit;
import org.eclipse.jgit.revwalk.RevWalk;

/** Reads one revision of a remote repository, through a pack that lasts for one call. */
public record SourceReader(GitUrl url, Access access, WantedRevision wanted) {
    /** Writes one directory of the revision into {@code target}, and returns the commit's id. */
    public String checkOut(String directory, Checkout.Rules rules, Source.Target target) {
        return checkOut(!directory.equals("."), rules, target, (checkout, tree) -> checkout.write(tree, directory));
    }

    /** The same for the part of the revision that is chosen from a look at its tree. */
    public String checkOut(Function<TreeView, TreeView.Part> choice, Checkout.Rules rules, Source.Target target) {
        return checkOut(true, rules, target, (checkout, tree) -> checkout.write(tree, choice));
    }

    private String checkOut(boolean lessLargeFiles, Checkout.Rules rules, Source.Target target, Writing writing) {
        return connected(remote -> {
            try (FetchedPack pack = scratch(remote);
                    RevWalk walk = new RevWalk(pack.reader())) {
                RevCommit commit = walk.parseCommit(wanted.fetch(remote, pack, lessLargeFiles));
                Checkout.Supply supply = files -> supply(files, remote, pack, commit);
                writing.write(
                        new Checkout(pack.reader(), supply, url + " at " + commit.name(), rules, target),
                        commit.getTree());
                return commit.name();
            }
        });
    }

    /** The commit that the server's refs name now; empty for an abbreviated id. */
    public Optional<String> peek() {
        return connected(wanted::peek);
    }

    /** Fetches those of the commit's files that were left out for their size. */
    private static void supply(Set<ObjectId> files, RemoteConnection remote, FetchedPack pack, RevCommit commit)
            throws IOException {
        List<ObjectId> missing = files.stream().filter(id -> !pack.search(id)).toList();
        if (!missing.isEmpty()) {
            remote.tryFetchingFiles(missing, pack);
        }
        if (!missing.stream().allMatch(pack::search)) {
            WantedRevision.commit(commit.name()).fetch(remote, pack, false);
            missing.forEach(pack::search);
        }
    }

    private <T> T connected(Reading<T> reading) {
        RemoteConnection remote = new RemoteConnection(url, access);
        try (remote) {
            return reading.read(remote);
        } catch (IOException | UncheckedIOException e) {
            throw remote.explain("read", e);
        }
    }

    private static FetchedPack scratch(RemoteConnection remote) {
        try {
            return new FetchedPack();
        } catch (WaybillException e) {
            throw remote.explain("read", e);
        }
    }

    private interface Reading<T> {
        T read(RemoteConnection remote) throws IOException;
    }

    private interface Writing {
        void write(Checkout checkout, ObjectId tree) throws IOException;
    }
}

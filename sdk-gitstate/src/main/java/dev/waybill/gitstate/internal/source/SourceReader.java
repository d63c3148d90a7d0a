package dev.waybill.gitstate.internal.source;

import dev.waybill.core.Source;
import dev.waybill.core.WaybillException;
import dev.waybill.core.internal.TempDirectory;
import dev.waybill.gitstate.internal.transport.Access;
import dev.waybill.gitstate.internal.transport.GitUrl;
import dev.waybill.gitstate.internal.transport.IsolatedRepository;
import dev.waybill.gitstate.internal.transport.RemoteConnection;
import java.io.IOException;
import java.util.Optional;
import org.eclipse.jgit.lib.Repository;
import org.eclipse.jgit.revwalk.RevCommit;
import org.eclipse.jgit.revwalk.RevWalk;

/** Reads one revision of a remote repository, through a local one that lasts for one call. */
public record SourceReader(GitUrl url, Access access, WantedRevision wanted) {
    /** Writes one directory of the revision into {@code target}, and returns the commit's id. */
    public String checkOut(String directory, Checkout.Rules rules, Source.Target target) {
        return inScratchRepository((remote, repository) -> {
            try (RevWalk walk = new RevWalk(repository)) {
                RevCommit commit = walk.parseCommit(wanted.fetch(remote, repository));
                new Checkout(walk.getObjectReader(), url + " at " + commit.name(), rules, target)
                        .write(commit.getTree(), directory);
                return commit.name();
            }
        });
    }

    /** The commit that the server's refs name now; empty for an abbreviated id. */
    public Optional<String> peek() {
        return inScratchRepository(wanted::peek);
    }

    private <T> T inScratchRepository(Reading<T> reading) {
        RemoteConnection remote = new RemoteConnection(url, access);
        try (remote;
                TempDirectory scratch = scratch(remote);
                Repository repository = IsolatedRepository.createIn(scratch.path())) {
            return reading.read(remote, repository);
        } catch (IOException e) {
            throw remote.explain("read", e);
        }
    }

    private static TempDirectory scratch(RemoteConnection remote) {
        try {
            return TempDirectory.create("waybill-source-");
        } catch (WaybillException e) {
            throw remote.explain("read", e);
        }
    }

    private interface Reading<T> {
        T read(RemoteConnection remote, Repository repository) throws IOException;
    }
}

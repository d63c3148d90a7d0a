package dev.waybill.gitstate;

import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.waybill.gitstate.internal.transport.GitUrl;
import dev.waybill.gitstate.internal.transport.IsolatedRepository;
import dev.waybill.gitstate.internal.transport.RemoteConnection;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.eclipse.jgit.lib.CommitBuilder;
import org.eclipse.jgit.lib.Constants;
import org.eclipse.jgit.lib.FileMode;
import org.eclipse.jgit.lib.NullProgressMonitor;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.ObjectInserter;
import org.eclipse.jgit.lib.PersonIdent;
import org.eclipse.jgit.lib.Repository;
import org.eclipse.jgit.lib.TreeFormatter;
import org.eclipse.jgit.transport.PushResult;
import org.eclipse.jgit.transport.RefSpec;
import org.eclipse.jgit.transport.RemoteRefUpdate;
import org.eclipse.jgit.transport.Transport;

/** The least that fetches and pushes {@code main} through a {@link RemoteConnection}, with no retries. */
final class RemoteClient implements AutoCloseable {
    private static final String TRACKING = "refs/remotes/origin/main";

    private final RemoteConnection connection;
    private final Repository repository;

    RemoteClient(String url, GitAccess access, Path scratch) throws IOException {
        connection = new RemoteConnection(GitUrl.parse(url), access.settings());
        repository = IsolatedRepository.createIn(Files.createTempDirectory(scratch, "client"));
    }

    /** The failure of a fetch by a new client. */
    static GitException fetchFailure(String url, GitAccess access, Path scratch) throws IOException {
        try (RemoteClient client = new RemoteClient(url, access, scratch)) {
            return catchThrowableOfType(GitException.class, client::fetch);
        }
    }

    String fetch() {
        try (Transport transport = connection.open(repository)) {
            transport.setDepth(1);
            transport.fetch(NullProgressMonitor.INSTANCE, List.of(new RefSpec("+refs/heads/main:" + TRACKING)));
            return repository.resolve(TRACKING).name();
        } catch (IOException e) {
            throw connection.explain("fetch from", e);
        }
    }

    /** Pushes a child of the commit last fetched, holding one file named {@code pushed}. */
    String push(byte[] content) {
        try (Transport transport = connection.open(repository)) {
            ObjectId commit = commit(content);
            RemoteRefUpdate update =
                    new RemoteRefUpdate(repository, null, commit, "refs/heads/main", false, TRACKING, null);
            PushResult result = transport.push(NullProgressMonitor.INSTANCE, List.of(update));
            if (update.getStatus() != RemoteRefUpdate.Status.OK) {
                throw connection.rejected(update, result.getMessages());
            }
            return commit.name();
        } catch (IOException e) {
            throw connection.explain("push to", e);
        }
    }

    String push() {
        return push(new byte[] {'x'});
    }

    GitException pushFailure() {
        return catchThrowableOfType(GitException.class, this::push);
    }

    @Override
    public void close() {
        connection.close();
        repository.close();
    }

    private ObjectId commit(byte[] content) throws IOException {
        try (ObjectInserter inserter = repository.newObjectInserter()) {
            TreeFormatter tree = new TreeFormatter();
            tree.append("pushed", FileMode.REGULAR_FILE, inserter.insert(Constants.OBJ_BLOB, content));
            CommitBuilder commit = new CommitBuilder();
            commit.setTreeId(inserter.insert(tree));
            commit.setParentId(repository.resolve(TRACKING));
            commit.setAuthor(new PersonIdent("test", "test@example.invalid"));
            commit.setCommitter(commit.getAuthor());
            commit.setMessage("Push");
            ObjectId id = inserter.insert(commit);
            inserter.flush();
            return id;
        }
    }
}

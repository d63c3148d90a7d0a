package dev.waybill.gitstate;

import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.waybill.gitstate.internal.pack.FetchedPack;
import dev.waybill.gitstate.internal.pack.GitObject;
import dev.waybill.gitstate.internal.pack.TransferView;
import dev.waybill.gitstate.internal.transport.GitUrl;
import dev.waybill.gitstate.internal.transport.RemoteConnection;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.eclipse.jgit.lib.CommitBuilder;
import org.eclipse.jgit.lib.Constants;
import org.eclipse.jgit.lib.FileMode;
import org.eclipse.jgit.lib.NullProgressMonitor;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.PersonIdent;
import org.eclipse.jgit.lib.TreeFormatter;
import org.eclipse.jgit.transport.FetchConnection;
import org.eclipse.jgit.transport.PushResult;
import org.eclipse.jgit.transport.RefSpec;
import org.eclipse.jgit.transport.RemoteRefUpdate;
import org.eclipse.jgit.transport.Transport;

/** The least that fetches and pushes {@code main} through a {@link RemoteConnection}, with no retries. */
final class RemoteClient implements TransferView.Contents, AutoCloseable {
    private static final String MAIN = "refs/heads/main";

    private final RemoteConnection connection;
    private final Map<ObjectId, GitObject> objects = new HashMap<>();
    private GitObject tip;

    RemoteClient(String url, GitAccess access) {
        connection = new RemoteConnection(GitUrl.parse(url), access.settings());
    }

    /** The failure of a fetch by a new client. */
    static GitException fetchFailure(String url, GitAccess access) {
        try (RemoteClient client = new RemoteClient(url, access)) {
            return catchThrowableOfType(GitException.class, client::fetch);
        }
    }

    String fetch() {
        TransferView view = TransferView.knowing(null);
        try (Transport transport = connection.open(view);
                FetchedPack pack = new FetchedPack()) {
            transport.setDepth(1);
            try (FetchConnection fetch = transport.openFetch(List.of(new RefSpec(MAIN)))) {
                ObjectId id = fetch.getRef(MAIN).getObjectId();
                view.fetch(fetch, List.of(id), pack);
                tip = pack.get(id);
                return id.name();
            }
        } catch (IOException e) {
            throw connection.explain("fetch from", e);
        }
    }

    /** Pushes a child of the commit last fetched, holding one file named {@code pushed}. */
    String push(byte[] content) {
        TransferView view = new TransferView(this);
        try (Transport transport = connection.open(view)) {
            ObjectId commit = commit(content);
            RemoteRefUpdate update = new RemoteRefUpdate(view, null, commit, MAIN, false, null, null);
            PushResult result = transport.push(NullProgressMonitor.INSTANCE, List.of(update));
            if (update.getStatus() != RemoteRefUpdate.Status.OK) {
                throw connection.rejected(update, result.getMessages());
            }
            tip = objects.get(commit);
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
    }

    /** The trees of the tip are shown empty. */
    @Override
    public GitObject find(ObjectId id, int type) {
        GitObject absent = type == Constants.OBJ_TREE ? new GitObject(type, new byte[0], id) : null;
        return id.equals(boundary()) ? tip : objects.getOrDefault(id, absent);
    }

    @Override
    public ObjectId boundary() {
        return tip == null ? null : tip.id();
    }

    private ObjectId commit(byte[] content) throws IOException {
        TreeFormatter tree = new TreeFormatter();
        tree.append("pushed", FileMode.REGULAR_FILE, add(Constants.OBJ_BLOB, content));
        CommitBuilder commit = new CommitBuilder();
        commit.setTreeId(add(Constants.OBJ_TREE, tree.toByteArray()));
        commit.setParentIds(Stream.ofNullable(boundary()).toList());
        commit.setAuthor(new PersonIdent("test", "test@example.invalid"));
        commit.setCommitter(commit.getAuthor());
        commit.setMessage("Push");
        return add(Constants.OBJ_COMMIT, commit.build());
    }

    private ObjectId add(int type, byte[] bytes) {
        GitObject object = GitObject.of(type, bytes);
        objects.put(object.id(), object);
        return object.id();
    }
}

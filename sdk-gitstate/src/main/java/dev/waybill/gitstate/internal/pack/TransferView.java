package dev.waybill.gitstate.internal.pack;

import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.eclipse.jgit.attributes.AttributesNodeProvider;
import org.eclipse.jgit.errors.MissingObjectException;
import org.eclipse.jgit.lib.AbbreviatedObjectId;
import org.eclipse.jgit.lib.AnyObjectId;
import org.eclipse.jgit.lib.NullProgressMonitor;
import org.eclipse.jgit.lib.ObjectDatabase;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.ObjectIdRef;
import org.eclipse.jgit.lib.ObjectInserter;
import org.eclipse.jgit.lib.ObjectLoader;
import org.eclipse.jgit.lib.ObjectReader;
import org.eclipse.jgit.lib.Ref;
import org.eclipse.jgit.lib.RefDatabase;
import org.eclipse.jgit.lib.Repository;
import org.eclipse.jgit.lib.RepositoryBuilder;
import org.eclipse.jgit.lib.StoredConfig;
import org.eclipse.jgit.transport.FetchConnection;
import org.eclipse.jgit.util.FS;
import org.jspecify.annotations.Nullable;

/**
 * What JGit's transports see as the local repository for one transfer: chosen objects, no refs, and no history before
 * one commit. This keeps the cost of a fetch or a push to the size of what changed.
 *
 * <p>It has no directory, whose file system JGit would spend seconds measuring. Its configuration is empty, and hides
 * the user's and the system's, which could turn off TLS checks, add headers or run hooks.
 */
public final class TransferView extends Repository {
    /** The objects on show. */
    public interface Contents {
        /** {@code type} may be {@link ObjectReader#OBJ_ANY}. */
        @Nullable
        GitObject find(ObjectId id, int type);

        /** The commit that the other side is taken to have, and whose parents are not here. */
        @Nullable
        ObjectId boundary();
    }

    private final Contents contents;
    private final ObjectDatabase database = new Database();
    private final StoredConfig config = new StoredConfig() {
        @Override
        public void load() {}

        @Override
        public void save() {}
    };
    private @Nullable FetchedPack target;

    public TransferView(Contents contents) {
        super(new RepositoryBuilder().setFS(FS.DETECTED));
        this.contents = contents;
    }

    /** For a fetch that leaves out the files of {@code known}, or nothing if that is null. */
    public static TransferView knowing(@Nullable GitObject known) {
        return new TransferView(new OnlyCommit(known));
    }

    /** Fetches through a connection that was opened on this view. */
    public void fetch(FetchConnection connection, Collection<ObjectId> wanted, FetchedPack into) throws IOException {
        List<Ref> refs = wanted.stream()
                .<Ref>map(id -> new ObjectIdRef.Unpeeled(Ref.Storage.NETWORK, id.name(), id))
                .toList();
        target = into;
        connection.fetch(NullProgressMonitor.INSTANCE, refs, shallowCommits());
    }

    @Override
    public ObjectDatabase getObjectDatabase() {
        return database;
    }

    @Override
    public RefDatabase getRefDatabase() {
        return new NoRefs();
    }

    @Override
    public StoredConfig getConfig() {
        return config;
    }

    @Override
    public String getIdentifier() {
        return "waybill";
    }

    @Override
    public AttributesNodeProvider createAttributesNodeProvider() {
        throw new UnsupportedOperationException();
    }

    @Override
    public void create(boolean bare) {}

    @Override
    public void scanForRepoChanges() {}

    @Override
    public void notifyIndexChanged(boolean internal) {}

    private record OnlyCommit(@Nullable GitObject commit) implements Contents {
        @Override
        public @Nullable GitObject find(ObjectId id, int type) {
            return id.equals(boundary()) ? commit : null;
        }

        @Override
        public @Nullable ObjectId boundary() {
            return commit == null ? null : commit.id();
        }
    }

    private Set<ObjectId> shallowCommits() {
        ObjectId boundary = contents.boundary();
        return boundary == null ? Set.of() : Set.of(boundary);
    }

    private final class Database extends ObjectDatabase {
        @Override
        public ObjectInserter newInserter() {
            return new PackReceiver(this, Objects.requireNonNull(target));
        }

        @Override
        public ObjectReader newReader() {
            return new Reader();
        }

        @Override
        public Set<ObjectId> getShallowCommits() {
            return shallowCommits();
        }

        @Override
        public void setShallowCommits(Set<ObjectId> commits) {}

        @Override
        public long getApproximateObjectCount() {
            return -1;
        }

        @Override
        public void close() {}
    }

    private final class Reader extends ObjectReader {
        @Override
        public ObjectLoader open(AnyObjectId id, int type) throws MissingObjectException {
            GitObject object = contents.find(id.copy(), type);
            if (object == null) {
                throw new MissingObjectException(id.copy(), "unknown");
            }
            return new ObjectLoader.SmallObject(object.type(), object.bytes());
        }

        @Override
        public Set<ObjectId> getShallowCommits() {
            return shallowCommits();
        }

        @Override
        public ObjectReader newReader() {
            return this;
        }

        @Override
        public Collection<ObjectId> resolve(AbbreviatedObjectId id) {
            return List.of();
        }

        @Override
        public void close() {}
    }
}

package dev.waybill.gitstate.internal.git;

import dev.waybill.gitstate.internal.transport.IsolatedRepository;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.eclipse.jgit.errors.MissingObjectException;
import org.eclipse.jgit.lib.AbbreviatedObjectId;
import org.eclipse.jgit.lib.AnyObjectId;
import org.eclipse.jgit.lib.ObjectDatabase;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.ObjectInserter;
import org.eclipse.jgit.lib.ObjectLoader;
import org.eclipse.jgit.lib.ObjectReader;
import org.eclipse.jgit.lib.RefDatabase;
import org.eclipse.jgit.lib.Repository;
import org.jspecify.annotations.Nullable;

/**
 * What JGit's transports see as the local repository for one transfer: chosen objects, no refs, and no history before
 * one commit. This keeps the cost of a fetch or a push to the size of what changed.
 */
final class TransferView extends IsolatedRepository {
    /** The objects on show. */
    interface Contents {
        /** {@code type} may be {@link ObjectReader#OBJ_ANY}. */
        @Nullable
        GitObject find(ObjectId id, int type);

        /** The commit that the other side is taken to have, and whose parents are not here. */
        @Nullable
        ObjectId boundary();
    }

    private final Contents contents;
    private final Supplier<FetchedPack> target;
    private final ObjectDatabase database = new Database();

    /** {@code disk} gives the settings. What is fetched goes to {@code target}. */
    TransferView(Repository disk, Contents contents, Supplier<FetchedPack> target) {
        super(disk, disk.getConfig());
        this.contents = contents;
        this.target = target;
    }

    @Override
    public ObjectDatabase getObjectDatabase() {
        return database;
    }

    @Override
    public RefDatabase getRefDatabase() {
        return target.get().repository().getRefDatabase();
    }

    private Set<ObjectId> shallowCommits() {
        ObjectId boundary = contents.boundary();
        return boundary == null ? Set.of() : Set.of(boundary);
    }

    private final class Database extends ObjectDatabase {
        @Override
        public ObjectInserter newInserter() {
            return target.get().newInserter();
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

package dev.waybill.gitstate.internal.git;

import dev.waybill.core.internal.TempDirectory;
import dev.waybill.gitstate.internal.transport.IsolatedRepository;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.ObjectInserter;
import org.eclipse.jgit.lib.ObjectLoader;
import org.eclipse.jgit.lib.ObjectReader;
import org.eclipse.jgit.lib.Repository;
import org.eclipse.jgit.transport.PackParser;
import org.jspecify.annotations.Nullable;

/** A temporary repository on disk that receives one fetch, and so holds at most one pack. */
final class FetchedPack implements AutoCloseable {
    private final TempDirectory directory = TempDirectory.create("waybill-git-");
    private final Repository repository = IsolatedRepository.createIn(directory.path());
    private final ObjectReader reader = repository.newObjectReader();
    private @Nullable PackParser parser;
    private int[] hashes = {};

    Repository repository() {
        return repository;
    }

    /** What the fetch writes through, so that the pack's parser can later tell what came. */
    ObjectInserter newInserter() {
        ObjectInserter inserter = repository.newObjectInserter();
        return new ObjectInserter.Filter() {
            @Override
            protected ObjectInserter delegate() {
                return inserter;
            }

            @Override
            public PackParser newPackParser(InputStream in) throws IOException {
                parser = inserter.newPackParser(in);
                return parser;
            }
        };
    }

    /** Only after the fetch. Hashes of the ids answer nearly every miss, after which JGit would search the disk again. */
    boolean has(ObjectId id) {
        if (parser != null) {
            hashes = IntStream.range(0, parser.getObjectCount())
                    .mapToObj(parser::getObject)
                    .mapToInt(ObjectId::hashCode)
                    .sorted()
                    .toArray();
            parser = null;
        }
        try {
            return Arrays.binarySearch(hashes, id.hashCode()) >= 0 && reader.has(id);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    GitObject get(ObjectId id) {
        try {
            ObjectLoader loader = reader.open(id);
            return new GitObject(loader.getType(), loader.getCachedBytes(Integer.MAX_VALUE), id);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    long size(ObjectId id) {
        try {
            return reader.getObjectSize(id, ObjectReader.OBJ_ANY);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        reader.close();
        repository.close();
        directory.close();
    }
}

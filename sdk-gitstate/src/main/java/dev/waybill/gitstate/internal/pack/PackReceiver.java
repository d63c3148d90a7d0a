package dev.waybill.gitstate.internal.pack;

import java.io.IOException;
import java.io.InputStream;
import org.eclipse.jgit.lib.AnyObjectId;
import org.eclipse.jgit.lib.ObjectDatabase;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.ObjectInserter;
import org.eclipse.jgit.lib.ObjectReader;
import org.eclipse.jgit.lib.ProgressMonitor;
import org.eclipse.jgit.transport.PackLock;
import org.eclipse.jgit.transport.PackParser;
import org.eclipse.jgit.transport.PackedObjectInfo;
import org.jspecify.annotations.Nullable;

/** Takes the place of JGit's parser in a fetch, and hands the stream to a {@link FetchedPack}. */
final class PackReceiver extends ObjectInserter {
    private final ObjectDatabase database;
    private final FetchedPack into;

    PackReceiver(ObjectDatabase database, FetchedPack into) {
        this.database = database;
        this.into = into;
    }

    @Override
    public PackParser newPackParser(InputStream in) {
        return new Parser(in);
    }

    @Override
    public ObjectReader newReader() {
        return database.newReader();
    }

    @Override
    public ObjectId insert(int type, long length, InputStream in) {
        throw new UnsupportedOperationException();
    }

    @Override
    public void flush() {}

    @Override
    public void close() {}

    private final class Parser extends PackParser {
        private final InputStream stream;

        Parser(InputStream stream) {
            super(database, stream);
            this.stream = stream;
        }

        @Override
        public @Nullable PackLock parse(ProgressMonitor receiving, ProgressMonitor resolving) throws IOException {
            into.receive(stream);
            return null;
        }

        // Only the parse that was replaced calls the rest.

        @Override
        protected void onStoreStream(byte[] raw, int at, int length) {}

        @Override
        protected void onObjectHeader(Source source, byte[] raw, int at, int length) {}

        @Override
        protected void onObjectData(Source source, byte[] raw, int at, int length) {}

        @Override
        protected void onInflatedObjectData(PackedObjectInfo object, int type, byte[] data) {}

        @Override
        protected void onPackHeader(long count) {}

        @Override
        protected void onPackFooter(byte[] hash) {}

        @Override
        protected void onEndThinPack() {}

        @Override
        protected void onBeginWholeObject(long at, int type, long size) {}

        @Override
        protected void onEndWholeObject(PackedObjectInfo object) {}

        @Override
        protected void onBeginOfsDelta(long at, long base, long size) {}

        @Override
        protected void onBeginRefDelta(long at, AnyObjectId base, long size) {}

        @Override
        protected boolean onAppendBase(int type, byte[] data, PackedObjectInfo object) {
            throw new UnsupportedOperationException();
        }

        @Override
        protected ObjectTypeAndSize seekDatabase(PackedObjectInfo object, ObjectTypeAndSize info) {
            throw new UnsupportedOperationException();
        }

        @Override
        protected ObjectTypeAndSize seekDatabase(UnresolvedDelta delta, ObjectTypeAndSize info) {
            throw new UnsupportedOperationException();
        }

        @Override
        protected int readDatabase(byte[] into, int at, int count) {
            throw new UnsupportedOperationException();
        }

        @Override
        protected boolean checkCRC(int crc) {
            throw new UnsupportedOperationException();
        }
    }
}

package dev.waybill.kubernetes;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Timeout;

/**
 * Keeps one variant of a family of CRDs installed until closed. CRDs are cluster-wide and the build's JVMs share the
 * cluster, so tests of one variant run together, and a test of another waits for them. A file names the variant.
 */
final class InstalledCrds implements AutoCloseable {
    /**
     * For a method that takes its turn itself, so that its timeout includes the wait for the longest test of another
     * JVM. A field's initialiser has no timeout.
     */
    @Retention(RetentionPolicy.RUNTIME)
    @Timeout(value = 15, unit = TimeUnit.MINUTES)
    @interface WaitsItsTurn {}

    /** The byte that every user locks, shared. */
    private static final long USE = 0;
    /** The byte that a newcomer locks, so that none overtakes a test that waits to swap the CRDs. */
    private static final long QUEUE = 1;
    /** Before that, the file may speak of an earlier cluster. */
    private static final Set<String> INSTALLED_BY_THIS_JVM = ConcurrentHashMap.newKeySet();

    private final FileChannel file;

    InstalledCrds(String family, Path variant, Runnable install) {
        try {
            file = FileChannel.open(Path.of("target", family + "-crds.lock"), CREATE, READ, WRITE);
            try {
                takeTurn(family, variant.toString(), install);
            } catch (IOException | RuntimeException | AssertionError e) {
                file.close();
                throw e;
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void takeTurn(String family, String variant, Runnable install) throws IOException {
        FileLock queue = file.lock(QUEUE, 1, false);
        String installed = new String(Channels.newInputStream(file).readAllBytes(), UTF_8);
        if (INSTALLED_BY_THIS_JVM.add(family) || !installed.equals(variant)) {
            FileLock alone = file.lock(USE, 1, false);
            file.truncate(0);
            install.run();
            file.write(ByteBuffer.wrap(variant.getBytes(UTF_8)));
            alone.release();
        }
        file.lock(USE, 1, true);
        queue.release();
    }

    @Override
    public void close() {
        try {
            file.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}

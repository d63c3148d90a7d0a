package dev.waybill.gitstate.internal.transport;

import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;

/**
 * A reply's body, which fails if it is cut short, and whose reader obeys interruption. The JDK's stream ends quietly
 * before its stated length, and cannot be closed under a waiting reader, so a read that would wait is made on a helper
 * thread that can be left behind. That thread ends at the socket's timeout.
 */
final class HttpBody extends InputStream {
    private final InputStream in;
    private final Runnable disconnect;
    private final byte[] buffer = new byte[32 * 1024];
    private long missing;
    private int position;
    private int limit;
    private @Nullable ExecutorService helper;
    private boolean ended;
    private boolean broken;
    private boolean closed;

    /** {@code length} is negative if the reply states none. */
    HttpBody(InputStream in, long length, Runnable disconnect) {
        this.in = in;
        this.missing = length;
        this.disconnect = disconnect;
    }

    /** Waits for another byte, or for the end. */
    boolean hasMore() throws IOException {
        if (broken) {
            throw HttpCall.cut();
        }
        if (position == limit && !ended) {
            broken = true;
            int count = fill();
            if (count < 0 && missing > 0) {
                throw HttpCall.cut();
            }
            broken = false;
            position = 0;
            limit = Math.max(count, 0);
            missing -= limit;
            ended = count < 0 || missing == 0;
        }
        return position < limit;
    }

    @Override
    public int read() throws IOException {
        return hasMore() ? buffer[position++] & 0xff : -1;
    }

    @Override
    public int read(byte[] bytes, int offset, int length) throws IOException {
        if (length == 0 || !hasMore()) {
            return length == 0 ? 0 : -1;
        }
        int count = Math.min(length, limit - position);
        System.arraycopy(buffer, position, bytes, offset, count);
        position += count;
        return count;
    }

    private int fill() throws IOException {
        try {
            if (Thread.interrupted()) {
                throw new InterruptedException();
            }
            return in.available() > 0
                    ? in.read(buffer)
                    : helper().submit(() -> in.read(buffer)).get();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("Interrupted");
        } catch (ExecutionException e) {
            throw HttpCall.unrepeatable(e.getCause() instanceof IOException cause ? cause : new IOException(e));
        } catch (IOException e) {
            throw HttpCall.unrepeatable(e);
        }
    }

    private ExecutorService helper() {
        if (helper == null) {
            helper = Executors.newSingleThreadExecutor(task -> {
                Thread thread = new Thread(task, "waybill-git-read");
                thread.setDaemon(true);
                return thread;
            });
        }
        return helper;
    }

    /** Git's data ends before the last HTTP chunk, which must be read for the connection to be reused. */
    @Override
    public void close() {
        if (closed) {
            return;
        }
        closed = true;
        try {
            position = limit;
            hasMore();
            in.close();
        } catch (IOException e) {
            helper().execute(disconnect);
        }
        if (helper != null) {
            helper.shutdown();
        }
    }
}

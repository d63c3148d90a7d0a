package dev.waybill.tfe.internal.transport;

import java.io.IOException;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.Collections;
import java.util.Map;
import java.util.WeakHashMap;
import okhttp3.Connection;
import okhttp3.Protocol;

/**
 * Notices, before anything is sent on it, that the other end has closed a pooled connection. OkHttp looks only after
 * ten idle seconds, and only for a write, while proxies close sooner. Thread-safe.
 */
final class IdleConnections {
    /** Looking takes a millisecond, which a busy connection is spared. */
    private static final Duration BUSY = Duration.ofMillis(100);

    private final Map<Connection, Long> lastUsed = Collections.synchronizedMap(new WeakHashMap<>());

    void noteUse(Connection connection) {
        lastUsed.put(connection, System.nanoTime());
    }

    void requireOpen(Connection connection) throws Closed {
        Long used = lastUsed.get(connection);
        // An HTTP/2 connection has a thread that reads it, and so sees the end for itself.
        if (used == null || connection.protocol() != Protocol.HTTP_1_1 || System.nanoTime() - used < BUSY.toNanos()) {
            return;
        }
        if (!isSilent(connection.socket())) {
            throw new Closed();
        }
    }

    /** With no request under way, whatever can be read is a farewell. */
    private static boolean isSilent(Socket socket) {
        try {
            int timeout = socket.getSoTimeout();
            socket.setSoTimeout(1);
            try {
                socket.getInputStream().read();
                return false;
            } catch (SocketTimeoutException silence) {
                socket.setSoTimeout(timeout);
                return true;
            }
        } catch (IOException broken) {
            return false;
        }
    }

    /** The connection was found closed, and nothing was sent. */
    static final class Closed extends IOException {
        private static final long serialVersionUID = 1L;

        Closed() {
            super("the idle connection had been closed");
        }
    }
}

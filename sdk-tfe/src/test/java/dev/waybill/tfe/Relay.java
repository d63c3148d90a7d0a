package dev.waybill.tfe;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** A proxy on loopback that can drop the connections which it holds, openly or in silence. */
@SuppressWarnings("FutureReturnValueIgnored") // Each task ends by the failure of a socket that was closed.
final class Relay implements AutoCloseable {
    private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final List<Socket> clients = new CopyOnWriteArrayList<>();
    private final Set<Socket> forgotten = ConcurrentHashMap.newKeySet();

    Relay(URI server) throws IOException {
        threads.submit(() -> {
            while (true) {
                Socket client = listener.accept();
                Socket upstream = new Socket(server.getHost(), server.getPort());
                clients.add(client);
                threads.submit(() -> copy(client, upstream));
                threads.submit(() -> copy(upstream, client));
            }
        });
    }

    URI address() {
        return URI.create("http://127.0.0.1:" + listener.getLocalPort());
    }

    /** As a proxy does at its idle timeout. */
    void closeConnections() throws IOException {
        for (Socket client : clients) {
            client.close();
        }
    }

    /** As a firewall does: the client learns of it only by sending. */
    void forgetConnections() {
        forgotten.addAll(clients);
    }

    @Override
    public void close() throws IOException {
        listener.close();
        closeConnections();
        threads.shutdownNow();
    }

    private Void copy(Socket from, Socket to) throws IOException {
        try (from;
                to) {
            to.setTcpNoDelay(true);
            byte[] buffer = new byte[16384];
            for (int n; (n = from.getInputStream().read(buffer)) > 0 && !forgotten.contains(from); ) {
                to.getOutputStream().write(buffer, 0, n);
            }
        }
        return null;
    }
}

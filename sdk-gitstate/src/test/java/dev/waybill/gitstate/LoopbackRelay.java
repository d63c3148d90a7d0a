package dev.waybill.gitstate;

import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import javax.net.ServerSocketFactory;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;

/** Passes connections on to a test server, so that they can be counted, dropped, or given TLS. */
final class LoopbackRelay implements AutoCloseable {
    private final ServerSocket listener;
    private final URI target;
    private final List<Socket> accepted = new CopyOnWriteArrayList<>();
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final CompletableFuture<Void> firstLoss = new CompletableFuture<>();
    private volatile boolean silent;

    LoopbackRelay(String targetUrl, ServerSocketFactory sockets) throws IOException {
        target = URI.create(targetUrl);
        listener = sockets.createServerSocket(0, 50, InetAddress.getLoopbackAddress());
        threads.execute(this::accept);
    }

    /** The target's URL by way of the relay, given what precedes the port, such as {@code https://127.0.0.1}. */
    String url(String schemeAndHost) {
        return schemeAndHost + ":" + port() + target.getPath();
    }

    int port() {
        return listener.getLocalPort();
    }

    int connections() {
        return accepted.size();
    }

    /** Swallows everything from now on, as a firewall that has forgotten a connection does. Completes at the first loss. */
    CompletableFuture<Void> goSilent() {
        silent = true;
        return firstLoss;
    }

    void dropConnections() throws IOException {
        for (Socket socket : accepted) {
            socket.close();
        }
    }

    @Override
    public void close() throws IOException {
        listener.close();
        dropConnections();
        threads.shutdown();
    }

    private void accept() {
        try {
            while (true) {
                Socket client = listener.accept();
                accepted.add(client);
                Socket server = new Socket(InetAddress.getLoopbackAddress(), target.getPort());
                threads.execute(() -> copy(client, server));
                threads.execute(() -> copy(server, client));
            }
        } catch (IOException e) {
            // The relay was closed.
        }
    }

    private void copy(Socket from, Socket to) {
        try (from;
                to) {
            to.setTcpNoDelay(true);
            byte[] buffer = new byte[16_384];
            for (int count; (count = from.getInputStream().read(buffer)) >= 0; ) {
                if (silent) {
                    firstLoss.complete(null);
                } else {
                    to.getOutputStream().write(buffer, 0, count);
                }
            }
        } catch (IOException e) {
            // Either end may hang up at any time.
        }
    }

    /** A new self-signed certificate for 127.0.0.1, and the means to serve with it. */
    record Identity(String pem, SSLContext context) {
        static Identity generate(Path directory) throws Exception {
            Path file = directory.resolve("identity.p12");
            char[] password = "unimportant".toCharArray();
            JavaTools.run(
                    "keytool",
                    "-genkeypair",
                    "-alias",
                    "server",
                    "-keyalg",
                    "EC",
                    "-dname",
                    "CN=test",
                    "-ext",
                    "san=ip:127.0.0.1",
                    "-keystore",
                    file.toString(),
                    "-storepass",
                    new String(password));
            KeyStore store = KeyStore.getInstance("PKCS12");
            try (InputStream in = Files.newInputStream(file)) {
                store.load(in, password);
            }
            KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
            keys.init(store, password);
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(keys.getKeyManagers(), null, null);
            String encoded = Base64.getMimeEncoder()
                    .encodeToString(store.getCertificate("server").getEncoded());
            return new Identity("-----BEGIN CERTIFICATE-----\n" + encoded + "\n-----END CERTIFICATE-----\n", context);
        }
    }
}

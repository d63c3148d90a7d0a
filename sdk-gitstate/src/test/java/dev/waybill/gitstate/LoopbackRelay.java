package dev.waybill.gitstate;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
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
    private final AtomicInteger repliesToFault = new AtomicInteger();
    private final AtomicLong downloaded = new AtomicLong();
    private volatile boolean silent;
    private volatile boolean silentAfterAPush;
    private volatile Fault fault;

    /** A reply is replaced by one with this status, if it is not 0. Otherwise it ends after so many bytes, or
     * stalls: at once, or so many bytes after its last header. */
    record Fault(int status, int bytes, boolean stalls) {}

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

    long bytesDownloaded() {
        return downloaded.get();
    }

    /** Swallows everything from now on, as a firewall that has forgotten a connection does. Completes at the first loss. */
    CompletableFuture<Void> goSilent() {
        silent = true;
        return firstLoss;
    }

    /** Goes silent at the reply to a push, which the server has therefore been sent whole. */
    CompletableFuture<Void> goSilentAfterAPush() {
        silentAfterAPush = true;
        return firstLoss;
    }

    /** Spoils one reply, counting from 1. */
    void spoil(int reply, Fault fault) {
        this.fault = fault;
        repliesToFault.set(reply);
    }

    /** Whether that reply has come. If not, it is spared. */
    boolean hasSpoiled() {
        return repliesToFault.getAndSet(0) <= 0;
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
            int left = -1;
            for (int count; (count = from.getInputStream().read(buffer)) >= 0; ) {
                downloaded.addAndGet(from.getPort() == target.getPort() ? count : 0);
                if (new String(buffer, 0, Math.min(count, 8), UTF_8).equals("HTTP/1.1")) {
                    left = repliesToFault.decrementAndGet() == 0 ? fault.bytes() : -1;
                    if (left > 0 && fault.stalls()) {
                        left += new String(buffer, 0, count, UTF_8).indexOf("\r\n\r\n");
                    }
                }
                if (silentAfterAPush
                        && new String(buffer, 0, count, UTF_8).contains("x-git-receive-pack-result\r\n")
                        && to.getLocalPort() == port()) {
                    silent = true;
                }
                if (silent) {
                    firstLoss.complete(null);
                } else if (left >= 0 && left < count) {
                    String refusal =
                            "HTTP/1.1 " + fault.status() + " No\r\nContent-Length: 0\r\nConnection: close\r\n\r\n";
                    to.getOutputStream()
                            .write(fault.status() == 0 ? Arrays.copyOf(buffer, left) : refusal.getBytes(UTF_8));
                    if (fault.stalls()) {
                        from.getInputStream().transferTo(OutputStream.nullOutputStream());
                    }
                    return;
                } else {
                    to.getOutputStream().write(buffer, 0, count);
                    left -= left < 0 ? 0 : count;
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

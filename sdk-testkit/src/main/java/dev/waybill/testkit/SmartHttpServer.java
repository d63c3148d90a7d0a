package dev.waybill.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.waybill.core.WaybillException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.zip.GZIPInputStream;
import org.eclipse.jgit.errors.UnpackException;
import org.eclipse.jgit.lib.Repository;
import org.eclipse.jgit.transport.PacketLineOut;
import org.eclipse.jgit.transport.PreReceiveHook;
import org.eclipse.jgit.transport.ReceiveCommand;
import org.eclipse.jgit.transport.ReceivePack;
import org.eclipse.jgit.transport.RefAdvertiser.PacketLineOutRefAdvertiser;
import org.eclipse.jgit.transport.ServiceMayNotContinueException;
import org.eclipse.jgit.transport.UploadPack;
import org.eclipse.jgit.transport.UploadPackInternalServerErrorException;
import org.jspecify.annotations.Nullable;

/** Serves one repository by Git's smart HTTP protocol, on the loopback interface. */
final class SmartHttpServer implements AutoCloseable {
    private static final String PATH = "/state.git";
    private static final String UPLOAD = "git-upload-pack";
    private static final String RECEIVE = "git-receive-pack";

    private final Repository repository;
    private final GitFaults faults;
    private final HttpServer server;
    private final ExecutorService threads = Executors.newCachedThreadPool(task -> {
        Thread thread = new Thread(task, "waybill-git-remote");
        thread.setDaemon(true);
        return thread;
    });
    private final AtomicInteger requests = new AtomicInteger();
    private final AtomicInteger pushes = new AtomicInteger();
    private volatile @Nullable String authorization;

    private SmartHttpServer(Repository repository, GitFaults faults, HttpServer server) {
        this.repository = repository;
        this.faults = faults;
        this.server = server;
    }

    static SmartHttpServer start(Repository repository, GitFaults faults) {
        // The JDK's server has no other switch for this, and without it each reply waits 40 ms for a delayed ACK.
        System.getProperties().putIfAbsent("sun.net.httpserver.nodelay", "true");
        try {
            HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 256);
            SmartHttpServer started = new SmartHttpServer(repository, faults, server);
            server.createContext("/", started::handle);
            server.setExecutor(started.threads);
            server.start();
            return started;
        } catch (IOException e) {
            throw new WaybillException("Cannot start the Git remote's HTTP server: " + e.getMessage(), e);
        }
    }

    String url() {
        String host = server.getAddress().getAddress().getHostAddress();
        return "http://" + (host.contains(":") ? "[" + host + "]" : host) + ":"
                + server.getAddress().getPort() + PATH;
    }

    void requireCredentials(String username, String password) {
        authorization = "Basic " + Base64.getEncoder().encodeToString((username + ":" + password).getBytes(UTF_8));
    }

    int requestCount() {
        return requests.get();
    }

    int pushCount() {
        return pushes.get();
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
        try {
            threads.awaitTermination(30, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void handle(HttpExchange exchange) throws IOException {
        try (exchange) {
            requests.incrementAndGet();
            InputStream body = body(exchange);
            int status = faults.nextStatus();
            String required = authorization;
            if (status != 200) {
                exchange.sendResponseHeaders(status, -1);
            } else if (required != null
                    && !required.equals(exchange.getRequestHeaders().getFirst("Authorization"))) {
                exchange.getResponseHeaders().set("WWW-Authenticate", "Basic realm=\"git\"");
                exchange.sendResponseHeaders(401, -1);
            } else {
                route(exchange, body);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void route(HttpExchange exchange, InputStream body) throws IOException, InterruptedException {
        ByteArrayOutputStream reply = new ByteArrayOutputStream();
        PacketLineOut packets = new PacketLineOut(reply);
        switch (exchange.getRequestMethod() + " " + exchange.getRequestURI()) {
            case "GET " + PATH + "/info/refs?service=" + UPLOAD -> {
                try (UploadPack upload = uploadPack(exchange)) {
                    upload.sendAdvertisedRefs(new PacketLineOutRefAdvertiser(packets), UPLOAD);
                }
                send(exchange, UPLOAD + "-advertisement", reply);
            }
            case "POST " + PATH + "/" + UPLOAD -> {
                try (UploadPack upload = uploadPack(exchange)) {
                    upload.upload(body, reply, null);
                } catch (UploadPackInternalServerErrorException | ServiceMayNotContinueException e) {
                    // The reply already holds the refusal, in the form that clients expect.
                }
                send(exchange, UPLOAD + "-result", reply);
            }
            case "GET " + PATH + "/info/refs?service=" + RECEIVE -> {
                packets.writeString("# service=" + RECEIVE + "\n");
                packets.end();
                ReceivePack receive = new ReceivePack(repository);
                try {
                    receive.sendAdvertisedRefs(new PacketLineOutRefAdvertiser(packets));
                } finally {
                    receive.getRevWalk().close();
                }
                send(exchange, RECEIVE + "-advertisement", reply);
            }
            case "POST " + PATH + "/" + RECEIVE -> {
                pushes.incrementAndGet();
                faults.nextPush().handle(new ArrivedPush(exchange, body));
            }
            default -> exchange.sendResponseHeaders(404, -1);
        }
    }

    private UploadPack uploadPack(HttpExchange exchange) {
        UploadPack upload = new UploadPack(repository);
        upload.setBiDirectionalPipe(false);
        upload.setExtraParameters(exchange.getRequestHeaders().getOrDefault("Git-Protocol", List.of()));
        return upload;
    }

    private static InputStream body(HttpExchange exchange) throws IOException {
        InputStream body = new ByteArrayInputStream(exchange.getRequestBody().readAllBytes());
        return "gzip".equals(exchange.getRequestHeaders().getFirst("Content-Encoding"))
                ? new GZIPInputStream(body)
                : body;
    }

    private static void send(HttpExchange exchange, String type, ByteArrayOutputStream reply) throws IOException {
        exchange.getResponseHeaders().set("Content-Type", "application/x-" + type);
        exchange.sendResponseHeaders(200, reply.size() == 0 ? -1 : reply.size());
        reply.writeTo(exchange.getResponseBody());
    }

    /** Closing an exchange that has sent no reply closes its connection, which is how a push is cut. */
    private final class ArrivedPush implements GitFaults.Push {
        private final HttpExchange exchange;
        private final InputStream body;

        ArrivedPush(HttpExchange exchange, InputStream body) {
            this.exchange = exchange;
            this.body = body;
        }

        @Override
        public void accept() throws IOException {
            send(exchange, RECEIVE + "-result", receive(PreReceiveHook.NULL));
        }

        @Override
        public void acceptSilently() throws IOException {
            receive(PreReceiveHook.NULL);
            exchange.close();
        }

        @Override
        public void reject(String reason) throws IOException {
            send(exchange, RECEIVE + "-result", receive((receive, commands) -> {
                receive.sendMessage(reason);
                commands.forEach(command ->
                        command.setResult(ReceiveCommand.Result.REJECTED_OTHER_REASON, "pre-receive hook declined"));
            }));
        }

        @Override
        public void discard() {
            exchange.close();
        }

        private ByteArrayOutputStream receive(PreReceiveHook hook) throws IOException {
            ByteArrayOutputStream reply = new ByteArrayOutputStream();
            ReceivePack receive = new ReceivePack(repository);
            receive.setBiDirectionalPipe(false);
            receive.setPreReceiveHook(hook);
            try {
                receive.receive(body, reply, null);
            } catch (UnpackException e) {
                // The reply already holds the status report that says so.
            }
            return reply;
        }
    }
}

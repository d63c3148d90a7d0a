package dev.waybill.testkit.internal.git;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.core.WaybillException;
import dev.waybill.testkit.internal.http.LoopbackServer;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Base64;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.zip.GZIPInputStream;
import org.apache.hc.core5.http.ClassicHttpRequest;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.ContentType;
import org.apache.hc.core5.http.io.support.ClassicResponseBuilder;
import org.apache.hc.core5.http.message.BasicClassicHttpResponse;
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
public final class SmartHttpServer implements AutoCloseable {
    private static final String PATH = "/state.git";
    private static final String UPLOAD = "git-upload-pack";
    private static final String RECEIVE = "git-receive-pack";

    private final Repository repository;
    private final PendingFaults faults;
    private final LoopbackServer server;
    private final GiteaApi api;
    private final ExecutorService threads = Executors.newCachedThreadPool(task -> {
        Thread thread = new Thread(task, "waybill-git-remote");
        thread.setDaemon(true);
        return thread;
    });
    private final AtomicInteger requests = new AtomicInteger();
    private final AtomicInteger pushes = new AtomicInteger();
    private volatile @Nullable String authorization;

    /** Starts listening. */
    public SmartHttpServer(Repository repository, PendingFaults faults, PullRequestBook pulls) {
        this.repository = repository;
        this.faults = faults;
        try {
            server = new LoopbackServer(0, null);
        } catch (IOException e) {
            throw new WaybillException("Cannot start the Git remote's HTTP server: " + e.getMessage(), e);
        }
        api = new GiteaApi(pulls, server.address() + GiteaApi.OWNER + "/state/pulls/");
        server.start(threads, this::handle);
    }

    public String url() {
        return server.address() + PATH;
    }

    public String giteaUrl() {
        return server.address() + GiteaApi.OWNER + PATH;
    }

    public void requireCredentials(String username, String password) {
        authorization = "Basic " + Base64.getEncoder().encodeToString((username + ":" + password).getBytes(UTF_8));
    }

    public int requestCount() {
        return requests.get();
    }

    public int pushCount() {
        return pushes.get();
    }

    @Override
    public void close() {
        server.close();
        threads.shutdownNow();
        try {
            threads.awaitTermination(30, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private ClassicHttpResponse handle(ClassicHttpRequest request) throws IOException {
        requests.incrementAndGet();
        InputStream body = body(request);
        try {
            int status = Objects.requireNonNullElse(faults.requests.poll(), () -> 200)
                    .status();
            String required = authorization;
            if (status != 200) {
                return new BasicClassicHttpResponse(status);
            }
            if (required != null && !required.equals(LoopbackServer.header(request, "Authorization"))) {
                return ClassicResponseBuilder.create(401)
                        .setHeader("WWW-Authenticate", "Basic realm=\"git\"")
                        .build();
            }
            return route(request, body);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IOException("The server is closing", e);
        }
    }

    private ClassicHttpResponse route(ClassicHttpRequest request, InputStream body)
            throws IOException, InterruptedException {
        String path = request.getPath();
        if (path.startsWith(GiteaApi.PULLS)) {
            return api.handle(
                    request.getMethod(),
                    path.substring(GiteaApi.PULLS.length()),
                    new String(body.readAllBytes(), UTF_8));
        }
        ByteArrayOutputStream reply = new ByteArrayOutputStream();
        PacketLineOut packets = new PacketLineOut(reply);
        switch (request.getMethod() + " " + path.replaceFirst("^" + GiteaApi.OWNER, "")) {
            case "GET " + PATH + "/info/refs?service=" + UPLOAD -> {
                try (UploadPack upload = uploadPack(request)) {
                    upload.sendAdvertisedRefs(new PacketLineOutRefAdvertiser(packets), UPLOAD);
                }
                return ok(UPLOAD + "-advertisement", reply.toByteArray());
            }
            case "POST " + PATH + "/" + UPLOAD -> {
                try (UploadPack upload = uploadPack(request)) {
                    upload.upload(body, reply, null);
                } catch (UploadPackInternalServerErrorException | ServiceMayNotContinueException e) {
                    // The reply already holds the refusal, in the form that clients expect.
                }
                return ok(UPLOAD + "-result", reply.toByteArray());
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
                return ok(RECEIVE + "-advertisement", reply.toByteArray());
            }
            case "POST " + PATH + "/" + RECEIVE -> {
                pushes.incrementAndGet();
                return ok(
                        RECEIVE + "-result",
                        Objects.requireNonNullElse(faults.pushes.poll(), PendingFaults.Push::accept)
                                .handle(new ArrivedPush(body)));
            }
            default -> {
                return new BasicClassicHttpResponse(404);
            }
        }
    }

    private UploadPack uploadPack(ClassicHttpRequest request) {
        UploadPack upload = new UploadPack(repository);
        upload.setBiDirectionalPipe(false);
        upload.setExtraParameters(List.of(LoopbackServer.header(request, "Git-Protocol")));
        return upload;
    }

    private static InputStream body(ClassicHttpRequest request) throws IOException {
        InputStream body = new ByteArrayInputStream(LoopbackServer.body(request, Integer.MAX_VALUE));
        return LoopbackServer.header(request, "Content-Encoding").equals("gzip") ? new GZIPInputStream(body) : body;
    }

    private static ClassicHttpResponse ok(String type, byte[] body) {
        return ClassicResponseBuilder.create(200)
                .setEntity(body, ContentType.create("application/x-" + type))
                .build();
    }

    private final class ArrivedPush implements PendingFaults.Push {
        private final InputStream body;

        ArrivedPush(InputStream body) {
            this.body = body;
        }

        @Override
        public byte[] accept() throws IOException {
            return receive(PreReceiveHook.NULL);
        }

        @Override
        public byte[] reject(String reason) throws IOException {
            return receive((receive, commands) -> {
                receive.sendMessage(reason);
                commands.forEach(command ->
                        command.setResult(ReceiveCommand.Result.REJECTED_OTHER_REASON, "pre-receive hook declined"));
            });
        }

        private byte[] receive(PreReceiveHook hook) throws IOException {
            ByteArrayOutputStream reply = new ByteArrayOutputStream();
            ReceivePack receive = new ReceivePack(repository);
            receive.setBiDirectionalPipe(false);
            receive.setPreReceiveHook(hook);
            try {
                receive.receive(body, reply, null);
            } catch (UnpackException e) {
                // The reply already holds the status report that says so.
            }
            return reply.toByteArray();
        }
    }
}

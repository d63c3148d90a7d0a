package dev.waybill.examples.bench.git;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;

/** Serves a directory of repositories on the loopback interface by running the real {@code git}, as Git hosts do. */
final class GitServer implements AutoCloseable {
    private static final String BUSY = "busy";
    private static final String SENT = "sent";
    private static final Pattern REQUEST =
            Pattern.compile("/([\\w-]+\\.git)/(info/refs\\?service=)?git-(upload-pack|receive-pack)");

    private final Path root;
    private final AtomicLong busyNanos = new AtomicLong();
    private final AtomicLong sentBytes = new AtomicLong();
    private final HttpServer server;
    private final ExecutorService threads = Executors.newCachedThreadPool();

    GitServer(Path root) throws IOException {
        // Without this each reply waits 40 ms for a delayed ACK, which would hide the difference between clients.
        System.setProperty("sun.net.httpserver.nodelay", "true");
        this.root = root;
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", this::handle);
        server.createContext("/" + BUSY, exchange -> report(busyNanos, exchange));
        server.createContext("/" + SENT, exchange -> report(sentBytes, exchange));
        server.setExecutor(threads);
        server.start();
    }

    /** Ends in a slash. */
    String url() {
        return "http://localhost:" + server.getAddress().getPort() + "/";
    }

    /** For how many milliseconds in all the server at this URL has been running {@code git}. */
    static double busyMillis(String url) {
        return count(url + BUSY) / 1e6;
    }

    /** How many bytes in all its {@code git} has sent. */
    static long sentBytes(String url) {
        return count(url + SENT);
    }

    private static long count(String url) {
        try (InputStream reply = URI.create(url).toURL().openStream()) {
            return Long.parseLong(new String(reply.readAllBytes(), UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void report(AtomicLong count, HttpExchange exchange) throws IOException {
        try (exchange) {
            exchange.sendResponseHeaders(200, 0);
            exchange.getResponseBody().write(count.toString().getBytes(UTF_8));
        }
    }

    private void handle(HttpExchange exchange) throws IOException {
        try (exchange) {
            Matcher request = REQUEST.matcher(exchange.getRequestURI().toString());
            if (!request.matches()) {
                exchange.sendResponseHeaders(404, -1);
                return;
            }
            String service = request.group(3);
            boolean advertise = request.group(2) != null;
            String protocol =
                    Objects.requireNonNullElse(exchange.getRequestHeaders().getFirst("Git-Protocol"), "");
            // Hosts collect garbage on a schedule of their own, not during a push.
            ProcessBuilder git = Commands.gitProcess(root, "-c", "receive.autogc=false", service, "--stateless-rpc")
                    .redirectError(ProcessBuilder.Redirect.INHERIT);
            git.command(Stream.of(
                            git.command(),
                            advertise ? List.of("--advertise-refs") : List.<String>of(),
                            List.of(request.group(1)))
                    .flatMap(List::stream)
                    .toList());
            git.environment().put("GIT_PROTOCOL", protocol);
            long start = System.nanoTime();
            Process process = git.start();
            boolean zipped = "gzip".equals(exchange.getRequestHeaders().getFirst("Content-Encoding"));
            try (OutputStream input = process.getOutputStream()) {
                (zipped ? new GZIPInputStream(exchange.getRequestBody()) : exchange.getRequestBody()).transferTo(input);
            }
            exchange.getResponseHeaders()
                    .set("Content-Type", "application/x-git-" + service + (advertise ? "-advertisement" : "-result"));
            exchange.sendResponseHeaders(200, 0);
            if (advertise) {
                String banner = "# service=git-" + service + "\n";
                exchange.getResponseBody()
                        .write(String.format("%04x%s0000", banner.length() + 4, banner)
                                .getBytes(UTF_8));
            }
            try (InputStream output = process.getInputStream()) {
                sentBytes.addAndGet(output.transferTo(exchange.getResponseBody()));
            }
            busyNanos.addAndGet(System.nanoTime() - start);
        }
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
    }
}

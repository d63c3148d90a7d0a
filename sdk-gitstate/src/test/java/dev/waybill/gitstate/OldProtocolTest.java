package dev.waybill.gitstate;

import static dev.waybill.gitstate.GitCli.git;
import static dev.waybill.gitstate.Samples.DEFAULTS;
import static dev.waybill.gitstate.Samples.work;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.waybill.core.Source;
import dev.waybill.testing.Needs;
import dev.waybill.testkit.GitRemote;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The real {@code git} in protocol version 0, which serves no file by id, with large files that are deltas. */
class OldProtocolTest {
    private static final String LARGE = "text: |\n" + "  padding\n".repeat(110_000);

    private final List<String> requests = new CopyOnWriteArrayList<>();

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aFileThatWasLeftOutIsNeitherLostNorMisread(boolean filtersBySize, @TempDir Path checkout) throws IOException {
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        String url = "http://127.0.0.1:" + server.getAddress().getPort() + "/state.git";
        try (GitRemote remote = GitRemote.create();
                GitStateStore first = GitStateStore.builder(url).build();
                GitStateStore second = GitStateStore.builder(url).build()) {
            Path repository = remote.directory();
            git(repository, "config", "uploadpack.allowFilter", "true");
            git(repository, "config", "uploadpackfilter.blob:limit.allow", String.valueOf(filtersBySize));
            server.createContext("/", exchange -> serve(exchange, repository));
            server.start();

            remote.commit("Assets", Samples.files("assets/1", LARGE + "1", "joined/cut", LARGE.substring(100_000)));
            String oldest = remote.head().orElseThrow();
            Samples.dispatcher(first).deliver(work("large", "joined", "a.yaml", LARGE));
            git(repository, "repack", "-adf");
            Samples.dispatcher(second).deliver(work("second", "joined", "a.yaml", "second: true\n"));
            Samples.dispatcher(first).deliver(work("third", "joined", "a.yaml", "third: true\n"));
            String joined = remote.files().text("joined/aggregated.yaml");
            assertThat(joined.contains(LARGE) && joined.contains("second: true") && joined.contains("third: true"))
                    .isTrue();
            assertThat(second.drift()).isEmpty();

            remote.delete("By hand", "joined/aggregated.yaml");
            assertThat(second.repair(DEFAULTS).remaining()).isEmpty();
            assertThat(first.placements()).hasSize(3);
            assertThat(first.contains(remote.head().orElseThrow(), oldest)).isTrue();
            assertThat(requests.stream().anyMatch(request -> request.contains("filter tree:0")))
                    .as("history is filtered, even where the filter by size is banned")
                    .isTrue();
            git(repository, "repack", "-adf");
            GitSource.builder(url).branch("main").directory("joined").build().checkOut(Source.Target.of(checkout));

            assertThat(Files.readString(checkout.resolve("aggregated.yaml")).equals(joined))
                    .isTrue();
            assertThat(Files.size(checkout.resolve("cut"))).isEqualTo(LARGE.length() - 100_000);
            assertThat(remote.files().paths()).contains("assets/1");
            GitCli.assertSound(repository);
        } finally {
            server.stop(0);
        }
    }

    private void serve(HttpExchange exchange, Path repository) throws IOException {
        try (exchange) {
            boolean advertises = exchange.getRequestMethod().equals("GET");
            String service = exchange.getRequestURI().toString().replaceAll(".*git-", "");
            List<String> command =
                    new ArrayList<>(List.of(Needs.program("git").toString(), service, "--stateless-rpc"));
            command.addAll(advertises ? List.of("--advertise-refs", ".") : List.of("."));
            ProcessBuilder git = new ProcessBuilder(command)
                    .directory(repository.toFile())
                    .redirectError(ProcessBuilder.Redirect.DISCARD);
            git.environment().keySet().retainAll(Set.of("PATH"));
            Process process = git.start();
            try (OutputStream input = process.getOutputStream()) {
                InputStream body = exchange.getRequestBody();
                boolean zipped = exchange.getRequestHeaders().containsKey("Content-Encoding");
                byte[] request = (zipped ? new GZIPInputStream(body) : body).readAllBytes();
                requests.add(new String(request, UTF_8));
                input.write(request);
            }
            exchange.getResponseHeaders()
                    .set("Content-Type", "application/x-git-" + service + (advertises ? "-advertisement" : "-result"));
            exchange.getResponseHeaders().set("Connection", "close");
            exchange.sendResponseHeaders(200, 0);
            if (advertises) {
                String line = "# service=git-" + service + "\n";
                exchange.getResponseBody()
                        .write("%04x%s0000".formatted(line.length() + 4, line).getBytes(UTF_8));
            }
            process.getInputStream().transferTo(exchange.getResponseBody());
        }
    }
}

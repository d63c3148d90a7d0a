package dev.waybill.examples.bench.flow;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.core.Value;
import dev.waybill.core.WaybillException;
import dev.waybill.flow.testkit.FlowFixture;
import dev.waybill.testkit.FakeTfe;
import dev.waybill.testkit.RecordedRequest;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Submits requests together to a flow service in a JVM of its own, with every default, against the fake server at HCP
 * Terraform's rate limits in real time. The figures come from the server's own records.
 */
public final class Main {
    private static final int HEAP_MEBIBYTES = 256;

    private Main() {}

    /** Measures 1,000 and 10,000 requests, or the numbers given, or with {@code --smoke} too few to mean anything. */
    public static void main(String[] args) throws IOException, InterruptedException {
        if (List.of(args).contains("--smoke")) {
            measure(20, Duration.ZERO);
            return;
        }
        for (String size : args.length == 0 ? List.of("1000", "10000") : List.of(args)) {
            measure(Integer.parseInt(size), Duration.ofSeconds(1));
        }
    }

    private static void measure(int size, Duration stepTime) throws IOException, InterruptedException {
        FlowFixture.Builder settings = FlowFixture.builder()
                .server(server -> server.rateLimit(30)
                        .runListRateLimit(30)
                        .stepTime(stepTime)
                        .watchInterval(Duration.ofMillis(500)));
        Service.destinations().forEach(settings::workspace);
        try (FlowFixture fixture = settings.start()) {
            FakeTfe server = fixture.server();
            System.out.printf(
                    "%,d requests over %d workspaces, in a heap of %d MiB%n", size, Service.WORKSPACES, HEAP_MEBIBYTES);
            Instant start = Instant.now();
            List<String> lines = serve(fixture, size);
            System.out.printf(
                    "  all ready after        %,d s%n",
                    Duration.between(start, Instant.now()).toSeconds());

            List<RecordedRequest> requests = server.requests();
            System.out.printf(
                    "  API requests           %,d, of which %d met a rate limit%n",
                    requests.size(),
                    requests.stream().filter(request -> request.status() == 429).count());
            System.out.printf(
                    "  checks                 %,d%n",
                    server.requests("POST", "/runs").size());
            System.out.printf("  pushes                 %,d%n", fixture.remote().pushCount());
            Map<String, Instant> ends = new HashMap<>();
            List<Long> delays = lines.stream()
                    .map(line -> line.split(" ", -1))
                    .map(line -> Duration.between(
                                    ends.computeIfAbsent(line[0], run -> endOf(server, run)), Instant.parse(line[1]))
                            .toMillis())
                    .sorted()
                    .toList();
            System.out.printf(
                    "  end of run to status   %.1f s at the median, %.1f s at most%n",
                    delays.get(size / 2) / 1000.0, delays.get(size - 1) / 1000.0);
        }
    }

    private static List<String> serve(FlowFixture fixture, int size) throws IOException, InterruptedException {
        Process service = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx" + HEAP_MEBIBYTES + "m",
                        "-XX:+ExitOnOutOfMemoryError",
                        "-Dorg.slf4j.simpleLogger.defaultLogLevel=warn",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Service.class.getName(),
                        fixture.remote().httpUrl(),
                        fixture.server().address().toString(),
                        fixture.server().token().reveal(),
                        String.valueOf(size))
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        try (BufferedReader out = service.inputReader(UTF_8)) {
            List<String> lines = out.lines().toList();
            List<String> others = lines.stream()
                    .filter(line -> !line.startsWith("run-"))
                    .limit(5)
                    .toList();
            if (service.waitFor() != 0 || lines.size() != size || !others.isEmpty()) {
                throw new WaybillException("Not every request became ready: " + others);
            }
            return lines;
        } finally {
            service.destroy();
        }
    }

    private static Instant endOf(FakeTfe server, String run) {
        return server.read("/runs/" + run).get("data.attributes.status-timestamps").asMap().values().stream()
                .map(Value::asInstant)
                .max(Comparator.naturalOrder())
                .orElseThrow();
    }
}

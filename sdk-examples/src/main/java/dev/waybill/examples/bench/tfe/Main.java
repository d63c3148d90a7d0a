package dev.waybill.examples.bench.tfe;

import java.time.Duration;
import java.util.List;

/** The TFE client's benchmarks: throughput under a rate limit, two long transfers in a small heap, and one page. */
public final class Main {
    private Main() {}

    /** With {@code --smoke}, runs too briefly for the figures to mean anything. */
    public static void main(String[] args) throws Exception {
        boolean smoke = List.of(args).contains("--smoke");
        // Otherwise each small reply of the JDK's server waits 40 ms for an acknowledgement.
        System.setProperty("sun.net.httpserver.nodelay", "true");
        System.out.printf("The TFE client%s%n", smoke ? " (smoke run)" : "");
        RateLimitBenchmark.run(Duration.ofSeconds(smoke ? 3 : 30));
        int workspaces = smoke ? 1_000 : 100_000;
        int stateMebibytes = smoke ? 5 : 500;
        try (CannedServer server = new CannedServer(workspaces, stateMebibytes)) {
            SmallHeapBenchmark.run(server.address(), workspaces, stateMebibytes);
            PageBenchmark.run(server.address(), smoke ? 200 : 8_000);
        }
    }
}

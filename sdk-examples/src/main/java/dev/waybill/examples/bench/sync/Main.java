package dev.waybill.examples.bench.sync;

import dev.waybill.core.Secret;
import dev.waybill.core.Value;
import dev.waybill.core.internal.TempDirectory;
import dev.waybill.testkit.FakeTfe;
import dev.waybill.testkit.RecordedRequest;
import dev.waybill.tfe.TfeClient;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;

/**
 * Resyncs 1,000 unchanged workspaces from a new JVM with a small heap, against a fake server that enforces HCP
 * Terraform's rate limit in real time. The figures come from the server's own record of requests.
 */
public final class Main {
    private static final int RATE_LIMIT = 30;
    private static final int HEAP_MEBIBYTES = 128;

    private Main() {}

    /** With {@code --smoke}, syncs too few workspaces for the rate to mean anything. With {@code --rotation},
     * skips the part that takes real time. */
    public static void main(String[] args) throws IOException, InterruptedException, ExecutionException {
        boolean smoke = List.of(args).contains("--smoke");
        int size = smoke ? 25 : 1_000;
        InRotation.report(size);
        if (List.of(args).contains("--rotation")) {
            return;
        }
        try (TempDirectory states = TempDirectory.create("waybill-example-");
                FakeTfe fake = FakeTfe.builder()
                        .organization(Fleet.ORGANIZATION)
                        .token(Secret.of(Fleet.TOKEN))
                        .rateLimit(RATE_LIMIT)
                        .start()) {
            System.out.printf(
                    "Resyncing %,d workspaces in a heap of %d MiB%s%n",
                    size, HEAP_MEBIBYTES, smoke ? " (smoke run)" : "");
            createFleet(fake, size, states.path());
            fake.advance(Duration.ofMinutes(1));
            fake.clearRequests();
            resyncInSmallHeap(fake, size, states.path());
            report(fake.requests(), size);
        }
    }

    /** Not measured, so the client waits out the rate limit in the fake's virtual time. */
    private static void createFleet(FakeTfe fake, int size, Path states)
            throws InterruptedException, ExecutionException {
        create(fake, "projects", Fleet.PROJECT);
        Fleet.TEAMS.forEach(team -> create(fake, "teams", team));
        Fleet.SOURCES.forEach(fake::createWorkspace);
        try (TfeClient tfe = inVirtualTime(fake)) {
            Fleet.sync(tfe, size, states, 1);
        }
    }

    static TfeClient inVirtualTime(FakeTfe fake) {
        return TfeClient.builder()
                .address(fake.address())
                .token(fake.token())
                .clock(fake.clock())
                .sleeper(fake.sleeper())
                .build();
    }

    private static void create(FakeTfe fake, String type, String name) {
        Value body = Value.of(Map.of("data", Map.of("type", type, "attributes", Map.of("name", name))));
        fake.person().request("POST", "/organizations/" + Fleet.ORGANIZATION + "/" + type, body);
    }

    private static void resyncInSmallHeap(FakeTfe fake, int size, Path states)
            throws IOException, InterruptedException {
        int exit = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx" + HEAP_MEBIBYTES + "m",
                        "-XX:+ExitOnOutOfMemoryError",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Fleet.class.getName(),
                        fake.address().toString(),
                        String.valueOf(size),
                        states.toString())
                .inheritIO()
                .start()
                .waitFor();
        if (exit != 0) {
            throw new IllegalStateException("The measured process ended with exit code " + exit);
        }
    }

    private static void report(List<RecordedRequest> requests, int size) {
        long served =
                requests.stream().filter(request -> request.status() == 200).count();
        double seconds = Duration.between(
                                requests.get(0).time(),
                                requests.get(requests.size() - 1).time())
                        .toMillis()
                / 1000.0;
        double rate = served / seconds;
        System.out.printf("  time                     %8.1f s%n", seconds);
        System.out.printf("  requests a workspace     %8.2f%n", (double) served / size);
        System.out.printf("  requests refused         %8d%n", requests.size() - served);
        System.out.printf("  requests served a second %8.1f     the server's limit: %d%n", rate, RATE_LIMIT);
        System.out.printf("  share of the limit       %8.1f %%%n", 100 * rate / RATE_LIMIT);
    }
}

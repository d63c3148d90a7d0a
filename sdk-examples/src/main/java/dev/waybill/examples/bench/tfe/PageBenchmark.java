package dev.waybill.examples.bench.tfe;

import com.fasterxml.jackson.databind.JsonNode;
import dev.waybill.tfe.TfeClient;
import dev.waybill.tfe.workspaces.Workspace;
import java.io.IOException;
import java.net.URI;
import java.util.Arrays;

/**
 * Fetches a page of 100 workspaces and reads each one's id and name. The two clients take turns, so that whatever else
 * the machine is doing slows both, and the first half of the rounds only warms them up.
 */
final class PageBenchmark {
    private PageBenchmark() {}

    static void run(URI address, int rounds) throws IOException {
        PlainClient plain = new PlainClient(address, CannedServer.TOKEN);
        long[] ours = new long[rounds];
        long[] baseline = new long[rounds];
        try (TfeClient tfe =
                TfeClient.builder().address(address).token(CannedServer.TOKEN).build()) {
            for (int round = 0; round < rounds; round++) {
                long start = System.nanoTime();
                int read = characters(tfe);
                long middle = System.nanoTime();
                int expected = characters(plain);
                baseline[round] = System.nanoTime() - middle;
                ours[round] = middle - start;
                if (read != expected) {
                    throw new IllegalStateException("The two clients read different workspaces");
                }
            }
        }
        System.out.printf("Reading a page of %d workspaces, median%n", CannedServer.PAGE_SIZE);
        System.out.printf("  Waybill                   %,12.0f us%n", warmMedian(ours) / 1e3);
        System.out.printf("  OkHttp with readTree      %,12.0f us%n", warmMedian(baseline) / 1e3);
        System.out.printf("  ratio                     %,12.2f x%n", warmMedian(ours) / warmMedian(baseline));
    }

    private static int characters(TfeClient tfe) {
        int characters = 0;
        for (Workspace workspace : tfe.workspaces().list("acme").page(1).items()) {
            characters += workspace.id().length() + workspace.name().length();
        }
        return characters;
    }

    private static int characters(PlainClient plain) throws IOException {
        int characters = 0;
        for (JsonNode workspace : plain.tree(CannedServer.pagePath(1)).path("data")) {
            characters += workspace.path("id").asText().length()
                    + workspace.path("attributes").path("name").asText().length();
        }
        return characters;
    }

    private static double warmMedian(long[] nanoseconds) {
        long[] warm =
                Arrays.stream(nanoseconds).skip(nanoseconds.length / 2).sorted().toArray();
        return (double) warm[warm.length / 2];
    }
}

package dev.waybill.examples.bench.tfe;

import dev.waybill.core.internal.TempDirectory;
import dev.waybill.tfe.TfeClient;
import dev.waybill.tfe.workspaces.Workspace;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;

/** Iterates a long list and saves a large state in a JVM of its own, which dies if 64 MiB of heap is too little. */
public final class SmallHeapBenchmark {
    private static final int HEAP_MEBIBYTES = 64;

    private SmallHeapBenchmark() {}

    static void run(URI address, int workspaces, int stateMebibytes) throws IOException, InterruptedException {
        System.out.printf("In a heap of %d MiB%n", HEAP_MEBIBYTES);
        try (TempDirectory scratch = TempDirectory.create("waybill-example-")) {
            int exit = new ProcessBuilder(
                            Path.of(System.getProperty("java.home"), "bin", "java")
                                    .toString(),
                            "-Xmx" + HEAP_MEBIBYTES + "m",
                            "-XX:+ExitOnOutOfMemoryError",
                            "-cp",
                            System.getProperty("java.class.path"),
                            SmallHeapBenchmark.class.getName(),
                            address.toString(),
                            String.valueOf(workspaces),
                            String.valueOf(stateMebibytes),
                            scratch.path().toString())
                    .inheritIO()
                    .start()
                    .waitFor();
            System.out.printf("  both fit                  %12s%n", exit == 0 ? "yes" : "NO");
        }
    }

    /** The small JVM's part. Takes the address, the number of workspaces, the state's MiB and a directory. */
    public static void main(String[] args) throws Exception {
        URI address = URI.create(args[0]);
        int workspaces = Integer.parseInt(args[1]);
        long stateBytes = Long.parseLong(args[2]) * CannedServer.MEBIBYTE;
        PlainClient plain = new PlainClient(address, CannedServer.TOKEN);
        Path file = Path.of(args[3], "terraform.tfstate");
        try (TfeClient tfe =
                TfeClient.builder().address(address).token(CannedServer.TOKEN).build()) {
            // Otherwise whichever goes first pays for compiling the libraries that both use.
            tfe.workspaces().list("acme").stream().limit(workspaces / 4).forEach(Workspace::name);
            countWorkspaces(plain, workspaces / 4 / CannedServer.PAGE_SIZE);
            compare(
                    String.format("%,d workspaces", workspaces),
                    workspaces,
                    () -> tfe.workspaces().list("acme").stream()
                            .filter(workspace -> !workspace.name().isEmpty())
                            .count(),
                    () -> countWorkspaces(plain, workspaces / CannedServer.PAGE_SIZE));
            compare(
                    args[2] + " MiB of state",
                    stateBytes,
                    () -> {
                        tfe.stateVersions().download(tfe.stateVersions().read("sv-1"), file);
                        return sizeThenDelete(file);
                    },
                    () -> {
                        try (InputStream state = plain.open(CannedServer.STATE)) {
                            Files.copy(state, file);
                        }
                        return sizeThenDelete(file);
                    });
        }
    }

    private static long countWorkspaces(PlainClient plain, int pages) throws IOException {
        long count = 0;
        for (int page = 1; page <= pages; page++) {
            count += plain.tree(CannedServer.pagePath(page)).path("data").size();
        }
        return count;
    }

    private static long sizeThenDelete(Path file) throws IOException {
        long size = Files.size(file);
        Files.delete(file);
        return size;
    }

    private static void compare(String name, long expected, Callable<Long> ours, Callable<Long> plain)
            throws Exception {
        double seconds = seconds(ours, expected);
        double baseline = seconds(plain, expected);
        System.out.printf(
                "  %-25s %,12.2f s   plain OkHttp: %.2f s (%.2f x)%n", name, seconds, baseline, seconds / baseline);
    }

    private static double seconds(Callable<Long> transfer, long expected) throws Exception {
        long start = System.nanoTime();
        long received = transfer.call();
        if (received != expected) {
            throw new IllegalStateException("Received " + received + " of " + expected);
        }
        return (System.nanoTime() - start) / 1e9;
    }
}

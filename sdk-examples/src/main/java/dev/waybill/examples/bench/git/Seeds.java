package dev.waybill.examples.bench.git;

import dev.waybill.core.internal.TempDirectory;
import dev.waybill.gitstate.Delivery;
import dev.waybill.gitstate.DeliveryOptions;
import dev.waybill.gitstate.Dispatcher;
import dev.waybill.gitstate.GitStateStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;

/**
 * The repositories that measurements start from, and only copy. Each estate has three: {@code NAME} is one commit,
 * {@code kratix-NAME} is that without the record, which would only slow Kratix down, and {@code history-NAME} has the
 * commit of every delivery.
 */
record Seeds(Path directory) {
    private static final int DELIVERED_AT_ONCE = 2_000;

    /** Builds those that the directory lacks. */
    void provide(List<Estate> estates) throws IOException {
        for (boolean flat : new boolean[] {false, true}) {
            List<Estate> missing = estates.stream()
                    .distinct()
                    .filter(estate -> estate.flat() == flat && Files.notExists(path(estate.name())))
                    .sorted(Comparator.comparing(Estate::files))
                    .toList();
            if (!missing.isEmpty()) {
                grow(missing);
            }
        }
    }

    /** The copy allows {@code --filter}, as the large hosts do. */
    void copy(String seed, Path to) {
        Commands.git(
                directory, "clone", "--bare", "--config=uploadpack.allowFilter=true", seed + ".git", to.toString());
    }

    /** Grows one repository through the sizes. */
    private void grow(List<Estate> sizes) throws IOException {
        System.out.println("Git state store: building the repositories...");
        Estate largest = sizes.get(sizes.size() - 1);
        try (TempDirectory scratch = TempDirectory.create("waybill-example-");
                GitServer server = new GitServer(scratch.path());
                GitStateStore store =
                        GitStateStore.builder(server.url() + "seed.git").build()) {
            Commands.git(scratch.path(), "init", "--bare", "--initial-branch=main", "seed.git");
            Dispatcher dispatcher = largest.dispatcher(store);
            int delivered = 0;
            for (Estate estate : sizes) {
                while (delivered < estate.requests()) {
                    int end = Math.min(estate.requests(), delivered + DELIVERED_AT_ONCE);
                    List<CompletableFuture<Delivery>> deliveries = IntStream.range(delivered, end)
                            .mapToObj(i -> dispatcher.deliverAsync(largest.work(i, 0), DeliveryOptions.defaults()))
                            .toList();
                    deliveries.forEach(CompletableFuture::join);
                    delivered = end;
                }
                publish(scratch.path().resolve("seed.git"), estate.name());
            }
        }
    }

    private void publish(Path seed, String name) {
        Commands.git(seed, "repack", "-adq", "--no-write-bitmap-index");
        Commands.git(seed, "clone", "--bare", ".", path("history-" + name).toString());
        Commands.git(seed, "read-tree", "main");
        Commands.git(seed, "--work-tree=.", "rm", "-rfq", "--cached", ".waybill");
        publishTree(seed, Commands.git(seed, "write-tree"), "kratix-" + name);
        publishTree(seed, "main^{tree}", name);
    }

    /** As one commit in one pack. */
    private void publishTree(Path seed, String tree, String name) {
        String commit =
                Commands.git(seed, "-c", "user.name=Bench", "-c", "user.email=", "commit-tree", "-m", "Start", tree);
        Commands.git(directory, "init", "--bare", "--initial-branch=main", name + ".git");
        Commands.git(path(name), "config", "receive.unpackLimit", "1");
        Commands.git(seed, "push", path(name).toString(), commit + ":refs/heads/main");
    }

    private Path path(String name) {
        return directory.resolve(name + ".git");
    }
}

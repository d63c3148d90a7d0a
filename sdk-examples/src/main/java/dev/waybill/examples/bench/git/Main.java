package dev.waybill.examples.bench.git;

import dev.waybill.core.internal.TempDirectory;
import dev.waybill.gitstate.Delivery;
import dev.waybill.gitstate.DeliveryOptions;
import dev.waybill.gitstate.Dispatcher;
import dev.waybill.gitstate.GitStateStore;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;

/**
 * Compares the Git state store with Kratix's sequence of git commands, on one loopback server. This JVM builds the
 * repositories and serves them; another, with a small heap, does the measuring.
 */
public final class Main {
    private static final int SEEDED_AT_ONCE = 2_000;

    private Main() {}

    /** Takes {@code --smoke} for a tiny run whose figures mean nothing. Needs {@code git}. */
    public static void main(String[] args) throws IOException {
        Scale scale = Scale.of(List.of(args));
        try (TempDirectory scratch = TempDirectory.create("waybill-example-");
                GitServer server = new GitServer(scratch.path())) {
            Path root = scratch.path();
            System.out.println("Git state store: building the repositories...");
            seed(root, server, scale.spread());
            seed(root, server, List.of(scale.flat()));
            for (String use : List.of("warm-up", "burst", "ageing", "first")) {
                copy(root, scale.reference().name(), use);
            }
            List<String> arguments = new ArrayList<>(List.of(root.toString(), server.url()));
            arguments.addAll(List.of(args));
            Commands.run(
                    Commands.java(Measurements.class, List.of("-Xmx256m"), arguments.toArray(String[]::new))
                            .redirectOutput(ProcessBuilder.Redirect.INHERIT),
                    0);
        }
    }

    /** Grows one repository through the sizes, and at each leaves a copy for Waybill and one for Kratix. */
    private static void seed(Path root, GitServer server, List<Estate> sizes) {
        Estate largest = sizes.get(sizes.size() - 1);
        String seed = "seed-" + largest.name() + ".git";
        Commands.git(root, "init", "--bare", "--initial-branch=main", seed);
        try (GitStateStore store = GitStateStore.builder(server.url() + seed).build()) {
            Dispatcher dispatcher = largest.dispatcher(store);
            int delivered = 0;
            for (Estate estate : sizes) {
                while (delivered < estate.requests()) {
                    int end = Math.min(estate.requests(), delivered + SEEDED_AT_ONCE);
                    List<CompletableFuture<Delivery>> deliveries = IntStream.range(delivered, end)
                            .mapToObj(i -> dispatcher.deliverAsync(largest.work(i, 0), DeliveryOptions.defaults()))
                            .toList();
                    deliveries.forEach(CompletableFuture::join);
                    delivered = end;
                }
                publish(root, root.resolve(seed), estate.name());
            }
        }
    }

    /** Both copies are one commit in one pack. Kratix's has no record, which would only slow it down. */
    private static void publish(Path root, Path seed, String name) {
        Commands.git(seed, "read-tree", "main");
        publishIndex(root, seed, name);
        Commands.git(seed, "--work-tree=.", "rm", "-rfq", "--cached", ".waybill");
        publishIndex(root, seed, "kratix-" + name);
    }

    private static void publishIndex(Path root, Path seed, String name) {
        String tree = Commands.git(seed, "write-tree");
        String commit =
                Commands.git(seed, "-c", "user.name=Bench", "-c", "user.email=", "commit-tree", "-m", "Start", tree);
        Commands.git(root, "init", "--bare", "--initial-branch=main", name + ".git");
        Commands.git(root.resolve(name + ".git"), "config", "receive.unpackLimit", "1");
        Commands.git(seed, "push", root.resolve(name + ".git").toString(), commit + ":refs/heads/main");
        Commands.git(root.resolve(name + ".git"), "config", "--unset", "receive.unpackLimit");
    }

    private static void copy(Path root, String from, String to) {
        Commands.git(root, "clone", "--bare", from + ".git", to + ".git");
    }
}

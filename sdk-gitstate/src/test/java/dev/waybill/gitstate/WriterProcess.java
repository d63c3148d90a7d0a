package dev.waybill.gitstate;

import static dev.waybill.gitstate.Samples.commitOf;
import static dev.waybill.gitstate.Samples.id;
import static dev.waybill.gitstate.Samples.work;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.gitstate.internal.store.Futures;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A writer in a JVM of its own. It runs each line of its input, {@code deliver REQUEST TEAM FILE TEXT} or {@code churn
 * PREFIX THREADS}, and answers with one line.
 */
final class WriterProcess implements AutoCloseable {
    private final Process process;
    private final BufferedReader answers;

    WriterProcess(String url, Path temporary) throws IOException {
        this(url, temporary, false);
    }

    WriterProcess(String url, Path temporary, boolean byPullRequest) throws IOException {
        process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-XX:+UseSerialGC",
                        "-Xmx128m",
                        "-Djava.io.tmpdir=" + temporary,
                        "-cp",
                        System.getProperty("java.class.path"),
                        WriterProcess.class.getName(),
                        url,
                        String.valueOf(byPullRequest))
                .redirectErrorStream(true)
                .start();
        answers = process.inputReader(UTF_8);
    }

    void send(String command) throws IOException {
        process.getOutputStream().write((command + "\n").getBytes(UTF_8));
        process.getOutputStream().flush();
    }

    String answer() {
        try {
            return answers.readLine();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Closes the store and waits for the JVM to end by itself. */
    int finish() throws IOException, InterruptedException {
        process.getOutputStream().close();
        return process.waitFor();
    }

    /** Kills it without warning. */
    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }

    /** A store in which a change has landed when its call returns. */
    static GitStateStore open(String url, boolean byPullRequest) {
        GitStateStore.Builder settings = GitStateStore.builder(url);
        if (byPullRequest) {
            settings.pullRequests(
                    PullRequests.builder(Forge.GITEA).merge(MergeMethod.MERGE).build());
        }
        return settings.build();
    }

    public static void main(String[] args) {
        try (GitStateStore store = open(args[0], Boolean.parseBoolean(args[1]))) {
            Dispatcher dispatcher = Samples.dispatcher(store);
            new BufferedReader(new InputStreamReader(System.in, UTF_8))
                    .lines()
                    .forEach(line -> System.out.println(run(dispatcher, line.split(" ", -1))));
        }
        Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> thread.getName().equals("waybill-git-store"))
                .forEach(thread -> System.out.println("Left running: " + thread));
    }

    static String run(Dispatcher dispatcher, String[] words) {
        if (words[0].equals("churn")) {
            int threads = Integer.parseInt(words[2]);
            ExecutorService pool = Executors.newFixedThreadPool(threads);
            try {
                List<CompletableFuture<String>> results = IntStream.range(0, threads)
                        .mapToObj(i -> CompletableFuture.supplyAsync(
                                () -> churn(dispatcher, words[1] + "-" + i, team(i)), pool))
                        .toList();
                return String.join(" ", Futures.all(results).join());
            } finally {
                pool.shutdownNow();
            }
        }
        try {
            return commitOf(dispatcher.deliver(work(words[1], words[2], words[3], words[4])));
        } catch (DeliveryRefusedException e) {
            return e.reason().value();
        }
    }

    static String team(int thread) {
        return Samples.destinations().get(thread % 4).name();
    }

    /** Makes four commits, and leaves one request with two files. */
    private static String churn(Dispatcher dispatcher, String name, String team) {
        return Stream.of(
                        dispatcher.deliver(work(name, team, name + ".tf", "draft", name + "-old.tf", "draft")),
                        dispatcher.deliver(work(name + "-brief", team, name + "-brief.tf", "brief")),
                        dispatcher.deliver(
                                work(name, team, name + ".tf", name + " main", name + "/more.tf", name + " more")),
                        dispatcher.withdraw(id(name + "-brief")))
                .flatMap(delivery -> delivery.commits().stream())
                .collect(Collectors.joining(" "));
    }
}

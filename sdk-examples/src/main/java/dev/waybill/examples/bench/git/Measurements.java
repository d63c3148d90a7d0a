package dev.waybill.examples.bench.git;

import static dev.waybill.examples.bench.Samples.median;

import com.sun.management.UnixOperatingSystemMXBean;
import dev.waybill.examples.bench.Program;
import dev.waybill.gitstate.Dispatcher;
import dev.waybill.gitstate.GitStateStore;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Takes and prints every figure. Each measured delivery is of a new request, and is checked to have made a commit. */
final class Measurements {
    private static final int AGEING_THREADS = 40;
    private static final int AGEING_ROUNDS = 20;

    private final Path root;
    private final String server;
    private final Seeds seeds;
    private final Scale scale;
    private boolean warm;
    private final AtomicInteger nextRequest = new AtomicInteger(1_000_000);

    private Measurements(Path root, String server, Seeds seeds, Scale scale) {
        this.root = root;
        this.server = server;
        this.seeds = seeds;
        this.scale = scale;
    }

    /** Takes the server's directory and URL, the seeds' directory, then the benchmark's own arguments. */
    public static void main(String[] args) throws IOException {
        Measurements measurements =
                new Measurements(Path.of(args[0]), args[1], new Seeds(Path.of(args[2])), Scale.of(List.of(args)));
        for (Row row : Row.chosen(List.of(args))) {
            measurements.take(row);
        }
    }

    private void take(Row row) throws IOException {
        if (!warm && List.of(Row.WARM, Row.BURST, Row.AGEING).contains(row)) {
            warmUp();
        }
        switch (row) {
            case YOUNG -> burst("young", scale.flat());
            case FIRST -> firstDelivery();
            case WARM -> oneDelivery();
            case BURST -> burst("warm", scale.reference());
            case AGEING -> ageing();
            case LISTING -> listing();
            case BESIDE -> new BesideBinaries(root, server, scale.binaryMebibytes()).report();
        }
    }

    private void warmUp() {
        try (Writer writer = new Writer(copy(scale.reference().name(), "warm-up"), scale.reference())) {
            IntStream.range(0, scale.samples() * 15).forEach(unused -> writer.deliverNew());
            inThreads(scale.threads(), scale.burst() * 3, writer::deliverNew);
        }
        warm = true;
    }

    private void oneDelivery() throws IOException {
        System.out.println("One warm delivery, median, in a heap of 256 MiB");
        List<Estate> estates = Row.WARM.estates(scale);
        List<Writer> writers = estates.stream()
                .map(estate -> new Writer(copy(estate.name(), estate.name()), estate))
                .toList();
        List<Timing> ours = alternate(
                scale.samples() * 3,
                writers.stream().<Runnable>map(writer -> writer::deliverNew).toList());
        writers.forEach(Writer::close);
        for (int i = 0; i < estates.size(); i++) {
            Estate estate = estates.get(i);
            KratixWriter kratix = kratix(copy("kratix-" + estate.name(), "kratix-" + estate.name()), estate);
            double baseline = alternate(scale.samples(), List.of(() -> kratix.write(nextRequest.incrementAndGet())))
                    .get(0)
                    .whole();
            System.out.printf(
                    "  %,7d files%-15s %7.1f ms, Kratix's commands %7.1f ms: %5.1f times faster%n",
                    estate.files(),
                    estate.flat() ? ", one directory" : "",
                    ours.get(i).whole(),
                    baseline,
                    baseline / ours.get(i).whole());
        }
        System.out.printf(
                "  %,d files cost %.2f times as much as %,d%n"
                        + "  without the time in the server's git, which walks the whole tree for any client's push:"
                        + " %.1f ms against %.1f, %.2f times%n",
                scale.large(),
                ours.get(2).whole() / ours.get(1).whole(),
                scale.medium(),
                ours.get(2).client(),
                ours.get(1).client(),
                ours.get(2).client() / ours.get(1).client());
    }

    /** Kratix writes under one lock for each store, so its rate is the same from any number of threads. */
    private void burst(String age, Estate estate) throws IOException {
        KratixWriter kratix = kratix(copy("kratix-" + estate.name(), "kratix-" + age), estate);
        int writes = scale.samples() * 4;
        kratix.write(nextRequest.incrementAndGet());
        double baseline = writes
                * 1000
                / Commands.millisFor(() ->
                        IntStream.range(0, writes).forEach(unused -> kratix.write(nextRequest.incrementAndGet())));
        try (Writer writer = new Writer(copy(estate.name(), age), estate)) {
            writer.deliverNew();
            double busyBefore = GitServer.busyMillis(server);
            double millis = Commands.millisFor(() -> inThreads(scale.threads(), scale.burst(), writer::deliverNew));
            double busy = GitServer.busyMillis(server) - busyBefore;
            int commits = Integer.parseInt(Commands.git(root.resolve(age + ".git"), "rev-list", "--count", "main"));
            if (commits != scale.burst() + 2) {
                throw new IllegalStateException("The branch has " + commits + " commits");
            }
            double ours = scale.burst() * 1000 / millis;
            System.out.printf(
                    "%,d deliveries from %d threads at %,d files%s, in a %s JVM%n  %,.0f a second, Kratix's commands %.1f:"
                            + " %.0f times the throughput; %.0f%% of the time is in the server's git%n",
                    scale.burst(),
                    scale.threads(),
                    estate.files(),
                    estate.flat() ? " in one directory" : "",
                    age,
                    ours,
                    baseline,
                    ours / baseline,
                    100 * busy / millis);
        }
    }

    /** JGit's first-use measurement ends by writing a file in the home, so a home that stays empty shows it was skipped. */
    private void firstDelivery() throws IOException {
        Estate estate = scale.reference();
        Program program = new Program(List.of(FirstDelivery.class, Estate.class), FirstDelivery.LIBRARIES);
        String jars = program.inSeparateJars(root);
        String oneJar = program.inOneJar(root);
        Path home = Files.createDirectory(root.resolve("home"));
        Path archive = root.resolve("first.jsa");
        copy(estate.name(), "first");
        firstDelivery(oneJar, home, "-XX:ArchiveClassesAtExit=" + archive, "-XX:+UseSerialGC");
        List<Double> plain = new ArrayList<>();
        List<Double> archived = new ArrayList<>();
        List<Double> baseline = new ArrayList<>();
        for (int run = 0; run < scale.samples() / 3; run++) {
            plain.add(firstDelivery(jars, home));
            archived.add(firstDelivery(
                    oneJar,
                    home,
                    "-XX:SharedArchiveFile=" + archive,
                    "-XX:TieredStopAtLevel=1",
                    "-XX:+UseSerialGC",
                    "-Xmn16m",
                    "-XX:-UsePerfData"));
            String repository = copy("kratix-" + estate.name(), "kratix-first-" + run);
            long start = System.nanoTime();
            kratix(repository, estate).write(nextRequest.incrementAndGet());
            baseline.add((System.nanoTime() - start) / 1e6);
        }
        try (Stream<Path> left = Files.list(home)) {
            System.out.printf(
                    "The first delivery at %,d files, as a whole process with an empty home and environment%n"
                            + "  Kratix's clone and commands   %,6.0f ms%n"
                            + "  plain java                    %,6.0f ms: %.2f times as long%n"
                            + "  one jar and a class archive   %,6.0f ms: %.2f times as long%n"
                            + "  %d files left in the home%n",
                    estate.files(),
                    median(baseline),
                    median(plain),
                    median(plain) / median(baseline),
                    median(archived),
                    median(archived) / median(baseline),
                    left.count());
        }
    }

    private double firstDelivery(String classPath, Path home, String... flags) {
        ProcessBuilder java = Commands.java(
                classPath,
                FirstDelivery.class,
                Stream.concat(Stream.of("-Duser.home=" + home), Stream.of(flags))
                        .toList(),
                server + "first.git",
                String.valueOf(scale.medium()),
                String.valueOf(nextRequest.incrementAndGet()));
        java.environment().clear();
        java.environment().put("HOME", home.toString());
        return Commands.millisFor(() -> Commands.run(java, 0));
    }

    /** Each placement has a commit of its own, which the store must find. The smaller list is first made to warm up. */
    private void listing() {
        List<Estate> estates = scale.listed();
        estates.forEach(estate -> copy("history-" + estate.name(), "history-" + estate.name()));
        List<Double> millis = Stream.of(estates.get(0), estates.get(0), estates.get(1))
                .map(estate -> Commands.millisFor(() -> list(estate)))
                .toList();
        System.out.printf(
                "A new store lists its placements, in a heap of 256 MiB%n  %,d in %,.0f ms, %,d in %,.0f ms: %.1f times as long%n",
                estates.get(0).requests(),
                millis.get(1),
                estates.get(1).requests(),
                millis.get(2),
                millis.get(2) / millis.get(1));
    }

    private void list(Estate estate) {
        try (GitStateStore store = GitStateStore.builder(server + "history-" + estate.name() + ".git")
                .build()) {
            long commits = store.placements().stream()
                    .map(placement -> placement.commit().orElseThrow())
                    .distinct()
                    .count();
            if (commits != estate.requests()) {
                throw new IllegalStateException("The placements name " + commits + " commits");
            }
        }
    }

    /** Updates, so that the tree keeps its size, with another store's commit to fetch between rounds. */
    private void ageing() {
        Estate estate = scale.reference();
        try (Writer aged = new Writer(copy(estate.name(), "ageing"), estate)) {
            aged.deliverNew();
            long filesWhenNew = openFiles();
            try (Writer other = new Writer("ageing", estate)) {
                AtomicInteger revision = new AtomicInteger();
                for (int round = 0; round < AGEING_ROUNDS; round++) {
                    other.deliverNew();
                    inThreads(AGEING_THREADS, scale.ageing() / AGEING_ROUNDS, () -> {
                        int next = revision.incrementAndGet();
                        aged.deliver(next % estate.requests(), next);
                    });
                }
            }
            aged.deliverNew();
            long filesWhenAged = openFiles();
            // The server is tidied and copied, so that the two stores differ in nothing but their age.
            Commands.git(root.resolve("ageing.git"), "repack", "-adq", "--no-write-bitmap-index");
            Commands.git(root, "clone", "--bare", "ageing.git", "unaged.git");
            try (Writer fresh = new Writer("unaged", estate)) {
                List<Timing> times = alternate(scale.samples() * 3, List.of(aged::deliverNew, fresh::deliverNew));
                System.out.printf(
                        "A store after %,d deliveries%n  %.1f ms a delivery, a new store %.1f ms: %.2f times as long%n"
                                + "  %d open files in the process, %d when the store was new%n",
                        scale.ageing(),
                        times.get(0).whole(),
                        times.get(1).whole(),
                        times.get(0).whole() / times.get(1).whole(),
                        filesWhenAged,
                        filesWhenNew);
            }
        }
    }

    private static long openFiles() {
        return ((UnixOperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean()).getOpenFileDescriptorCount();
    }

    /** Median milliseconds: of the whole action, and of the part when the server was not running {@code git}. */
    private record Timing(double whole, double client) {}

    /** The actions take turns, so that a busy moment slows all alike. */
    private List<Timing> alternate(int samples, List<Runnable> actions) {
        List<List<Timing>> timings =
                actions.stream().<List<Timing>>map(unused -> new ArrayList<>()).toList();
        actions.forEach(Runnable::run);
        actions.forEach(Runnable::run);
        for (int sample = 0; sample < samples; sample++) {
            for (int i = 0; i < actions.size(); i++) {
                double busyBefore = GitServer.busyMillis(server);
                double whole = Commands.millisFor(actions.get(i));
                timings.get(i).add(new Timing(whole, whole - (GitServer.busyMillis(server) - busyBefore)));
            }
        }
        return timings.stream()
                .map(all -> new Timing(
                        median(all.stream().map(Timing::whole).toList()),
                        median(all.stream().map(Timing::client).toList())))
                .toList();
    }

    private static void inThreads(int threads, int times, Runnable action) {
        ExecutorService pool = Executors.newFixedThreadPool(threads);
        try {
            IntStream.range(0, times)
                    .mapToObj(unused -> CompletableFuture.runAsync(action, pool))
                    .toList()
                    .forEach(CompletableFuture::join);
        } finally {
            pool.shutdownNow();
        }
    }

    private String copy(String seed, String name) {
        seeds.copy(seed, root.resolve(name + ".git"));
        return name;
    }

    private KratixWriter kratix(String repository, Estate estate) throws IOException {
        return new KratixWriter(root.resolve("clone-" + repository), server + repository + ".git", estate);
    }

    private final class Writer implements AutoCloseable {
        private final Estate estate;
        private final GitStateStore store;
        private final Dispatcher dispatcher;

        Writer(String repository, Estate estate) {
            this.estate = estate;
            this.store = GitStateStore.builder(server + repository + ".git").build();
            this.dispatcher = estate.dispatcher(store);
        }

        void deliverNew() {
            deliver(nextRequest.incrementAndGet(), 0);
        }

        void deliver(int request, int revision) {
            if (dispatcher.deliver(estate.work(request, revision)).commits().size() != 1) {
                throw new IllegalStateException("Request " + request + " made no commit");
            }
        }

        @Override
        public void close() {
            store.close();
        }
    }
}

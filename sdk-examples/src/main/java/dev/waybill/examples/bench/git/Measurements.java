package dev.waybill.examples.bench.git;

import static dev.waybill.examples.bench.Samples.median;

import com.sun.management.UnixOperatingSystemMXBean;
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
    private final Scale scale;
    private final AtomicInteger nextRequest = new AtomicInteger(1_000_000);

    private Measurements(Path root, String server, Scale scale) {
        this.root = root;
        this.server = server;
        this.scale = scale;
    }

    /** Takes the server's directory and URL, then the benchmark's own arguments. */
    public static void main(String[] args) throws IOException {
        Measurements measurements = new Measurements(Path.of(args[0]), args[1], Scale.of(List.of(args)));
        measurements.warmUp();
        measurements.oneDelivery();
        measurements.burst();
        measurements.firstDelivery();
        measurements.ageing();
    }

    private void warmUp() {
        try (Writer writer = new Writer("warm-up", scale.reference())) {
            IntStream.range(0, scale.samples() * 15).forEach(unused -> writer.deliverNew());
            inThreads(scale.threads(), scale.burst() * 3, writer::deliverNew);
        }
    }

    private void oneDelivery() throws IOException {
        System.out.println("One warm delivery, median, in a heap of 256 MiB");
        List<Estate> estates =
                Stream.concat(scale.spread().stream(), Stream.of(scale.flat())).toList();
        List<Writer> writers = estates.stream()
                .map(estate -> new Writer(estate.name(), estate))
                .toList();
        List<Timing> ours = alternate(
                scale.samples() * 3,
                writers.stream().<Runnable>map(writer -> writer::deliverNew).toList());
        writers.forEach(Writer::close);
        for (int i = 0; i < estates.size(); i++) {
            Estate estate = estates.get(i);
            KratixWriter kratix = kratix("clone-" + estate.name(), estate);
            double baseline = alternate(scale.samples(), List.of(() -> kratix.write(nextRequest.incrementAndGet())))
                    .get(0)
                    .whole();
            System.out.printf(
                    "  %,7d files%-15s %7.1f ms, Kratix's commands %7.1f ms: %5.1f times faster (%s)%n",
                    estate.files(),
                    estate.flat() ? ", one directory" : "",
                    ours.get(i).whole(),
                    baseline,
                    baseline / ours.get(i).whole(),
                    estate.equals(scale.reference()) ? "target: at least 2" : "no target");
        }
        System.out.printf(
                "  %,d files cost %.2f times as much as %,d (target: at most 2)%n"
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
    private void burst() throws IOException {
        KratixWriter kratix = kratix("clone-burst", scale.reference());
        int writes = scale.samples() * 4;
        kratix.write(nextRequest.incrementAndGet());
        double baseline = writes
                * 1000
                / Commands.millisFor(() ->
                        IntStream.range(0, writes).forEach(unused -> kratix.write(nextRequest.incrementAndGet())));
        try (Writer writer = new Writer("burst", scale.reference())) {
            writer.deliverNew();
            double ours = scale.burst()
                    * 1000
                    / Commands.millisFor(() -> inThreads(scale.threads(), scale.burst(), writer::deliverNew));
            int commits = Integer.parseInt(Commands.git(root.resolve("burst.git"), "rev-list", "--count", "main"));
            if (commits != scale.burst() + 2) {
                throw new IllegalStateException("The branch has " + commits + " commits");
            }
            System.out.printf(
                    "%,d deliveries from %d threads at %,d files%n  %,.0f a second, Kratix's commands %.1f: %.0f times the"
                            + " throughput (target: at least 50)%n",
                    scale.burst(), scale.threads(), scale.medium(), ours, baseline, ours / baseline);
        }
    }

    /** JGit's first-use measurement ends by writing a file in the home, so a home that stays empty shows it was skipped. */
    private void firstDelivery() throws IOException {
        List<Double> ours = new ArrayList<>();
        List<Double> baseline = new ArrayList<>();
        long leftInHome = 0;
        for (int run = 0; run < 3; run++) {
            Path home = Files.createDirectory(root.resolve("home-" + run));
            ProcessBuilder java = Commands.java(
                    FirstDelivery.class,
                    List.of("-Duser.home=" + home),
                    server + "first.git",
                    String.valueOf(scale.medium()),
                    String.valueOf(nextRequest.incrementAndGet()));
            java.environment().clear();
            java.environment().put("HOME", home.toString());
            ours.add(Commands.millisFor(() -> Commands.run(java, 0)));
            try (Stream<Path> entries = Files.list(home)) {
                leftInHome += entries.count();
            }
            long start = System.nanoTime();
            kratix("clone-first-" + run, scale.reference()).write(nextRequest.incrementAndGet());
            baseline.add((System.nanoTime() - start) / 1e6);
        }
        System.out.printf(
                "The first delivery at %,d files, as a whole process with an empty home and environment%n  %,.0f ms, Kratix's"
                        + " clone and commands %,.0f ms: %.2f times as long; %d files left in the home (target: none, and"
                        + " no 3 s pause)%n",
                scale.medium(), median(ours), median(baseline), median(ours) / median(baseline), leftInHome);
    }

    /** Updates, so that the tree keeps its size, with another store's commit to fetch between rounds. */
    private void ageing() {
        Estate estate = scale.reference();
        try (Writer aged = new Writer("ageing", estate)) {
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
                        "A store after %,d deliveries%n  %.1f ms a delivery, a new store %.1f ms: %.2f times as long (target:"
                                + " no slower)%n  %d open files in the process, %d when the store was new (target: no more)%n",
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

    private KratixWriter kratix(String clone, Estate estate) throws IOException {
        return new KratixWriter(root.resolve(clone), server + "kratix-" + estate.name() + ".git", estate);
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

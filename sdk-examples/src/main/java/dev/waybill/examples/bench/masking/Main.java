package dev.waybill.examples.bench.masking;

import static dev.waybill.examples.bench.Samples.median;

import dev.waybill.core.Value;
import dev.waybill.core.internal.Masker;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;

/** Masks a plan's resources, each of which holds a secret of its own, at two sizes that take turns. */
public final class Main {
    private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

    private final List<String> secrets;
    private final List<Value> resources;

    private Main(int size) {
        Random random = new Random(size);
        secrets = Stream.generate(() -> "key-%016x".formatted(random.nextLong()))
                .limit(size)
                .toList();
        resources = secrets.stream()
                .map(secret -> Value.of(Map.of(
                        "name", "database-" + random.nextInt(size),
                        "url", "postgres://app:" + secret + "@db.internal/orders",
                        "tags", Map.of("team", "mobile", "tier", "gold"))))
                .toList();
    }

    /** Takes {@code --smoke} for a tiny run whose figures mean nothing. */
    public static void main(String[] args) {
        int size = List.of(args).contains("--smoke") ? 5 : 200;
        Main few = new Main(size);
        Main many = new Main(size * 10);
        double[] small = new double[31];
        double[] large = new double[small.length];
        // The second pass overwrites the first, which warms up.
        for (int round = 0; round < 2 * small.length; round++) {
            small[round % small.length] = few.cpuMillis();
            large[round % small.length] = many.cpuMillis();
        }
        System.out.printf("Masking, in CPU time, median of %d%n", small.length);
        System.out.printf("  %,5d secrets and resources %8.1f ms%n", size, median(small));
        System.out.printf(
                "  %,5d secrets and resources %8.1f ms  %.1fx%n",
                size * 10, median(large), median(large) / median(small));
    }

    private double cpuMillis() {
        long start = THREADS.getCurrentThreadCpuTime();
        Masker masker = new Masker(secrets);
        List<Value> masked = resources.stream().map(masker::mask).toList();
        long took = THREADS.getCurrentThreadCpuTime() - start;
        if (masked.stream().anyMatch(resource -> resource.toJson().contains("key-"))) {
            throw new IllegalStateException("A secret was left in the plan");
        }
        return took / 1e6;
    }
}

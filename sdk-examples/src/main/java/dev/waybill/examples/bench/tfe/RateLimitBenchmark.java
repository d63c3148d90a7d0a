package dev.waybill.examples.bench.tfe;

import dev.waybill.core.WaybillException;
import dev.waybill.testkit.FakeTfe;
import dev.waybill.tfe.TfeClient;
import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.LongAdder;

/** Fifty threads that read a workspace as fast as they can, from a fake server that allows 30 requests a second. */
final class RateLimitBenchmark {
    private static final int THREADS = 50;
    private static final int LIMIT = 30;

    private RateLimitBenchmark() {}

    static void run(Duration length) throws InterruptedException, ExecutionException {
        try (FakeTfe fake = FakeTfe.builder().rateLimit(LIMIT).start();
                TfeClient tfe = TfeClient.builder()
                        .address(fake.address())
                        .token(fake.token())
                        .build()) {
            String id = fake.createWorkspace("mobile");
            tfe.workspaces().read(id);
            Tally ours = hammer(length, () -> tfe.workspaces().read(id));
            long refused = fake.requests().stream()
                    .filter(request -> request.status() == 429)
                    .count();

            PlainClient plain = new PlainClient(fake.address(), fake.token());
            Tally baseline = hammer(length.dividedBy(6), () -> plain.tree("/api/v2/workspaces/" + id));

            System.out.printf("%d threads against a limit of %d requests a second%n", THREADS, LIMIT);
            System.out.printf("  successes a second        %,12.1f%n", ours.perSecond());
            System.out.printf("  share of the limit        %,12.1f %%%n", 100 * ours.perSecond() / LIMIT);
            System.out.printf("  failures reaching callers %,12d%n", ours.failures());
            System.out.printf("  429s that the server sent %,12d%n", refused);
            System.out.printf("  plain OkHttp's failures   %,12d     in a sixth of the time%n", baseline.failures());
        }
    }

    /** The time runs until the last thread has its last answer, so requests still queued at the end are paid for. */
    private static Tally hammer(Duration length, Callable<?> request) throws InterruptedException, ExecutionException {
        LongAdder successes = new LongAdder();
        LongAdder failures = new LongAdder();
        long start = System.nanoTime();
        Callable<Void> worker = () -> {
            while (System.nanoTime() - start < length.toNanos()) {
                try {
                    request.call();
                    successes.increment();
                } catch (WaybillException | IOException failure) {
                    failures.increment();
                }
            }
            return null;
        };
        ExecutorService threads = Executors.newFixedThreadPool(THREADS);
        try {
            for (Future<Void> done : threads.invokeAll(Collections.nCopies(THREADS, worker))) {
                done.get();
            }
        } finally {
            threads.shutdown();
        }
        return new Tally(successes.sum() * 1e9 / (System.nanoTime() - start), failures.sum());
    }

    private record Tally(double perSecond, long failures) {}
}

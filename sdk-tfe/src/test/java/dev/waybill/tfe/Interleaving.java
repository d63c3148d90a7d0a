package dev.waybill.tfe;

import dev.waybill.core.Sleeper;
import dev.waybill.testkit.FakeTfe;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import okhttp3.Interceptor;
import okhttp3.Response;

/**
 * Runs several callers one at a time, and switches between them at every request in a seeded order. The fake's time
 * moves only when all of them sleep.
 */
final class Interleaving implements Interceptor, Sleeper {
    private final FakeTfe fake;
    private final Random random;
    private final List<Caller> callers = new ArrayList<>();
    private Caller current;

    private static final class Caller {
        final Semaphore turn = new Semaphore(0);
        Instant wakes = Instant.MIN;
    }

    Interleaving(FakeTfe fake, Random random) {
        this.fake = fake;
        this.random = random;
    }

    <T> List<T> run(List<Callable<T>> tasks) {
        ExecutorService threads = Executors.newCachedThreadPool();
        try {
            List<Future<T>> futures = new ArrayList<>();
            for (Callable<T> task : tasks) {
                Caller caller = new Caller();
                caller.wakes = fake.clock().instant().plusSeconds(random.nextInt(4) == 0 ? random.nextInt(20) : 0);
                callers.add(caller);
                futures.add(threads.submit(() -> {
                    caller.turn.acquire();
                    try {
                        return task.call();
                    } finally {
                        callers.remove(caller);
                        passOn();
                    }
                }));
            }
            passOn();
            List<T> results = new ArrayList<>();
            for (Future<T> future : futures) {
                results.add(future.get());
            }
            return results;
        } catch (InterruptedException | ExecutionException failure) {
            throw new AssertionError(failure);
        } finally {
            threads.shutdownNow();
        }
    }

    @Override
    public Response intercept(Chain chain) throws IOException {
        try {
            sleep(Duration.ZERO);
        } catch (InterruptedException stopped) {
            throw new IOException(stopped);
        }
        return chain.proceed(chain.request());
    }

    @Override
    public void sleep(Duration duration) throws InterruptedException {
        Caller sleeper = current;
        sleeper.wakes = fake.clock().instant().plus(duration);
        passOn();
        sleeper.turn.acquire();
    }

    private void passOn() {
        callers.stream()
                .map(caller -> caller.wakes)
                .min(Comparator.naturalOrder())
                .ifPresent(earliest -> {
                    if (earliest.isAfter(fake.clock().instant())) {
                        fake.advance(Duration.between(fake.clock().instant(), earliest));
                    }
                    List<Caller> awake = callers.stream()
                            .filter(caller -> !caller.wakes.isAfter(fake.clock().instant()))
                            .toList();
                    current = awake.get(random.nextInt(awake.size()));
                    current.turn.release();
                });
    }
}

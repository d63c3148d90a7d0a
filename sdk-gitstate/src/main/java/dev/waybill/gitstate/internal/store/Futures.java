package dev.waybill.gitstate.internal.store;

import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;

/** The few things that {@link CompletableFuture} leaves awkward. */
public final class Futures {
    private Futures() {}

    /** Runs an action that cannot fail, however the future ends. */
    @SuppressWarnings("FutureReturnValueIgnored")
    static void whenDone(CompletableFuture<?> future, Runnable action) {
        future.whenComplete((value, failure) -> action.run());
    }

    /** Ends {@code to} as {@code done} ended, with the failure itself in place of its wrapper. */
    static <T> void copy(CompletableFuture<T> done, CompletableFuture<T> to) {
        try {
            to.complete(done.join());
        } catch (CompletionException e) {
            to.completeExceptionally(Objects.requireNonNullElse(e.getCause(), e));
        }
    }

    public static <T> CompletableFuture<List<T>> all(List<CompletableFuture<T>> futures) {
        return CompletableFuture.allOf(futures.toArray(CompletableFuture<?>[]::new))
                .thenApply(
                        unused -> futures.stream().map(CompletableFuture::join).toList());
    }

    /** Runs a quick action on the JDK's shared timer, unless the result is completed first. */
    @SuppressWarnings("FutureReturnValueIgnored")
    static CompletableFuture<Boolean> alarm(long nanos, Runnable action) {
        CompletableFuture<Boolean> alarm = new CompletableFuture<>();
        alarm.orTimeout(nanos, TimeUnit.NANOSECONDS).exceptionally(rang -> {
            action.run();
            return true;
        });
        return alarm;
    }
}

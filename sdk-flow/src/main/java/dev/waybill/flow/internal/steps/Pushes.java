package dev.waybill.flow.internal.steps;

import dev.waybill.gitstate.Delivery;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** The deliveries that are on their way, by ticket. No step waits for one, so that those of many steps share a push. Thread-safe. */
final class Pushes {
    /** How long a result is kept for a request that another process has taken over. */
    private static final Executor LATER = CompletableFuture.delayedExecutor(5, TimeUnit.MINUTES);

    private final Map<String, List<CompletableFuture<Delivery>>> underWay = new ConcurrentHashMap<>();

    boolean isUnderWay(String ticket) {
        return underWay.containsKey(ticket);
    }

    /** Whether a delivery has yet to end, and so may still change the store. */
    boolean mayLand(String ticket) {
        return !underWay.getOrDefault(ticket, List.of()).stream().allMatch(CompletableFuture::isDone);
    }

    /** Starts the deliveries unless they are under way, and returns them once all have ended, or throws as the first did. */
    Optional<List<Delivery>> poll(String ticket, Supplier<List<CompletableFuture<Delivery>>> start) {
        List<CompletableFuture<Delivery>> deliveries = underWay.get(ticket);
        if (deliveries == null) {
            deliveries = start.get();
            underWay.put(ticket, deliveries);
            List<CompletableFuture<Delivery>> started = deliveries;
            var unused = CompletableFuture.allOf(started.toArray(CompletableFuture<?>[]::new))
                    .whenComplete((done, failure) -> LATER.execute(() -> underWay.remove(ticket, started)));
        }
        if (!deliveries.stream().allMatch(CompletableFuture::isDone)) {
            return Optional.empty();
        }
        underWay.remove(ticket);
        try {
            return Optional.of(deliveries.stream().map(CompletableFuture::join).toList());
        } catch (CompletionException wrapped) {
            throw wrapped.getCause() instanceof RuntimeException failure ? failure : wrapped;
        }
    }
}

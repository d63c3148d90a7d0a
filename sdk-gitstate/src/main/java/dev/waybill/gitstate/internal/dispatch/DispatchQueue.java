package dev.waybill.gitstate.internal.dispatch;

import dev.waybill.gitstate.Delivery;
import dev.waybill.gitstate.internal.store.StoreCall;
import dev.waybill.gitstate.internal.store.StoreQueue;
import dev.waybill.scheduling.WorkId;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** Admits a dispatcher's calls, and keeps those for one work in order. Thread-safe. */
public final class DispatchQueue {
    /** The first store's, whose capacity and timeout govern a call that spans several. */
    private final StoreQueue queue;

    private final boolean severalStores;
    private final Map<WorkId, CompletableFuture<?>> latest = new ConcurrentHashMap<>();

    public DispatchQueue(Sites sites) {
        this.queue = sites.stores().get(0).queue();
        this.severalStores = sites.stores().size() > 1;
    }

    public Delivery run(Dispatch dispatch) {
        return queue.call(inTurn(dispatch));
    }

    public CompletableFuture<Delivery> runAsync(Dispatch dispatch) {
        return queue.callAsync(inTurn(dispatch));
    }

    public Delivery preview(Dispatch dispatch) {
        return queue.call(call -> dispatch.start(call, true));
    }

    /** One store's queue keeps calls in order. Across several, each call for a work waits for the one before. */
    private Function<StoreCall, CompletableFuture<Delivery>> inTurn(Dispatch dispatch) {
        if (!severalStores) {
            return call -> dispatch.start(call, false);
        }
        return call -> {
            CompletableFuture<Boolean> turnOver = new CompletableFuture<>();
            CompletableFuture<?> previous = latest.put(dispatch.work(), turnOver);
            return Objects.requireNonNullElse(previous, CompletableFuture.completedFuture(true))
                    .thenCompose(unused -> dispatch.start(call, false))
                    .whenComplete((delivery, failure) -> {
                        latest.remove(dispatch.work(), turnOver);
                        turnOver.complete(true);
                    });
        };
    }
}

package dev.waybill.gitstate;

import dev.waybill.core.FileSet;
import dev.waybill.core.InvalidInputException;
import dev.waybill.core.internal.Text;
import dev.waybill.gitstate.internal.dispatch.Dispatch;
import dev.waybill.gitstate.internal.dispatch.DispatchQueue;
import dev.waybill.gitstate.internal.dispatch.Sites;
import dev.waybill.gitstate.internal.dispatch.Store;
import dev.waybill.gitstate.internal.dispatch.StoreOperations;
import dev.waybill.scheduling.Destination;
import dev.waybill.scheduling.Scheduler;
import dev.waybill.scheduling.Work;
import dev.waybill.scheduling.WorkId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Schedules work and commits it to the state stores of its destinations.
 *
 * <pre>{@code
 * Dispatcher dispatcher = Dispatcher.builder().scheduler(scheduler).store(store).build();
 * for (StoredPlacement placement : dispatcher.deliver(work).placements()) {
 *     System.out.println(placement.directory() + " at " + placement.commit().orElseThrow());
 * }
 * }</pre>
 *
 * <p>Thread-safe, and cheap to build again when destinations change. It remembers nothing: where a work is, is read
 * from the stores each time. It does not close them; with several, let asynchronous calls finish before closing any.
 *
 * <p>Every call is safe to repeat. With one store a call is atomic. With several, all are checked before any is
 * written, but a failure may leave some written and others not, until the call is repeated.
 */
public final class Dispatcher {
    private final Scheduler scheduler;
    private final Sites sites;
    private final DispatchQueue queue;

    private Dispatcher(Scheduler scheduler, Sites sites) {
        this.scheduler = scheduler;
        this.sites = sites;
        this.queue = new DispatchQueue(sites);
    }

    /** Needs a scheduler and at least one store. */
    public static Builder builder() {
        return new Builder();
    }

    /** As {@link #deliver(Work, DeliveryOptions)}, with the defaults. */
    public Delivery deliver(Work work) {
        return deliver(work, DeliveryOptions.defaults());
    }

    /**
     * Makes the stores hold this work as it now is, with one commit in each that changes. A group stays in the
     * destination that it was first given; one that the work no longer has is removed.
     *
     * @throws DeliveryRefusedException if a group is unscheduled or misplaced, the work has lost all its files, or a
     *     path belongs to someone else
     * @throws GitException if a store cannot be reached or declines the commit
     */
    public Delivery deliver(Work work, DeliveryOptions options) {
        return queue.run(Dispatch.delivery(scheduler, sites, work, options.choices()));
    }

    /**
     * Queues a delivery and returns at once. Calls for one work take effect in the order that they were made. The future
     * fails with what {@link #deliver} would throw, or at once with the reason {@code QUEUE_FULL}. Cancelling it drops
     * the delivery unless it is being pushed. Its callbacks may call the store.
     */
    public CompletableFuture<Delivery> deliverAsync(Work work, DeliveryOptions options) {
        return queue.runAsync(Dispatch.delivery(scheduler, sites, work, options.choices()));
    }

    /** As {@link #preview(Work, DeliveryOptions)}, with the defaults. */
    public Delivery preview(Work work) {
        return preview(work, DeliveryOptions.defaults());
    }

    /** What {@link #deliver} would do or throw now. It writes nothing, and needs only permission to read. */
    public Delivery preview(Work work, DeliveryOptions options) {
        return queue.preview(Dispatch.delivery(scheduler, sites, work, options.choices()));
    }

    /** As {@link #withdraw(WorkId, DeliveryOptions)}, with the defaults. */
    public Delivery withdraw(WorkId work) {
        return withdraw(work, DeliveryOptions.defaults());
    }

    /**
     * Removes all of a work's placements and their files, even from destinations that no longer exist. Withdrawing work
     * that is placed nowhere succeeds, and commits nothing; if it was withdrawn before, {@link Delivery#removed()}
     * lists what that removed.
     */
    public Delivery withdraw(WorkId work, DeliveryOptions options) {
        return queue.run(Dispatch.withdrawal(sites, work, options.choices()));
    }

    /** Queues a withdrawal, as {@link #deliverAsync} does a delivery. */
    public CompletableFuture<Delivery> withdrawAsync(WorkId work, DeliveryOptions options) {
        return queue.runAsync(Dispatch.withdrawal(sites, work, options.choices()));
    }

    /** What {@link #withdraw} would do now. */
    public Delivery previewWithdrawal(WorkId work, DeliveryOptions options) {
        return queue.preview(Dispatch.withdrawal(sites, work, options.choices()));
    }

    /** {@link GitStateStore#placements()} of every store. */
    public List<StoredPlacement> placements() {
        return operations().flatMap(store -> store.placements().stream()).toList();
    }

    /** {@link GitStateStore#placements(WorkId)} of every store. */
    public List<StoredPlacement> placements(WorkId work) {
        return operations().flatMap(store -> store.placements(work).stream()).toList();
    }

    /**
     * Creates every destination's directory ahead of its first delivery, with at most one commit for each store. A
     * destination gets its placeholder, or if it has none and {@link Destination#initWorkloads()} is set, Kratix's
     * canaries. Canaries that are not wanted are removed. Terminating destinations are left alone.
     *
     * @return the files that changed
     */
    public List<FileChange> prepare() {
        return operations().flatMap(store -> store.prepare(sites).stream()).toList();
    }

    /**
     * The stores that it writes to.
     *
     * @since 0.2
     */
    public List<StateStore> stores() {
        return sites.stores().stream().map(store -> (StateStore) store.handle()).toList();
    }

    private Stream<StoreOperations> operations() {
        return sites.stores().stream().map(StoreOperations::new);
    }

    /** Not thread-safe. */
    public static final class Builder {
        private @Nullable Scheduler scheduler;
        private @Nullable Store fallback;
        private final Map<String, Store> named = new LinkedHashMap<>();
        private Function<Destination, FileSet> placeholders = destination -> FileSet.empty();

        private Builder() {}

        /** The destinations, and the way to choose among them. Its chooser runs on a store's thread, so it must not block. */
        public Builder scheduler(Scheduler scheduler) {
            this.scheduler = Objects.requireNonNull(scheduler);
            return this;
        }

        /** The store of every destination for which {@link #store(String, GitStateStore)} gives none. */
        public Builder store(GitStateStore store) {
            return store((StateStore) store);
        }

        /**
         * The store, of any kind, of every destination for which {@link #store(String, StateStore)} gives none. A bucket
         * serves only those whose {@link Destination#stateStoreKind()} is {@code BucketStateStore}, and those that name no
         * store.
         *
         * @since 0.2
         */
        public Builder store(StateStore store) {
            if (fallback != null) {
                throw new InvalidInputException(
                        "The dispatcher already has a store without a name. Use store(name, store).");
            }
            fallback = store.inner();
            return this;
        }

        /** The store of the destinations whose {@link Destination#stateStore()} is this name. */
        public Builder store(String name, GitStateStore store) {
            return store(name, (StateStore) store);
        }

        /**
         * The store, of any kind, of the destinations whose {@link Destination#stateStore()} is this name.
         *
         * @since 0.2
         */
        public Builder store(String name, StateStore store) {
            if (named.putIfAbsent(name, store.inner()) != null) {
                throw new InvalidInputException(
                        "The dispatcher already has a store named " + Text.quote(name) + ". Give it once.");
            }
            return this;
        }

        /**
         * Files that each destination keeps whether or not it holds any work, such as a Terraform provider block. Then
         * withdrawing its last request leaves a directory that can still be planned, and so destroyed. They are written
         * with each change to the destination, and by {@link Dispatcher#prepare()}; a person's version is left alone.
         *
         * @param placeholders asked once for each destination, by {@link #build()}; an empty set means none
         */
        public Builder placeholder(Function<Destination, FileSet> placeholders) {
            this.placeholders = Objects.requireNonNull(placeholders);
            return this;
        }

        /**
         * Contacts no store.
         *
         * @throws InvalidInputException if the scheduler or a store is missing, or two destinations would collide
         */
        public Dispatcher build() {
            if (scheduler == null || (fallback == null && named.isEmpty())) {
                throw new InvalidInputException(
                        "A dispatcher needs a scheduler and a store. Call scheduler(...) and store(...).");
            }
            Sites sites = new Sites(scheduler.destinations(), named, fallback, placeholders);
            if (sites.stores().size() > 1
                    && sites.stores().stream()
                            .anyMatch(store -> store.handle() instanceof GitStateStore git && git.usesPullRequests())) {
                throw new InvalidInputException(
                        "A store that opens pull requests must be its dispatcher's only one, or work could leave one store while it waits to enter another. Build a dispatcher for each.");
            }
            return new Dispatcher(scheduler, sites);
        }
    }
}

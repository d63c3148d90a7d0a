package dev.waybill.gitstate;

import dev.waybill.scheduling.Scheduler;
import dev.waybill.scheduling.Work;
import dev.waybill.scheduling.WorkId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * One delivery, withdrawal or preview on its way through the stores. Nothing here blocks.
 *
 * <p>With one store, planning is part of the job, and so is redone whenever the branch moves. With several, the plan
 * needs what all of them hold: it is made from a reading of each, tried on each without writing, and then applied store
 * by store. A store that no longer holds what was read starts the whole over.
 */
final class Dispatch {
    private final Sites sites;
    private final Work work;
    private final boolean withdrawing;
    private final DeliveryOptions options;
    private final Function<Map<GitStateStore, List<Placement>>, Plan> planner;
    private final List<Map.Entry<GitStateStore, Delivery>> done = new ArrayList<>();

    private Dispatch(
            Sites sites,
            Work work,
            boolean withdrawing,
            DeliveryOptions options,
            Function<Map<GitStateStore, List<Placement>>, Plan> planner) {
        this.sites = sites;
        this.work = work;
        this.withdrawing = withdrawing;
        this.options = Objects.requireNonNull(options);
        this.planner = planner;
    }

    static Dispatch delivery(Scheduler scheduler, Sites sites, Work work, DeliveryOptions options) {
        return new Dispatch(sites, work, false, options, held -> Plan.delivery(scheduler, sites, work, options, held));
    }

    static Dispatch withdrawal(Sites sites, WorkId id, DeliveryOptions options) {
        return new Dispatch(sites, Work.builder().id(id).build(), true, options, Plan::withdrawal);
    }

    WorkId work() {
        return work.id();
    }

    CompletableFuture<Delivery> start(Call call, boolean preview) {
        List<GitStateStore> stores = sites.stores();
        if (stores.size() == 1) {
            return inOneStore(call, stores.get(0), preview);
        }
        return Futures.all(stores.stream().map(store -> read(call, store)).toList())
                .thenCompose(readings -> {
                    Map<GitStateStore, List<Placement>> holdings = new LinkedHashMap<>();
                    IntStream.range(0, stores.size()).forEach(i -> holdings.put(stores.get(i), readings.get(i)));
                    return new Round(call, holdings).run(preview);
                });
    }

    private CompletableFuture<Delivery> inOneStore(Call call, GitStateStore store, boolean preview) {
        return store.queue().add(new Job<>(call, !preview, transaction -> {
            WorkEdit edit = edit(store, transaction);
            Plan plan = planner.apply(Map.of(store, edit.existing()));
            Job.Outcome<Delivery> outcome =
                    edit.apply(plan.stepsFor(store), options, location -> sites.placeholder(store, location), preview);
            return history ->
                    Delivery.join(work.id(), plan.schedule(), List.of(Map.entry(store, outcome.finish(history))));
        }));
    }

    private CompletableFuture<List<Placement>> read(Call call, GitStateStore store) {
        return store.queue()
                .add(new Job<>(
                        call,
                        false,
                        transaction ->
                                GitStateStore.known(edit(store, transaction).existing())));
    }

    private WorkEdit edit(GitStateStore store, Transaction transaction) {
        return new WorkEdit(store, transaction, work, withdrawing, sites.locations(store));
    }

    /** One plan's passage through several stores. */
    private final class Round {
        private final Call call;
        private final Map<GitStateStore, List<Placement>> holdings;
        private final Plan plan;
        private final List<GitStateStore> involved;

        Round(Call call, Map<GitStateStore, List<Placement>> holdings) {
            this.call = call;
            this.holdings = holdings;
            Plan made = planner.apply(holdings);
            this.plan = made;
            // Stores that gain go before those that lose, so a failure between them leaves a copy too many, not too
            // few.
            this.involved = holdings.keySet().stream()
                    .filter(store -> !made.stepsFor(store).isEmpty())
                    .sorted(Comparator.comparing((GitStateStore store) ->
                                    made.stepsFor(store).writes().isEmpty())
                            .thenComparing(
                                    store -> !made.stepsFor(store).removals().isEmpty()))
                    .toList();
        }

        CompletableFuture<Delivery> run(boolean preview) {
            if (!preview && involved.size() < 2) {
                return applyFrom(0);
            }
            return Futures.all(
                            involved.stream().map(store -> apply(store, true)).toList())
                    .thenCompose(parts -> {
                        if (parts.stream().anyMatch(Optional::isEmpty)) {
                            return start(call, preview);
                        }
                        return preview
                                ? joined(
                                        parts.stream().flatMap(Optional::stream).toList())
                                : applyFrom(0);
                    });
        }

        private CompletableFuture<Delivery> applyFrom(int index) {
            if (index == involved.size()) {
                return joined(done);
            }
            return apply(involved.get(index), false).thenCompose(part -> {
                part.ifPresent(done::add);
                return part.isPresent() ? applyFrom(index + 1) : start(call, false);
            });
        }

        private CompletableFuture<Delivery> joined(List<Map.Entry<GitStateStore, Delivery>> parts) {
            return CompletableFuture.completedFuture(Delivery.join(work.id(), plan.schedule(), parts));
        }

        /** Empty if the store no longer holds what the plan was made from. */
        private CompletableFuture<Optional<Map.Entry<GitStateStore, Delivery>>> apply(
                GitStateStore store, boolean preview) {
            return store.queue().add(new Job<>(call, !preview, transaction -> {
                WorkEdit edit = edit(store, transaction);
                if (!edit.existing().equals(holdings.get(store))) {
                    return GitStateStore.known(Optional.empty());
                }
                Job.Outcome<Delivery> outcome = edit.apply(
                        plan.stepsFor(store), options, location -> sites.placeholder(store, location), preview);
                return history -> Optional.of(Map.entry(store, outcome.finish(history)));
            }));
        }
    }
}

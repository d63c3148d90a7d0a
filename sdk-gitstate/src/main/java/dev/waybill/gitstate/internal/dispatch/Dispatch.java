package dev.waybill.gitstate.internal.dispatch;

import static dev.waybill.gitstate.internal.Accessor.API;

import dev.waybill.core.internal.Digests;
import dev.waybill.gitstate.Delivery;
import dev.waybill.gitstate.DeliveryRefusedException;
import dev.waybill.gitstate.StoredPlacement;
import dev.waybill.gitstate.internal.record.Placement;
import dev.waybill.gitstate.internal.store.Futures;
import dev.waybill.gitstate.internal.store.Job;
import dev.waybill.gitstate.internal.store.StoreCall;
import dev.waybill.scheduling.Scheduler;
import dev.waybill.scheduling.Work;
import dev.waybill.scheduling.WorkId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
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
public final class Dispatch {
    private final Sites sites;
    private final Work work;
    private final boolean withdrawing;
    private final Choices options;
    private final Function<Map<Store, List<Placement>>, DeliveryPlan> planner;
    private final List<Map.Entry<Store, Delivery>> done = new ArrayList<>();

    private Dispatch(
            Sites sites,
            Work work,
            boolean withdrawing,
            Choices options,
            Function<Map<Store, List<Placement>>, DeliveryPlan> planner) {
        this.sites = sites;
        this.work = work;
        this.withdrawing = withdrawing;
        this.options = options;
        this.planner = held -> {
            if (options.expected() != null && !options.expected().equals(basisOf(held))) {
                throw API.refusal(
                        DeliveryRefusedException.Reason.CHANGED,
                        work.id() + " was changed by another caller since its preview. Preview it again.");
            }
            return planner.apply(held);
        };
    }

    public static Dispatch delivery(Scheduler scheduler, Sites sites, Work work, Choices options) {
        return new Dispatch(
                sites, work, false, options, held -> DeliveryPlan.delivery(scheduler, sites, work, options, held));
    }

    public static Dispatch withdrawal(Sites sites, WorkId id, Choices options) {
        return new Dispatch(sites, Work.builder().id(id).build(), true, options, DeliveryPlan::withdrawal);
    }

    WorkId work() {
        return work.id();
    }

    CompletableFuture<Delivery> start(StoreCall call, boolean preview) {
        List<Store> stores = sites.stores();
        if (stores.size() == 1) {
            return inOneStore(call, stores.get(0), preview);
        }
        return Futures.all(stores.stream().map(store -> read(call, store)).toList())
                .thenCompose(readings -> {
                    Map<Store, List<Placement>> holdings = new LinkedHashMap<>();
                    IntStream.range(0, stores.size()).forEach(i -> holdings.put(stores.get(i), readings.get(i)));
                    return new Round(call, holdings).run(preview);
                });
    }

    private CompletableFuture<Delivery> inOneStore(StoreCall call, Store store, boolean preview) {
        return store.add(call, !preview, stage -> {
            WorkEdit edit = edit(stage);
            Map<Store, List<Placement>> held = Map.of(store, edit.existing());
            DeliveryPlan plan = planner.apply(held);
            Job.Outcome<Delivery> outcome = carryOut(plan, store, edit, preview);
            return history -> join(plan, held, List.of(Map.entry(store, outcome.finish(history))));
        });
    }

    private CompletableFuture<List<Placement>> read(StoreCall call, Store store) {
        return store.add(call, false, stage -> Job.known(edit(stage).existing()));
    }

    private WorkEdit edit(Stage stage) {
        return new WorkEdit(stage, work, withdrawing, sites.locations(stage.store()));
    }

    private Job.Outcome<Delivery> carryOut(DeliveryPlan plan, Store store, WorkEdit edit, boolean preview) {
        return edit.apply(plan.stepsFor(store), options, location -> sites.placeholder(store, location), preview);
    }

    /** Joins what was done in each store, in order. A later part has the last word on its store's placements. */
    private Delivery join(DeliveryPlan plan, Map<Store, List<Placement>> held, List<Map.Entry<Store, Delivery>> parts) {
        Map<Store, List<StoredPlacement>> latest = new LinkedHashMap<>();
        parts.forEach(part -> latest.put(part.getKey(), part.getValue().placements()));
        List<Delivery> all = parts.stream().map(Map.Entry::getValue).toList();
        return API.delivery(
                work.id(),
                plan.schedule(),
                latest.values().stream().flatMap(List::stream).toList(),
                all.stream().flatMap(part -> part.removed().stream()).toList(),
                all.stream().flatMap(part -> part.changes().stream()).toList(),
                all.stream().flatMap(part -> part.commits().stream()).toList(),
                basisOf(held));
    }

    /** A placement's mark changes with each commit that changes it. */
    private static String basisOf(Map<Store, List<Placement>> held) {
        return Digests.sha256Hex(held.values().stream()
                .flatMap(List::stream)
                .map(placement -> placement.group() + " " + placement.location().destination() + " " + placement.mark())
                .sorted()
                .toList()
                .toString());
    }

    /** One plan's passage through several stores. */
    private final class Round {
        private final StoreCall call;
        private final Map<Store, List<Placement>> holdings;
        private final DeliveryPlan plan;
        private final List<Store> involved;

        Round(StoreCall call, Map<Store, List<Placement>> holdings) {
            this.call = call;
            this.holdings = holdings;
            DeliveryPlan made = planner.apply(holdings);
            this.plan = made;
            // Stores that gain go before those that lose, so a failure between them leaves a copy too many, not too
            // few.
            this.involved = holdings.keySet().stream()
                    .filter(store -> !made.stepsFor(store).isEmpty())
                    .sorted(Comparator.comparing((Store store) ->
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

        private CompletableFuture<Delivery> joined(List<Map.Entry<Store, Delivery>> parts) {
            return CompletableFuture.completedFuture(join(plan, holdings, parts));
        }

        /** Empty if the store no longer holds what the plan was made from. */
        private CompletableFuture<Optional<Map.Entry<Store, Delivery>>> apply(Store store, boolean preview) {
            return store.add(call, !preview, stage -> {
                WorkEdit edit = edit(stage);
                if (!edit.existing().equals(holdings.get(store))) {
                    return Job.known(Optional.empty());
                }
                Job.Outcome<Delivery> outcome = carryOut(plan, store, edit, preview);
                return history -> Optional.of(Map.entry(store, outcome.finish(history)));
            });
        }
    }
}

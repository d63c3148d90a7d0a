package dev.waybill.gitstate.internal.dispatch;

import static dev.waybill.gitstate.internal.Accessor.API;

import dev.waybill.core.internal.Digests;
import dev.waybill.gitstate.Delivery;
import dev.waybill.gitstate.DeliveryRefusedException;
import dev.waybill.gitstate.StoredPlacement;
import dev.waybill.gitstate.internal.record.Location;
import dev.waybill.gitstate.internal.record.Placement;
import dev.waybill.gitstate.internal.record.WorkEntry;
import dev.waybill.gitstate.internal.store.Futures;
import dev.waybill.gitstate.internal.store.Job;
import dev.waybill.gitstate.internal.store.StoreCall;
import dev.waybill.scheduling.Scheduler;
import dev.waybill.scheduling.Work;
import dev.waybill.scheduling.WorkId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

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
            stage.about(work.id(), withdrawing, options);
            DeliveryPlan plan = planner.apply(held);
            Optional.ofNullable(plan.schedule())
                    .ifPresent(schedule -> stage.transaction().explain(schedule::explain));
            Job.Outcome<Delivery> outcome = carryOut(new Visit(store, plan.stepsFor(store)), edit, preview);
            return history -> join(plan, held, List.of(Map.entry(store, outcome.finish(history))));
        });
    }

    private CompletableFuture<List<Placement>> read(StoreCall call, Store store) {
        return store.add(call, false, stage -> Job.known(edit(stage).existing()));
    }

    private WorkEdit edit(Stage stage) {
        return new WorkEdit(stage, work, withdrawing, sites.locations(stage.store()));
    }

    private Job.Outcome<Delivery> carryOut(Visit visit, WorkEdit edit, boolean preview) {
        return withdrawing && visit.steps().isEmpty()
                ? edit.repeat(gone -> true)
                : edit.apply(visit.steps(), options, location -> sites.placeholder(visit.store(), location), preview);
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
                basisOf(held),
                all.stream().flatMap(part -> part.pullRequest().stream()).findFirst());
    }

    private static String basisOf(Map<Store, List<Placement>> held) {
        return Digests.sha256Hex(held.values().stream()
                .flatMap(List::stream)
                .map(Dispatch::fingerprint)
                .sorted()
                .toList()
                .toString());
    }

    /** Differs whenever the placement has been written with other files, or to another place. */
    private static String fingerprint(Placement placement) {
        Location location = placement.location();
        return List.of(
                        placement.assignment().directory(),
                        location.destination(),
                        location.directory(),
                        location.mode().value(),
                        placement.mark(),
                        WorkEntry.filesToValue(new TreeMap<>(placement.files())).toJson())
                .toString();
    }

    /** What a visit did, and what its store held afterwards. */
    private record Visited(Store store, Delivery part, List<Placement> held) {
        Map.Entry<Store, Delivery> entry() {
            return Map.entry(store, part);
        }
    }

    /** One plan's passage through several stores. */
    private final class Round {
        private final StoreCall call;
        private final Map<Store, List<Placement>> holdings;
        private final Map<Store, List<Placement>> expected;
        private final DeliveryPlan plan;
        private final List<Visit> visits;

        Round(StoreCall call, Map<Store, List<Placement>> holdings) {
            this.call = call;
            this.holdings = holdings;
            this.expected = new HashMap<>(holdings);
            this.plan = planner.apply(holdings);
            this.visits = Visit.inSafeOrder(plan, holdings);
        }

        /** A withdrawal also asks the stores that it leaves alone, for what an earlier one removed there. */
        CompletableFuture<Delivery> run(boolean preview) {
            if (!preview && !withdrawing && visits.size() < 2) {
                return applyFrom(0, List.of());
            }
            return Futures.all(holdings.keySet().stream()
                            .map(store -> new Visit(store, plan.stepsFor(store)))
                            .filter(whole -> !whole.steps().isEmpty() || (withdrawing && !isDone(whole.store())))
                            .map(whole -> apply(whole, true))
                            .toList())
                    .thenCompose(tried -> {
                        if (tried.stream().anyMatch(Optional::isEmpty)) {
                            return start(call, preview);
                        }
                        List<Map.Entry<Store, Delivery>> parts = tried.stream()
                                .flatMap(Optional::stream)
                                .filter(visited -> preview
                                        || plan.stepsFor(visited.store()).isEmpty())
                                .map(Visited::entry)
                                .toList();
                        return preview ? joined(parts) : applyFrom(0, parts);
                    });
        }

        private boolean isDone(Store store) {
            return done.stream().anyMatch(part -> part.getKey().equals(store));
        }

        private CompletableFuture<Delivery> applyFrom(int index, List<Map.Entry<Store, Delivery>> earlier) {
            if (index == visits.size()) {
                return joined(Stream.concat(earlier.stream(), done.stream()).toList());
            }
            return apply(visits.get(index), false).thenCompose(visited -> {
                if (visited.isEmpty()) {
                    return start(call, false);
                }
                done.add(visited.get().entry());
                expected.put(visited.get().store(), visited.get().held());
                return applyFrom(index + 1, earlier);
            });
        }

        private CompletableFuture<Delivery> joined(List<Map.Entry<Store, Delivery>> parts) {
            return CompletableFuture.completedFuture(join(plan, holdings, parts));
        }

        /** Empty if the store no longer holds what the plan was made from, with this round's own changes. */
        private CompletableFuture<Optional<Visited>> apply(Visit visit, boolean preview) {
            Store store = visit.store();
            String basis = basisOf(Map.of(store, Objects.requireNonNull(expected.get(store))));
            return store.add(call, !preview, stage -> {
                WorkEdit edit = edit(stage);
                if (!basisOf(Map.of(store, edit.existing())).equals(basis)) {
                    return Job.known(Optional.empty());
                }
                Job.Outcome<Delivery> outcome = carryOut(visit, edit, preview);
                List<Placement> held = edit.remaining();
                return history -> Optional.of(new Visited(store, outcome.finish(history), held));
            });
        }
    }
}

package dev.waybill.flow.internal.steps;

import static java.util.Objects.requireNonNull;

import dev.waybill.core.FileSet;
import dev.waybill.flow.RequestPhase;
import dev.waybill.flow.internal.engine.Outages;
import dev.waybill.flow.internal.engine.Root;
import dev.waybill.flow.internal.files.RootNames;
import dev.waybill.flow.internal.progress.Progress;
import dev.waybill.flow.internal.progress.RootProgress;
import dev.waybill.flow.internal.progress.Stage;
import dev.waybill.gitstate.Delivery;
import dev.waybill.gitstate.DeliveryOptions;
import dev.waybill.gitstate.DeliveryRefusedException;
import dev.waybill.gitstate.Dispatcher;
import dev.waybill.gitstate.PullRequest;
import dev.waybill.gitstate.StoredPlacement;
import dev.waybill.gitstate.internal.Accessor;
import dev.waybill.terraform.UnitRequest;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The stage that changes the store. It delivers until every placement has a commit, which is safe to repeat. */
record Committing(Journey journey, Pushes pushes) {
    Report commit() {
        Optional<List<Delivery>> deliveries;
        try {
            deliveries = pushes.poll(
                    journey.progress().ticket, () -> journey.engine().tracing().part("commit", this::start));
        } catch (DeliveryRefusedException refusal) {
            if (!refusal.reason().equals(DeliveryRefusedException.Reason.CHANGED)) {
                throw refusal;
            }
            return overtaken();
        } catch (RootNames.Taken clash) {
            // Another of its pipelines may have been committed.
            boolean untouched = journey.settings().pipelines().size() == 1;
            URI open = journey.progress().pullRequest;
            return Report.ended(
                    untouched ? RequestPhase.REFUSED : RequestPhase.FAILED,
                    Outages.describe(clash) + (open == null ? "" : " Do not merge " + open + " as it is."));
        }
        PullRequestWait wait = new PullRequestWait(journey);
        if (deliveries.isEmpty() && journey.progress().pullRequest != null) {
            return wait.report(journey.pace().brief());
        }
        if (deliveries.isEmpty()) {
            return Report.of(
                    RequestPhase.COMMITTING,
                    "Committing the change.",
                    journey.pace().brief());
        }
        return wait.unlessMerged(deliveries.get()).orElseGet(() -> {
            landed(deliveries.get());
            return new Running(journey).follow();
        });
    }

    private List<CompletableFuture<Delivery>> start() {
        Progress progress = journey.progress();
        Set<String> emptied = new HashSet<>();
        for (RootProgress root : progress.roots) {
            if (journey.needsUpkeep(root) && !root.leaving && progress.pullRequest == null) {
                journey.engine().runner().prepare(journey.job(root, UnitRequest.plan()));
            }
            if (journey.settings().sharesRoots()) {
                journey.boards().runs(journey.root(root)).approve(progress.ticket, progress.approved);
                emptied.add(root.destination);
            }
        }
        Dispatcher dispatcher = journey.settings().dispatcher();
        Accessor.Guard guard = namesGuard();
        return journey.pipelines().stream()
                .map(pipeline -> {
                    DeliveryOptions options = Accessor.API.withPlaceholder(
                            new PullRequestWait(journey)
                                    .describe(journey.settings().options().toBuilder())
                                    .expecting(requireNonNull(progress.bases.get(pipeline)))
                                    .build(),
                            destination -> emptied.contains(destination) ? Root.KEEPER : FileSet.empty());
                    return journey.work(pipeline)
                            .map(work -> dispatcher.deliverAsync(work, Accessor.API.withGuard(options, guard)))
                            .orElseGet(() -> dispatcher.withdrawAsync(journey.workId(pipeline), options));
                })
                .toList();
    }

    private Accessor.Guard namesGuard() {
        List<RootProgress> roots = journey.settings().sharesRoots() ? journey.progress().roots : List.of();
        Predicate<String> isUnique =
                address -> journey.names().anyMatch(names -> (address + "__").contains("." + names.prefix()));
        return (destination, incoming, present) -> roots.stream()
                .filter(root -> root.destination.equals(destination) && !root.leaving)
                .forEach(root -> journey.boards()
                        .names(journey.root(root))
                        .requireFree(incoming, isUnique, root.footprint.files(), present));
    }

    /** Someone has changed the request in the store since its check: often this very step, taken by another process. */
    private Report overtaken() {
        Progress progress = journey.progress();
        for (String pipeline : journey.pipelines()) {
            Delivery preview = journey.preview(pipeline);
            if (preview.changes().isEmpty()) {
                progress.bases.put(pipeline, preview.basis());
            } else if (!preview.basis().equals(progress.bases.get(pipeline))) {
                journey.leaveBoards();
                progress.checkAgain();
                return Report.of(
                        RequestPhase.CHECKING,
                        "Another caller changed the request meanwhile, so it is checked again.",
                        Duration.ZERO);
            }
        }
        return Report.of(RequestPhase.COMMITTING, "Committing the change.", Duration.ZERO);
    }

    private void landed(List<Delivery> deliveries) {
        Progress progress = journey.progress();
        List<RootProgress> roots = new ArrayList<>(progress.roots);
        for (Delivery delivery : deliveries) {
            // A deletion that is repeated finds no files, yet their run may still be under way or have failed.
            for (StoredPlacement gone :
                    delivery.changes().isEmpty() ? delivery.removed() : List.<StoredPlacement>of()) {
                if (journey.settings().runsTerraform()
                        && Survey.isTerraform(gone)
                        && roots.stream().noneMatch(root -> root.holds(gone))) {
                    RootProgress root = Survey.rootOf(gone);
                    root.leaving = true;
                    root.footprint = journey.footprintByName();
                    root.involvesSecrets = journey.engine().secrets().lookup() != null;
                    roots.add(root);
                }
            }
        }
        for (RootProgress root : roots) {
            List<String> commits = deliveries.stream()
                    .flatMap(delivery -> Stream.concat(delivery.placements().stream(), delivery.removed().stream()))
                    .filter(root::holds)
                    .flatMap(placement -> placement.commit().stream())
                    .distinct()
                    .toList();
            if (!commits.isEmpty()
                    || root.commits.isEmpty()
                    || journey.root(root).git().isEmpty()) {
                root.commits =
                        commits.isEmpty() ? journey.root(root).head().stream().toList() : commits;
            }
            root.checkpoint = null;
            journey.boards().checks(journey.root(root)).leave(progress.ticket);
        }
        progress.roots = roots;
        progress.placements = Survey.placementsOf(deliveries);
        progress.commits = deliveries.stream()
                .flatMap(delivery -> Stream.concat(
                        delivery.commits().stream(),
                        delivery
                                .pullRequest()
                                .filter(pull -> progress.changesStore)
                                .flatMap(PullRequest::commit)
                                .stream()))
                .distinct()
                .toList();
        boolean remembered =
                journey.settings().schema().isPresent() && !journey.intent().isDelete();
        progress.committed = remembered
                ? journey.intent().request().getValue("").without("status").without("metadata")
                : null;
        progress.rendered.clear();
        progress.url = null;
        progress.planText = "";
        progress.stage = Stage.RUN;
    }
}

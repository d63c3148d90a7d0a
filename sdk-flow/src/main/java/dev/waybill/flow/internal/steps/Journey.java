package dev.waybill.flow.internal.steps;

import static java.util.Objects.requireNonNull;

import dev.waybill.core.WaybillException;
import dev.waybill.core.internal.Masker;
import dev.waybill.flow.Intent;
import dev.waybill.flow.internal.engine.Engine;
import dev.waybill.flow.internal.engine.Pace;
import dev.waybill.flow.internal.engine.Root;
import dev.waybill.flow.internal.engine.RootJob;
import dev.waybill.flow.internal.engine.Secrets;
import dev.waybill.flow.internal.files.Footprint;
import dev.waybill.flow.internal.progress.Progress;
import dev.waybill.flow.internal.progress.RootProgress;
import dev.waybill.flow.internal.sharing.Boards;
import dev.waybill.gitstate.Delivery;
import dev.waybill.gitstate.Dispatcher;
import dev.waybill.gitstate.StateStore;
import dev.waybill.scheduling.Work;
import dev.waybill.scheduling.WorkId;
import dev.waybill.terraform.Inputs;
import dev.waybill.terraform.UnitRequest;
import dev.waybill.terraform.internal.request.RequestNames;
import dev.waybill.terraform.internal.request.SecretMarker;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One request during one step: what was asked, how far it has come, and what the flow has to take it further.
 *
 * @param blocking whether the caller takes more steps for as long as the request is under way, and returns the last status
 */
record Journey(
        Settings settings,
        Boards boards,
        Intent intent,
        String namespace,
        String name,
        Progress progress,
        boolean blocking) {
    Engine engine() {
        return settings.engine();
    }

    Pace pace() {
        return engine().pace();
    }

    /** The flow's pipelines. A deletion also takes in any that delivered for the request before the flow lost them. */
    List<String> pipelines() {
        Stream<String> earlier = intent.isDelete() ? progress.pipelines.stream() : Stream.empty();
        return Stream.concat(settings.pipelines().keySet().stream(), earlier)
                .distinct()
                .toList();
    }

    WorkId workId(String pipeline) {
        return WorkId.resource(settings.promise(), pipeline, namespace, name);
    }

    /** Empty for a deletion. */
    Optional<Work> work(String pipeline) {
        if (intent.isDelete()) {
            return Optional.empty();
        }
        return Optional.of(requireNonNull(progress.rendered.get(pipeline)).toWork(workId(pipeline)));
    }

    Delivery preview(String pipeline) {
        Dispatcher dispatcher = settings.dispatcher();
        return work(pipeline)
                .map(work -> dispatcher.preview(work, settings.options()))
                .orElseGet(() -> dispatcher.previewWithdrawal(workId(pipeline), settings.options()));
    }

    Root root(RootProgress root) {
        List<StateStore> stores = settings.dispatcher().stores();
        StateStore store = stores.stream()
                .filter(candidate -> stores.size() == 1 || candidate.toString().equals(root.store))
                .findFirst()
                .orElseThrow(() -> new WaybillException(
                        "The dispatcher no longer has the store " + root.store + ". Give it back."));
        return new Root(store, root.destination, root.directory);
    }

    /** The names that each pipeline would use for the request if it were a {@code ModulePipeline}. */
    Stream<RequestNames> names() {
        return pipelines().stream().map(pipeline -> new RequestNames(settings.promise(), pipeline, namespace, name));
    }

    /** The request's secrets. They are looked up in its own name, whatever its files claim. */
    Map<String, SecretMarker> secrets(RootProgress root) {
        Map<String, SecretMarker> markers = new TreeMap<>();
        root.secrets.forEach((variable, reference) ->
                markers.put(variable, new SecretMarker(settings.promise(), namespace, name, reference)));
        return markers;
    }

    /** Hides the request's secrets. While their lookup is down it throws, since a secret might then be shown. */
    Masker masker(RootProgress root) {
        return Secrets.maskerOf(engine().secrets().existing(secrets(root)));
    }

    /** What is the request's in a root, as far as its names tell once its files are gone. */
    Footprint footprintByName() {
        return new Footprint(
                Set.of(),
                names().map(names -> "module." + names.module()).collect(Collectors.toCollection(TreeSet::new)));
    }

    /** A job for this request alone. */
    RootJob job(RootProgress root, UnitRequest request) {
        RootJob job = engine().job(root(root), request, root.checkpoint);
        job.owner = progress.owner;
        job.secrets = () -> engine().secrets().require(secrets(root));
        return job;
    }

    /** Whether the runner keeps anything for this request alone. */
    boolean needsUpkeep(RootProgress root) {
        return root.involvesSecrets || !settings.sharesRoots();
    }

    void release(RootProgress root, boolean left) {
        if (needsUpkeep(root)) {
            RootJob job = job(root, UnitRequest.plan());
            job.secrets = Inputs::empty;
            job.left = left;
            job.obsolete = variable -> names().map(RequestNames::prefix).anyMatch(variable::startsWith)
                    && (left || !root.secrets.containsKey(variable));
            engine().runner().release(job);
        }
    }

    /** Removes what was made in a root that the request has never reached, and that no open pull request would take it to. */
    void abandon(RootProgress root) {
        boolean mayArrive = progress.proposed && !intent.isDelete();
        if (needsUpkeep(root) && !mayArrive && !root.existed && root.commits.isEmpty() && !isPlacedIn(root)) {
            release(root, true);
        }
    }

    /** Ends this attempt's part in every plan and run. */
    void leaveBoards() {
        for (RootProgress root : progress.roots) {
            boards.checks(root(root)).leave(progress.ticket);
            boards.runs(root(root)).leave(progress.ticket);
        }
    }

    /** A push whose step was never saved may have landed. */
    private boolean isPlacedIn(RootProgress root) {
        return pipelines().stream()
                .flatMap(pipeline -> settings.dispatcher().placements(workId(pipeline)).stream())
                .anyMatch(root::holds);
    }
}

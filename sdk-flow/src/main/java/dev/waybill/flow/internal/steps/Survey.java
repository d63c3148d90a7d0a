package dev.waybill.flow.internal.steps;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.WaybillException;
import dev.waybill.flow.RequestPlacement;
import dev.waybill.flow.internal.files.Footprint;
import dev.waybill.flow.internal.files.RootFiles;
import dev.waybill.flow.internal.files.SharedRootRules;
import dev.waybill.flow.internal.progress.Progress;
import dev.waybill.flow.internal.progress.RootProgress;
import dev.waybill.flow.internal.sharing.Change;
import dev.waybill.gitstate.Delivery;
import dev.waybill.gitstate.FileChange;
import dev.waybill.gitstate.StateStore;
import dev.waybill.gitstate.StoredPlacement;
import dev.waybill.scheduling.Destination;
import dev.waybill.scheduling.FilepathMode;
import dev.waybill.scheduling.GroupSchedule;
import dev.waybill.scheduling.Schedule;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Previews a request's deliveries, and finds in them the Terraform roots that it touches and what it does to each. */
final class Survey {
    /** One root, while the pipelines' parts of it are collected. */
    private static final class Site {
        final RootProgress root;
        final StateStore store;
        final Map<String, byte[]> before = new TreeMap<>();
        final Map<String, byte[]> after = new TreeMap<>();

        Site(StoredPlacement placement) {
            root = rootOf(placement);
            store = placement.stateStore();
        }
    }

    private final Journey journey;
    private final Map<String, Delivery> previews = new LinkedHashMap<>();
    private final List<Site> sites = new ArrayList<>();

    /** Asks the stores, and changes nothing. */
    Survey(Journey journey) {
        this.journey = journey;
        journey.pipelines().forEach(pipeline -> previews.put(pipeline, journey.preview(pipeline)));
        if (journey.settings().runsTerraform()) {
            previews.values().forEach(this::collect);
            if (!journey.intent().isDelete() && sites.stream().allMatch(site -> site.after.isEmpty())) {
                throw new WaybillException(
                        "The pipelines wrote no .tf or .tf.json file at the top of their output, so no run"
                                + " would apply anything. Write one, or use Runner.none().");
            }
        }
    }

    static RootProgress rootOf(StoredPlacement placement) {
        return new RootProgress(placement.stateStore().toString(), placement.destination(), placement.directory());
    }

    static boolean isTerraform(StoredPlacement placement) {
        return isTerraform(placement.directory(), placement.files());
    }

    static boolean isTerraform(String directory, List<String> files) {
        return files.stream().anyMatch(path -> RootFiles.isConfiguration(within(directory, path)));
    }

    static List<RequestPlacement> placementsOf(Collection<Delivery> deliveries) {
        return deliveries.stream()
                .flatMap(delivery -> delivery.placements().stream())
                .map(placement -> RequestPlacement.of(
                        placement.destination(),
                        placement.directory(),
                        placement.files(),
                        placement.commit().orElse(null)))
                .toList();
    }

    /** Why the files go where they do. */
    String explanation() {
        return previews.values().stream()
                .flatMap(preview -> preview.schedule().stream())
                .map(Schedule::explain)
                .collect(Collectors.joining())
                .strip();
    }

    /** Writes what was found into the progress, and returns the changes that a check would have to plan. */
    Map<RootProgress, Change> record() {
        Progress progress = journey.progress();
        Map<RootProgress, Change> changes = new LinkedHashMap<>();
        sites.forEach(site -> changes.put(site.root, describe(site)));
        List<RootProgress> roots = new ArrayList<>(changes.keySet());
        for (RootProgress earlier : progress.roots) {
            if (roots.stream().anyMatch(earlier::isSameRoot)) {
                continue;
            }
            if (earlier.leaving && !earlier.commits.isEmpty()) {
                // Its files are gone, but the run that destroys it has yet to succeed.
                earlier.changesFiles = false;
                earlier.rerun = false;
                roots.add(earlier);
            } else {
                journey.abandon(earlier);
            }
        }
        Map<String, String> bases = new TreeMap<>();
        previews.forEach((pipeline, preview) -> bases.put(pipeline, preview.basis()));
        if (!progress.bases.isEmpty() && !progress.bases.equals(bases)) {
            journey.leaveBoards();
            progress.checkAgain();
        }
        progress.bases.putAll(bases);
        progress.changesStore = previews.values().stream()
                .anyMatch(preview -> !preview.changes().isEmpty());
        progress.roots = roots;
        progress.placements = placementsOf(previews.values());
        return changes;
    }

    private void collect(Delivery preview) {
        Map<String, FileChange> changes = new HashMap<>();
        preview.changes().forEach(change -> changes.put(change.stateStore() + " " + change.path(), change));
        for (StoredPlacement placement : preview.placements()) {
            if (isTerraform(placement)) {
                Schedule schedule = preview.schedule().orElseThrow();
                GroupSchedule group = schedule.groups().stream()
                        .filter(each -> each.group().directory().equals(placement.group()))
                        .findFirst()
                        .orElseThrow();
                group.destinations().forEach(this::requireFittingMode);
                Site site = siteOf(placement);
                for (String path : placement.files()) {
                    String file = within(placement.directory(), path);
                    byte[] content = group.group().files().bytes(file);
                    site.after.put(file, content);
                    if (!changes.containsKey(placement.stateStore() + " " + path)) {
                        site.before.put(file, content);
                    }
                }
            }
        }
        for (StoredPlacement placement : Stream.concat(preview.placements().stream(), preview.removed().stream())
                .toList()) {
            for (FileChange change : preview.changes()) {
                boolean own = change.kind().equals(FileChange.Kind.REMOVED)
                        || placement.files().contains(change.path());
                String file = within(placement.directory(), change.path());
                if (own
                        && change.stateStore().equals(placement.stateStore())
                        && !file.isEmpty()
                        && !isStateFile(change.path())) {
                    change.before()
                            .ifPresent(content -> siteOf(placement).before.put(file, content));
                }
            }
        }
        sites.removeIf(site -> Stream.concat(site.before.keySet().stream(), site.after.keySet().stream())
                .noneMatch(RootFiles::isConfiguration));
    }

    private Change describe(Site site) {
        RootFiles before = RootFiles.of(site.before);
        RootFiles after = RootFiles.of(site.after);
        if (journey.settings().sharesRoots()) {
            // What is there already is not made any worse, and must stay free to be mended.
            SharedRootRules.objection(after)
                    .filter(reason -> SharedRootRules.objection(before).isEmpty())
                    .ifPresent(reason -> {
                        throw new InvalidInputException(reason);
                    });
        }
        RootProgress root = site.root;
        root.footprint = Footprint.of(before).and(Footprint.of(after));
        root.outputs = Footprint.outputsOf(after);
        Map<String, String> references = new TreeMap<>();
        after.secrets().forEach((variable, marker) -> references.put(variable, marker.reference()));
        root.secrets = references;
        root.involvesSecrets = !references.isEmpty() || !before.secrets().isEmpty();
        root.existed = !site.before.isEmpty();
        root.leaving = site.after.isEmpty();
        root.changesFiles = !before.equals(after);
        journey.progress().roots.stream().filter(root::isSameRoot).forEach(earlier -> {
            root.footprint = root.footprint.and(earlier.footprint);
            root.involvesSecrets |= earlier.involvesSecrets;
        });

        Map<String, Optional<byte[]>> edits = new HashMap<>();
        previews.values().stream()
                .flatMap(preview -> preview.changes().stream())
                .filter(change -> change.stateStore().equals(site.store) && !isStateFile(change.path()))
                .forEach(change -> edits.put(change.path(), change.after()));
        return new Change(
                journey.progress().owner,
                journey.intent().isPreview(),
                before,
                after,
                edits,
                root.footprint,
                journey.engine().secrets().require(journey.secrets(root)));
    }

    /** In the wrong mode a run would succeed without reading the request's files, or would destroy its neighbours. */
    private void requireFittingMode(Destination destination) {
        FilepathMode needed = journey.settings().sharesRoots() ? FilepathMode.NONE : FilepathMode.NESTED_BY_METADATA;
        if (!destination.filepathMode().equals(needed)) {
            throw new WaybillException(
                    "The destination " + destination.name() + " has the filepath mode " + destination.filepathMode()
                            + ", but this flow's runner needs " + needed
                            + ". Set the destination's filepathMode (spec.filepath.mode in a manifest), or choose another runner.");
        }
    }

    private Site siteOf(StoredPlacement placement) {
        return sites.stream()
                .filter(site -> site.root.holds(placement))
                .findFirst()
                .orElseGet(() -> {
                    Site site = new Site(placement);
                    sites.add(site);
                    return site;
                });
    }

    private static boolean isStateFile(String path) {
        return ("/" + path).contains("/.kratix/");
    }

    /** The path from the directory; empty if it is not below it. */
    private static String within(String directory, String path) {
        return directory.equals(".")
                ? path
                : path.startsWith(directory + "/") ? path.substring(directory.length() + 1) : "";
    }
}

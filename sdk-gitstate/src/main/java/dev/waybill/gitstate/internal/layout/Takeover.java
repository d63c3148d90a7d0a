package dev.waybill.gitstate.internal.layout;

import static dev.waybill.gitstate.internal.Accessor.API;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.internal.SlashPaths;
import dev.waybill.gitstate.DeliveryRefusedException;
import dev.waybill.gitstate.internal.record.Location;
import dev.waybill.gitstate.internal.record.Placement;
import dev.waybill.gitstate.internal.record.WorkEntry;
import dev.waybill.gitstate.internal.record.WorkName;
import dev.waybill.gitstate.internal.tree.ContentId;
import dev.waybill.gitstate.internal.tree.FileTree;
import dev.waybill.gitstate.internal.tree.FileTree.Entry;
import dev.waybill.scheduling.Work;
import dev.waybill.scheduling.WorkId;
import dev.waybill.scheduling.WorkloadGroup;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Makes the first entry of a work that the record does not know: settles its name, and finds any placements that Kratix
 * made for it.
 *
 * <p>A nested directory says exactly whose it is. A state file's name does not: its suffix is random, and its stem is
 * joined with hyphens and cut short. Taking over the wrong one would delete another request's files, so a state file
 * needs evidence, and doubt is refused.
 */
public final class Takeover {
    /** Kratix cuts a long stem to 56 characters, and then drops a hyphen at its end. */
    private static final int SHORTEST_CUT_STEM = 55;

    private final StoreContents contents;
    private final FileTree draft;
    private final Work work;
    private final boolean withdrawing;

    /** When withdrawing, {@code work} has only its names. */
    public Takeover(StoreContents contents, Work work, boolean withdrawing) {
        this.contents = contents;
        this.draft = contents.draft();
        this.work = work;
        this.withdrawing = withdrawing;
    }

    /** The {@code <namespace>-<work name>} of a state file of this destination. */
    static Optional<String> qualifiedName(String stateFile, Location location) {
        int hash = stateFile.length() - KratixStateFile.EXTENSION.length() - Placement.HASH_LENGTH;
        int end = hash - location.destination().length() - 2;
        boolean matches = end > 0
                && stateFile.endsWith(KratixStateFile.EXTENSION)
                && stateFile.charAt(end) == '.'
                && stateFile.startsWith(location.destination(), end + 1)
                && stateFile.charAt(hash - 1) == '-';
        return matches ? Optional.of(stateFile.substring(0, end)) : Optional.empty();
    }

    public WorkEntry find(List<Location> locations) {
        WorkName name = freeName();
        Map<String, List<Placement>> flatByName = new TreeMap<>();
        List<Placement> found = new ArrayList<>();
        if (!work.id().isDryRun()) {
            for (Location location : contents.kratixCandidates(name, locations)) {
                if (location.isFlat()) {
                    findFlat(name, location, flatByName);
                } else {
                    findNested(name, location, found);
                }
            }
        }
        if (!flatByName.isEmpty()) {
            name = name.renamed(choose(name, flatByName));
            found.addAll(flatByName.getOrDefault(name.name(), List.of()));
        }
        return new WorkEntry(name, found, false);
    }

    /** Works whose stems were cut to the same text have only five hex digits to tell them apart. */
    private WorkName freeName() {
        WorkName name = WorkName.of(work);
        for (Optional<WorkId> bearer = contents.record().bearerOf(name);
                bearer.isPresent();
                bearer = contents.record().bearerOf(name)) {
            if (work.kratixName().isPresent()) {
                throw API.refusal(
                        DeliveryRefusedException.Reason.NOT_OWNER,
                        "The name " + name.name() + " given for " + work.id() + " belongs to " + bearer.get()
                                + ". Correct the work's kratixName.");
            }
            name = name.renamed(name.stem() + "-" + Placement.hash(name.name() + work.id()));
        }
        return name;
    }

    private void findNested(WorkName name, Location location, List<Placement> found) {
        String directory = location.resolve(name.workDirectory());
        NestedLayout layout = new NestedLayout(contents, name);
        for (Entry entry : draft.list(directory)) {
            Map<String, ContentId> files = draft.filesUnder(directory + "/" + entry.name());
            files.keySet().removeIf(file -> !isSafe(file));
            groupOf(entry.name(), files.keySet())
                    .map(group -> new Placement(group, location, files, ""))
                    .filter(placement ->
                            entry.isDirectory() && layout.otherOwner(placement).isEmpty())
                    .ifPresent(found::add);
        }
    }

    private void findFlat(WorkName name, Location location, Map<String, List<Placement>> byName) {
        String namespace = name.namespace() + "-";
        for (Entry entry : draft.list(location.resolve(KratixStateFile.DIRECTORY), namespace + name.stem())) {
            String candidate = qualifiedName(entry.name(), location)
                    .filter(qualified -> WorkName.withoutSuffix(qualified).equals(namespace + name.stem()))
                    .map(qualified -> qualified.substring(namespace.length()))
                    .filter(other -> work.kratixName().map(other::equals).orElseGet(() -> hasHexSuffix(other)))
                    .filter(other ->
                            contents.record().bearerOf(name.renamed(other)).isEmpty())
                    .orElse(null);
            String path = KratixStateFile.path(location, entry.name());
            Optional<byte[]> content = candidate == null ? Optional.empty() : draft.read(path);
            if (candidate == null || content.isEmpty()) {
                continue;
            }
            Map<String, ContentId> files = new LinkedHashMap<>();
            for (String file : KratixStateFile.read(location.path(), content.get(), path)) {
                if (isSafe(file)) {
                    files.put(file, Objects.requireNonNullElse(draft.fileId(location.resolve(file)), ContentId.NONE));
                }
            }
            int end = path.length() - KratixStateFile.EXTENSION.length();
            groupOf(path.substring(end - Placement.HASH_LENGTH, end), files.keySet())
                    .ifPresent(group -> byName.computeIfAbsent(candidate, unused -> new ArrayList<>())
                            .add(new Placement(group, location, files, "")));
        }
    }

    private static boolean hasHexSuffix(String name) {
        return name.matches(".*-[0-9a-f]{5}");
    }

    private static boolean isSafe(String file) {
        try {
            return SlashPaths.requireSafeFile(file).equals(file);
        } catch (InvalidInputException e) {
            return false;
        }
    }

    /** A group's files all lie in its directory, so the hash is of that, of the root, or of a group with no files. */
    private Optional<String> groupOf(String hash, Set<String> files) {
        return Stream.of(
                        Stream.of("."),
                        files.stream().map(file -> file.split("/", 2)[0]).distinct(),
                        work.groups().stream().map(WorkloadGroup::directory))
                .flatMap(Function.identity())
                .filter(group -> Placement.hash(group).equals(hash))
                .findFirst();
    }

    private String choose(WorkName name, Map<String, List<Placement>> byName) {
        if (work.kratixName().isPresent() || byName.containsKey(name.name())) {
            return name.name();
        }
        List<String> likely = byName.keySet().stream()
                .filter(candidate -> isEvident(name, byName.getOrDefault(candidate, List.of())))
                .toList();
        if (likely.size() == 1) {
            return likely.get(0);
        }
        throw API.refusal(
                DeliveryRefusedException.Reason.AMBIGUOUS_TAKEOVER,
                "Kratix wrote state files that may or may not be those of " + work.id() + ", for the Work named "
                        + byName.keySet().stream().limit(5).collect(Collectors.joining(" or "))
                        + ". Deliver the work once with kratixName set to its own Work's name, or to " + name.name()
                        + " if Kratix never placed it.");
    }

    private boolean isEvident(WorkName name, List<Placement> placements) {
        boolean cut = name.stem().length() >= SHORTEST_CUT_STEM;
        if (withdrawing) {
            return !cut;
        }
        String resource = work.id().resource().orElse("");
        boolean stemNamesRequest = !cut || name.stem().startsWith(work.id().promise() + "-" + resource + "-");
        List<String> files = placements.stream()
                .flatMap(placement -> placement.files().keySet().stream())
                .toList();
        return files.isEmpty()
                ? !cut
                : files.stream()
                        .anyMatch(file -> work.files().contains(file) && (stemNamesRequest || file.contains(resource)));
    }
}

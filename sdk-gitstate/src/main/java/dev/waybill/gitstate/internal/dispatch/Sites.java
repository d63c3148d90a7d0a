package dev.waybill.gitstate.internal.dispatch;

import static dev.waybill.gitstate.internal.Accessor.API;

import dev.waybill.core.FileSet;
import dev.waybill.core.InvalidInputException;
import dev.waybill.core.internal.Text;
import dev.waybill.gitstate.DeliveryRefusedException;
import dev.waybill.gitstate.internal.layout.FlatLayout;
import dev.waybill.gitstate.internal.record.Location;
import dev.waybill.scheduling.Destination;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Where each of a dispatcher's destinations is: its store, its directory and its placeholder. Immutable. */
public final class Sites {
    record Site(Store store, Location location, Destination destination, FileSet placeholder) {}

    /** Stores with different paths may share a branch, and so may collide. */
    private record Place(String branch, String directory) {}

    private final Map<String, Site> byName = new LinkedHashMap<>();
    private final Map<Place, Site> byPlace = new HashMap<>();
    private final Map<Store, List<Location>> byStore = new LinkedHashMap<>();

    /** A destination with no store is left out, and refused only when work is sent there. */
    public Sites(
            List<Destination> destinations,
            Map<String, Store> named,
            @Nullable Store fallback,
            Function<Destination, FileSet> placeholders) {
        Stream.concat(Stream.ofNullable(fallback), named.values().stream())
                .forEach(store -> byStore.put(store, new ArrayList<>()));
        for (Destination destination : destinations) {
            Store store = destination.stateStore().map(named::get).orElse(fallback);
            if (store != null && kindWanted(destination, store, named).equals(store.kind())) {
                add(new Site(store, store.locate(destination), destination, placeholders.apply(destination)));
            }
        }
        byName.values().forEach(this::checkNesting);
    }

    /** A manifest for Git names a store and leaves no kind, so a bucket gets such a destination only by that name. */
    private static String kindWanted(Destination destination, Store offered, Map<String, Store> named) {
        boolean namesAnother = destination
                .stateStore()
                .filter(name -> !named.containsKey(name))
                .isPresent();
        return destination.stateStoreKind().orElse(namesAnother ? Store.GIT : offered.kind());
    }

    private void add(Site site) {
        Site other =
                byPlace.put(new Place(site.store().medium(), site.location().directory()), site);
        if (other != null) {
            throw new InvalidInputException("Destinations " + other.destination() + " and " + site.destination()
                    + " both use " + Text.quote(site.location().directory() + "/") + " on "
                    + site.store().medium()
                    + ". Give each its own path or its own store.");
        }
        site.placeholder().paths().forEach(FlatLayout::requireUnreserved);
        byName.put(site.destination().name(), site);
        locations(site.store()).add(site.location());
    }

    /** One destination may lie inside another, but not where that one's layout puts files of its own. */
    private void checkNesting(Site site) {
        String directory = site.location().directory();
        for (int slash = 0; slash >= 0 && !directory.isEmpty(); slash = directory.indexOf('/', slash + 1)) {
            Site outer = byPlace.get(new Place(site.store().medium(), directory.substring(0, slash)));
            if (outer != null
                    && outer.location().isNested()
                    && directory.substring(slash).matches("/?(resources|dependencies)(/.*)?")) {
                throw new InvalidInputException("Destination " + site.destination() + " is in " + Text.quote(directory)
                        + ", where destination " + outer.destination() + " keeps its placements. Change either path.");
            }
        }
        site.placeholder().paths().forEach(file -> checkStaysInside(site.store(), site.location(), file));
        if (site.location().isAggregated()) {
            checkStaysInside(site.store(), site.location(), site.location().filename());
        }
    }

    /** Refuses a file that would land in, or take the place of, another destination's directory. */
    void checkStaysInside(Store store, Location location, String file) {
        String branch = store.medium();
        String path = location.resolve(file) + "/";
        int from = location.directory().length() + 1;
        for (int slash = path.indexOf('/', from); slash >= 0; slash = path.indexOf('/', slash + 1)) {
            Site inner = byPlace.get(new Place(branch, path.substring(0, slash)));
            if (inner != null) {
                throw API.refusal(
                        DeliveryRefusedException.Reason.NOT_OWNER,
                        "Cannot write " + Text.quote(location.resolve(file)) + " for destination "
                                + location.destination() + ": that path belongs to destination " + inner.destination()
                                + ". Rename the file, or give the destinations paths that are not nested.");
            }
        }
    }

    Site of(Destination destination) {
        Site site = byName.get(destination.name());
        if (site == null) {
            String kind = destination.stateStoreKind().orElse(Store.GIT);
            if (!kind.equals(Store.GIT)) {
                throw new InvalidInputException("Destination " + destination + " belongs in a " + Text.quote(kind)
                        + ", and the dispatcher has no store of that kind for it. To commit it to Git, set its"
                        + " stateStoreRef.kind to " + Store.GIT + ".");
            }
            throw new InvalidInputException(
                    "The dispatcher has no store for destination " + destination + ". Call "
                            + destination
                                    .stateStore()
                                    .map(name -> "store(\"" + name + "\", store)")
                                    .orElse("store(store)")
                            + " on its builder. A bucket given with no name serves only destinations of its kind, or that name no store.");
        }
        return site;
    }

    public List<Store> stores() {
        return List.copyOf(byStore.keySet());
    }

    List<Location> locations(Store store) {
        return Objects.requireNonNull(byStore.get(store));
    }

    List<Site> activeIn(Store store) {
        return byName.values().stream()
                .filter(site ->
                        site.store().equals(store) && !site.destination().isTerminating())
                .toList();
    }

    /** A destination that has moved still needs its placeholder in the directory that it leaves, unless another has moved in. */
    FileSet placeholder(Store store, Location location) {
        Site site = byPlace.getOrDefault(
                new Place(store.medium(), location.directory()), byName.get(location.destination()));
        return site == null ? FileSet.empty() : site.placeholder();
    }
}

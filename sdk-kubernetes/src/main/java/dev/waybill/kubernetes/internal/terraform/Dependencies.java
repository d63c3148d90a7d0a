package dev.waybill.kubernetes.internal.terraform;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Value;
import dev.waybill.kubernetes.internal.cluster.Cluster;
import dev.waybill.kubernetes.internal.cluster.ResourceType;
import dev.waybill.kubernetes.internal.pass.Outcome;
import dev.waybill.kubernetes.internal.pass.Pass;
import dev.waybill.terraform.TerraformManifest;
import dev.waybill.terraform.UnitRequest;
import dev.waybill.terraform.internal.order.DependencyOrder;
import dev.waybill.terraform.internal.order.DependencyOrder.Standing;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The order among objects, each named here as it is from the object's own namespace: {@code NAME}, or {@code
 * NAMESPACE/NAME} for one elsewhere. It is read from the objects that exist now, so it holds across restarts and
 * shards, and nothing is left to go stale when one of them is edited or removed.
 */
final class Dependencies {
    private final Pass pass;
    private final ResourceType type;
    private final boolean crossNamespace;

    Dependencies(Pass pass, ResourceType type, boolean crossNamespace) {
        this.crossNamespace = crossNamespace;
        this.pass = pass;
        this.type = type;
    }

    /** Why the object may not run yet at this revision of its source. */
    Optional<Outcome> obstacleToRunning(UnitRequest request, Optional<String> revision) {
        if (asksToDestroy(pass.object())) {
            return request.isPlanOnly() ? Optional.empty() : obstacleToDestroying();
        }
        if (DependencyOrder.reachable(pass.name(), this::statedBy).contains(pass.name())) {
            return Optional.of(Outcome.failed(
                    "DependencyCycle", "spec.dependsOn leads back to " + pass.name() + ". Remove one of its links."));
        }
        Stream<Standing> ahead =
                stated(pass.object(), pass.namespace()).stream().map(name -> standingOf(name, revision));
        return DependencyOrder.blockers(ahead, request.isPlanOnly())
                .findFirst()
                .map(blocker -> Outcome.waiting(
                        "DependencyNotReady", "Its dependency " + blocker.unit() + " " + blocker.problem() + "."));
    }

    /** Why the object may not be deleted yet. */
    Optional<Outcome> obstacleToDeleting() {
        return dependants(dependant -> true)
                .map(names -> Outcome.waiting(
                        "DeletionBlockedByDependants", "It stays until its dependants are deleted: " + names + "."));
    }

    private Optional<Outcome> obstacleToDestroying() {
        return dependants(dependant ->
                        DependencyOrder.isDestroyedFirst(asksToDestroy(dependant), StatusReport.isReady(dependant)))
                .map(names -> Outcome.waiting(
                        "DependencyNotReady", "Its dependants must be destroyed first: " + names + "."));
    }

    /** The names of the matching dependants, if there are any. Objects in a cycle do not hold each other back. */
    private Optional<String> dependants(Predicate<Value> inTheWay) {
        // Unless it is allowed, no object in another namespace can hold this one back.
        List<Neighbour> all = (crossNamespace
                        ? inSight(pass, type)
                        : pass.neighbours().list(type))
                .stream().map(object -> Neighbour.of(object, pass.namespace())).toList();
        Function<String, List<String>> dependantsOf = name -> all.stream()
                .filter(dependency -> dependency.name().equals(name))
                .flatMap(dependency -> all.stream().filter(other -> other.follows(dependency)))
                .map(Neighbour::name)
                .toList();
        List<String> dependants = dependantsOf.apply(pass.name()).stream()
                .filter(name -> !DependencyOrder.reachable(name, dependantsOf).contains(pass.name()))
                // Reading each is what makes a change to it start another pass.
                .filter(name -> find(name).filter(inTheWay).isPresent())
                .toList();
        return dependants.isEmpty() ? Optional.empty() : Optional.of(String.join(", ", dependants));
    }

    /** The objects of every namespace if the controller may list them, and else those of the ones that it watches. */
    static List<Value> inSight(Pass pass, ResourceType type) {
        Cluster cluster = pass.cluster();
        return pass.watchedNamespaces().isEmpty() || cluster.mayList(type.path())
                ? cluster.listEverywhere(type)
                : pass.watchedNamespaces().stream()
                        .flatMap(namespace -> cluster.list(type, namespace).stream())
                        .toList();
    }

    static boolean follows(Value object, Value other) {
        String home = namespaceOf(object);
        return Neighbour.of(object, home).follows(Neighbour.of(other, home));
    }

    static boolean asksToDestroy(Value object) {
        return object.find("spec.destroy").equals(Optional.of(Value.of(true)));
    }

    private Standing standingOf(String name, Optional<String> revision) {
        Optional<Value> found = find(name);
        if (found.isEmpty()) {
            return Standing.blocking(name, "does not exist");
        }
        Value dependency = found.get();
        if (dependency.has("metadata.deletionTimestamp")) {
            return Standing.blocking(name, "is being deleted");
        }
        boolean planned = StatusReport.hasOnlyPlanned(dependency);
        if (!planned && !StatusReport.isReady(dependency)) {
            return Standing.blocking(name, "is not ready");
        }
        boolean sameSource = List.of("spec.sourceRef.kind", "spec.sourceRef.name").stream()
                        .allMatch(path ->
                                dependency.find(path).equals(pass.object().find(path)))
                && sourceNamespaceOf(dependency).equals(sourceNamespaceOf(pass.object()));
        Optional<String> reached = dependency
                .find(planned ? "status.lastPlannedRevision" : "status.lastAppliedRevision")
                .map(Value::asString);
        return revision.filter(wanted -> sameSource && !reached.equals(revision))
                .map(wanted -> Standing.blocking(name, "has yet to reach revision " + wanted))
                .orElse(planned ? new Standing(name, "has only planned its changes", true) : Standing.clear(name));
    }

    private Optional<Value> find(String name) {
        int slash = name.indexOf('/');
        if (slash < 0) {
            return pass.neighbours().find(type, name);
        }
        return crossNamespace
                ? pass.neighbours().find(type, name.substring(0, slash), name.substring(slash + 1))
                : Optional.empty();
    }

    private List<String> statedBy(String name) {
        return find(name).map(object -> stated(object, pass.namespace())).orElse(List.of());
    }

    private static List<String> stated(Value object, String home) {
        return object.find("spec.dependsOn").map(Value::asList).orElse(List.of()).stream()
                .map(entry -> nameFrom(home, namespaceIn(entry.find("namespace"), object), entry.get("name")))
                .toList();
    }

    private static String nameFrom(String home, String namespace, Value name) {
        return (namespace.equals(home) ? "" : namespace + "/") + name.asString();
    }

    private static String sourceNamespaceOf(Value object) {
        return namespaceIn(object.find("spec.sourceRef.namespace"), object);
    }

    private static String namespaceIn(Optional<Value> field, Value object) {
        return field.map(Value::asString).filter(named -> !named.isEmpty()).orElse(namespaceOf(object));
    }

    static String namespaceOf(Value object) {
        return object.get("metadata.namespace").asString();
    }

    /** An invalid object may have resources from before, so what it states still counts. */
    private record Neighbour(String name, List<String> stated, Optional<TerraformManifest> manifest) {
        static Neighbour of(Value object, String home) {
            String name = nameFrom(home, namespaceOf(object), object.get("metadata.name"));
            try {
                return new Neighbour(
                        name, Dependencies.stated(object, home), Optional.of(TerraformManifest.fromManifest(object)));
            } catch (InvalidInputException e) {
                return new Neighbour(name, Dependencies.stated(object, home), Optional.empty());
            }
        }

        boolean follows(Neighbour other) {
            return stated.contains(other.name)
                    || manifest.flatMap(own -> other.manifest.filter(own::follows))
                            .isPresent();
        }
    }
}

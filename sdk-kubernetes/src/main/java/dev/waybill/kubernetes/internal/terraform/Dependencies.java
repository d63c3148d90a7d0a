package dev.waybill.kubernetes.internal.terraform;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Value;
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
 * The order among a namespace's objects. It is read from the objects that exist now, so it holds across restarts and
 * shards, and nothing is left to go stale when one of them is edited or removed.
 */
final class Dependencies {
    private final Pass pass;
    private final ResourceType type;

    Dependencies(Pass pass, ResourceType type) {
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
        Stream<Standing> ahead = stated(pass.object()).stream().map(name -> standingOf(name, revision));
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
        List<Neighbour> all =
                pass.neighbours().list(type).stream().map(Neighbour::of).toList();
        Function<String, List<String>> dependantsOf = name -> all.stream()
                .filter(dependency -> dependency.name().equals(name))
                .flatMap(dependency -> all.stream().filter(other -> other.follows(dependency)))
                .map(Neighbour::name)
                .toList();
        List<String> dependants = dependantsOf.apply(pass.name()).stream()
                .filter(name -> !DependencyOrder.reachable(name, dependantsOf).contains(pass.name()))
                // Reading each is what makes a change to it start another pass.
                .filter(name ->
                        pass.neighbours().find(type, name).filter(inTheWay).isPresent())
                .toList();
        return dependants.isEmpty() ? Optional.empty() : Optional.of(String.join(", ", dependants));
    }

    static boolean follows(Value object, Value other) {
        return Neighbour.of(object).follows(Neighbour.of(other));
    }

    private static boolean asksToDestroy(Value object) {
        return object.find("spec.destroy").equals(Optional.of(Value.of(true)));
    }

    private Standing standingOf(String name, Optional<String> revision) {
        Optional<Value> found = pass.neighbours().find(type, name);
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
                .allMatch(path -> dependency.find(path).equals(pass.object().find(path)));
        Optional<String> reached = dependency
                .find(planned ? "status.lastPlannedRevision" : "status.lastAppliedRevision")
                .map(Value::asString);
        return revision.filter(wanted -> sameSource && !reached.equals(revision))
                .map(wanted -> Standing.blocking(name, "has yet to reach revision " + wanted))
                .orElse(planned ? new Standing(name, "has only planned its changes", true) : Standing.clear(name));
    }

    private List<String> statedBy(String name) {
        return pass.neighbours().find(type, name).map(Dependencies::stated).orElse(List.of());
    }

    private static List<String> stated(Value object) {
        return object.find("spec.dependsOn").map(Value::asList).orElse(List.of()).stream()
                .filter(entry -> entry.find("namespace")
                        .filter(other -> !other.asString().isEmpty() && !other.equals(object.get("metadata.namespace")))
                        .isEmpty())
                .map(entry -> entry.get("name").asString())
                .toList();
    }

    /** An invalid object may have resources from before, so what it states still counts. */
    private record Neighbour(String name, List<String> stated, Optional<TerraformManifest> manifest) {
        static Neighbour of(Value object) {
            String name = object.get("metadata.name").asString();
            try {
                return new Neighbour(
                        name, Dependencies.stated(object), Optional.of(TerraformManifest.fromManifest(object)));
            } catch (InvalidInputException e) {
                return new Neighbour(name, Dependencies.stated(object), Optional.empty());
            }
        }

        boolean follows(Neighbour other) {
            return stated.contains(other.name)
                    || manifest.flatMap(own -> other.manifest.filter(own::follows))
                            .isPresent();
        }
    }
}

package dev.waybill.kubernetes.internal.terraform;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Value;
import dev.waybill.kubernetes.internal.Outcome;
import dev.waybill.kubernetes.internal.Pass;
import dev.waybill.kubernetes.internal.ResourceType;
import dev.waybill.terraform.TerraformManifest;
import dev.waybill.terraform.UnitRequest;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;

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
        if (leadsTo(pass.name(), pass.name(), this::statedBy)) {
            return Optional.of(Outcome.failed(
                    "DependencyCycle", "spec.dependsOn leads back to " + pass.name() + ". Remove one of its links."));
        }
        return stated(pass.object()).stream()
                .flatMap(name -> problemWith(name, revision).map(problem -> name + " " + problem).stream())
                .findFirst()
                .map(problem -> Outcome.waiting("DependencyNotReady", "Its dependency " + problem + "."));
    }

    /** Why the object may not be deleted yet. */
    Optional<Outcome> obstacleToDeleting() {
        return dependants(dependant -> true)
                .map(names -> Outcome.waiting(
                        "DeletionBlockedByDependants", "It stays until its dependants are deleted: " + names + "."));
    }

    /** Among objects with {@code spec.destroy} only the order is kept; a dependant that stays does not forbid it. */
    private Optional<Outcome> obstacleToDestroying() {
        return dependants(dependant -> asksToDestroy(dependant) && !Report.isReady(dependant))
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
                .filter(name -> !leadsTo(name, pass.name(), dependantsOf))
                // Reading each is what makes a change to it start another pass.
                .filter(name ->
                        pass.neighbours().find(type, name).filter(inTheWay).isPresent())
                .toList();
        return dependants.isEmpty() ? Optional.empty() : Optional.of(String.join(", ", dependants));
    }

    private static boolean asksToDestroy(Value object) {
        return object.find("spec.destroy").equals(Optional.of(Value.of(true)));
    }

    private Optional<String> problemWith(String name, Optional<String> revision) {
        Optional<Value> found = pass.neighbours().find(type, name);
        if (found.isEmpty()) {
            return Optional.of("does not exist");
        }
        Value dependency = found.get();
        if (dependency.has("metadata.deletionTimestamp")) {
            return Optional.of("is being deleted");
        }
        if (!Report.isReady(dependency)) {
            return Optional.of("is not ready");
        }
        boolean sameSource = List.of("spec.sourceRef.kind", "spec.sourceRef.name").stream()
                .allMatch(path -> dependency.find(path).equals(pass.object().find(path)));
        Optional<String> reached = dependency.find("status.lastAppliedRevision").map(Value::asString);
        return revision.filter(wanted -> sameSource && !reached.equals(revision))
                .map(wanted -> "has yet to reach revision " + wanted);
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

    private static boolean leadsTo(String from, String to, Function<String, List<String>> next) {
        Set<String> seen = new HashSet<>();
        Deque<String> unvisited = new ArrayDeque<>(next.apply(from));
        while (!unvisited.isEmpty() && !seen.contains(to)) {
            String name = unvisited.remove();
            if (seen.add(name)) {
                unvisited.addAll(next.apply(name));
            }
        }
        return seen.contains(to);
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

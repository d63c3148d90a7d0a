package dev.waybill.kubernetes.internal.terraform;

import dev.waybill.core.Value;
import dev.waybill.core.WaybillException;
import dev.waybill.kubernetes.internal.cluster.ResourceType;
import dev.waybill.kubernetes.internal.pass.Outcome;
import dev.waybill.kubernetes.internal.pass.Pass;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The finalizers that tofu-controller puts on a dependency, one for each dependant. They name no namespace, so only the
 * dependant itself can account for one, and removes it when it goes.
 */
record DependencyMarks(Pass pass, ResourceType type, boolean crossNamespace) {
    private static final String PREFIX = "tf.dependency.of.";
    private static final String FINALIZERS = "metadata.finalizers";

    /** Why the object may not be deleted, although no dependant is left in its namespace. */
    Optional<Outcome> obstacleToDeleting() {
        List<String> marks = finalizers(pass.object()).stream()
                .filter(name -> name.startsWith(PREFIX))
                .toList();
        return marks.isEmpty()
                ? Optional.empty()
                : Optional.of(Outcome.waiting(
                        "DeletionBlockedByDependants",
                        "It stays while it has the finalizers " + String.join(", ", marks)
                                + ", which a dependant in another namespace may have set."
                                + " Delete that dependant, and remove its finalizer if that stays."));
    }

    /**
     * Takes this object's mark off its dependencies, unless a namesake in another namespace shares it. Where dependants
     * may be anywhere, that takes the right to look everywhere.
     */
    void release() {
        boolean accountable = crossNamespace
                ? pass.cluster().mayList(type.path())
                : pass.neighbours().list(type).stream().anyMatch(this::bearsOurMark);
        List<Value> all = accountable ? Dependencies.inSight(pass, type) : List.of();
        List<Value> namesakes = all.stream()
                .filter(other -> other.get("metadata.name").asString().equals(pass.name()) && !isAtHome(other))
                .toList();
        all.stream()
                .filter(this::bearsOurMark)
                .filter(marked -> isAtHome(marked) || (crossNamespace && isWatched(marked)))
                .filter(marked -> Dependencies.follows(pass.object(), marked))
                .filter(marked -> namesakes.stream().noneMatch(other -> Dependencies.follows(other, marked)))
                .forEach(this::unmark);
    }

    private void unmark(Value marked) {
        List<String> others = new ArrayList<>(finalizers(marked));
        others.remove(PREFIX + pass.name());
        if (pass.cluster().replace(type, marked.with(FINALIZERS, others)).isEmpty()) {
            throw new WaybillException(
                    "Its dependency " + marked.get("metadata.name").asString()
                            + " changed while its finalizer was being removed, which will be tried again.");
        }
    }

    private boolean bearsOurMark(Value object) {
        return finalizers(object).contains(PREFIX + pass.name());
    }

    private boolean isAtHome(Value object) {
        return Dependencies.namespaceOf(object).equals(pass.namespace());
    }

    private boolean isWatched(Value object) {
        return pass.watchedNamespaces().isEmpty()
                || pass.watchedNamespaces().contains(Dependencies.namespaceOf(object));
    }

    private static List<String> finalizers(Value object) {
        return object.find(FINALIZERS).map(Value::asStringList).orElse(List.of());
    }
}

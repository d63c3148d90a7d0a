package dev.waybill.kubernetes.internal.terraform;

import dev.waybill.core.Value;
import dev.waybill.kubernetes.internal.cluster.ResourceType;
import dev.waybill.kubernetes.internal.pass.Outcome;
import dev.waybill.kubernetes.internal.pass.Pass;
import java.util.List;
import java.util.Optional;

/**
 * The finalizers that tofu-controller puts on a dependency, one for each dependant. They name no namespace, so only the
 * dependant itself can account for one, and removes it when it goes.
 */
record DependencyMarks(Pass pass, ResourceType type) {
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

    /** Takes this object's mark off its dependencies, unless a namesake in another namespace shares it. */
    void release() {
        String mark = PREFIX + pass.name();
        for (Value marked : pass.neighbours().list(type)) {
            String name = marked.get("metadata.name").asString();
            if (finalizers(marked).contains(mark)
                    && Dependencies.follows(pass.object(), marked)
                    && !hasNamesakeFollowing(name)) {
                pass.neighbours()
                        .writeUnowned(
                                type,
                                name,
                                current -> finalizers(current).contains(mark)
                                        ? current.with(
                                                FINALIZERS,
                                                finalizers(current).stream()
                                                        .filter(other -> !other.equals(mark))
                                                        .toList())
                                        : current);
            }
        }
    }

    private boolean hasNamesakeFollowing(String dependency) {
        Value link = Value.emptyMap().with("name", dependency).with("namespace", pass.namespace());
        return pass.neighbours().listElsewhere(type).stream()
                .filter(other -> other.get("metadata.name").asString().equals(pass.name()))
                .anyMatch(other -> other.find("spec.dependsOn")
                        .map(Value::asList)
                        .orElse(List.of())
                        .contains(link));
    }

    private static List<String> finalizers(Value object) {
        return object.find(FINALIZERS).map(Value::asStringList).orElse(List.of());
    }
}

package dev.waybill.gitstate.internal.record;

import dev.waybill.gitstate.internal.tree.FileTree;
import dev.waybill.scheduling.Work;
import dev.waybill.scheduling.WorkId;

/**
 * What Kratix's layout calls a work. It is settled at the first delivery and recorded, so paths never shift.
 *
 * @param namespace the Work's, which is the Promise's pipeline namespace if it has one
 * @param name a stem, a hyphen and five hex digits
 */
public record WorkName(WorkId id, String namespace, String name) {
    static final int SUFFIX_LENGTH = "-3fa9c".length();

    public static WorkName of(Work work) {
        return new WorkName(work.id(), work.namespace(), work.name());
    }

    public static String withoutSuffix(String name) {
        return name.substring(0, Math.max(0, name.length() - SUFFIX_LENGTH));
    }

    public String stem() {
        return withoutSuffix(name);
    }

    public WorkName renamed(String newName) {
        return new WorkName(id, namespace, newName);
    }

    /** The name of Kratix's WorkPlacement. */
    public String of(Placement placement) {
        return name + "." + placement.location().destination() + "-" + Placement.hash(placement.group());
    }

    /** In nested mode, the directory of all this request's or Promise's pipelines, from the destination's. */
    public String ownerDirectory() {
        return id.resource()
                .map(resource -> FileTree.join("resources", namespace, id.promise(), resource))
                .orElse("dependencies/" + id.promise());
    }

    /** In nested mode, the directory of this work's groups, from the destination's. */
    public String workDirectory() {
        return FileTree.join(ownerDirectory(), id.pipeline().orElse(""));
    }

    /** In nested mode, a placement's own directory, from the repository's root. */
    public String nestedDirectory(Placement placement) {
        return placement.location().resolve(workDirectory() + "/" + Placement.hash(placement.group()));
    }

    /** The work that {@link #workDirectory()} spells. A dry run and a request under a pipeline namespace borrow its. */
    WorkId usualOwner() {
        String pipeline = id.pipeline().orElse(null);
        if (pipeline == null) {
            return WorkId.staticDependencies(id.promise());
        }
        return id.resource()
                .map(resource -> WorkId.resource(id.promise(), pipeline, namespace, resource))
                .orElseGet(() -> WorkId.dependency(id.promise(), pipeline));
    }
}

package dev.waybill.scheduling;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.internal.Text;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Identifies a {@link Work} by names alone, so that it can be withdrawn without running its pipeline. Immutable.
 *
 * <p>Every factory throws {@link InvalidInputException} for a name that Kubernetes or Kratix would refuse. A valid name
 * is safe as one segment of a path.
 */
public final class WorkId {
    private static final String PLATFORM_NAMESPACE = "kratix-platform-system";
    private static final String DRY_RUN_SUFFIX = ":dry-run";

    private final String promise;
    private final @Nullable String pipeline;
    private final String namespace;
    private final @Nullable String resource;
    private final boolean dryRun;
    private final String text;

    private WorkId(
            String promise, @Nullable String pipeline, String namespace, @Nullable String resource, boolean dryRun) {
        this.promise = promise;
        this.pipeline = pipeline;
        this.namespace = namespace;
        this.resource = resource;
        this.dryRun = dryRun;
        this.text = promise
                + (pipeline == null ? "" : "/" + pipeline)
                + (resource == null ? "" : "/" + namespace + "/" + resource)
                + (dryRun ? DRY_RUN_SUFFIX : "");
    }

    /** What one pipeline made for the request {@code namespace/name}. */
    public static WorkId resource(String promise, String pipeline, String namespace, String name) {
        return new WorkId(
                Names.promise(promise),
                Names.pipeline(pipeline),
                Names.namespace(namespace),
                Names.resource(name),
                false);
    }

    /** What one pipeline of the Promise's own workflow made. */
    public static WorkId dependency(String promise, String pipeline) {
        return new WorkId(Names.promise(promise), Names.pipeline(pipeline), PLATFORM_NAMESPACE, null, false);
    }

    /** A Promise's {@code spec.dependencies}, which no pipeline makes. */
    public static WorkId staticDependencies(String promise) {
        return new WorkId(Names.promise(promise), null, PLATFORM_NAMESPACE, null, false);
    }

    /** Reads what {@link #toString()} wrote. */
    public static WorkId parse(String text) {
        boolean dryRun = text.endsWith(DRY_RUN_SUFFIX);
        String[] names = text.substring(0, text.length() - (dryRun ? DRY_RUN_SUFFIX.length() : 0))
                .split("/", -1);
        WorkId id = switch (names.length) {
            case 1 -> staticDependencies(names[0]);
            case 2 -> dependency(names[0], names[1]);
            case 4 -> resource(names[0], names[1], names[2], names[3]);
            default ->
                throw new InvalidInputException(Text.quote(text)
                        + " is not a work id. Write promise/pipeline/namespace/name, promise/pipeline or promise.");
        };
        return dryRun ? id.asDryRun() : id;
    }

    /** The id of this work's dry run. It is another work, so a rehearsal never replaces the real placements. */
    public WorkId asDryRun() {
        return new WorkId(promise, pipeline, namespace, resource, true);
    }

    /** The Promise's name. */
    public String promise() {
        return promise;
    }

    /** The pipeline's name; empty for static dependencies. */
    public Optional<String> pipeline() {
        return Optional.ofNullable(pipeline);
    }

    /** The request's namespace, or {@code kratix-platform-system} for a dependency. */
    public String namespace() {
        return namespace;
    }

    /** The request's name; empty for a dependency. */
    public Optional<String> resource() {
        return Optional.ofNullable(resource);
    }

    /** Whether the work goes to every eligible destination, rather than to one. */
    public boolean isDependency() {
        return resource == null;
    }

    /** Whether the work goes only to destinations labelled {@code kratix.io/dry-run=true}. */
    public boolean isDryRun() {
        return dryRun;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof WorkId that && text.equals(that.text);
    }

    @Override
    public int hashCode() {
        return text.hashCode();
    }

    /**
     * A permanent form, distinct for distinct ids and fit to store: {@code promise/pipeline/namespace/name}, {@code
     * promise/pipeline} or {@code promise}, followed by {@code :dry-run} for a dry run.
     */
    @Override
    public String toString() {
        return text;
    }
}

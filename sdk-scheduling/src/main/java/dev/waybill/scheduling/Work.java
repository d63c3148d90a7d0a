package dev.waybill.scheduling;

import dev.waybill.core.FileSet;
import dev.waybill.core.InvalidInputException;
import dev.waybill.core.internal.Digests;
import dev.waybill.pipeline.DestinationSelector;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What one pipeline produced for one request or Promise: its files, in groups, and where each may go. Immutable. */
public final class Work {
    private static final int LONGEST_STEM = 57;
    private static final int SUFFIX_LENGTH = 5;

    private final WorkId id;
    private final @Nullable String pipelineNamespace;
    private final @Nullable String kratixName;
    private final FileSet files;
    private final List<WorkloadGroup> groups;
    private final LabelSelector constraint;

    private Work(WorkId id, Builder builder, List<WorkloadGroup> groups) {
        this.id = id;
        this.pipelineNamespace = builder.pipelineNamespace;
        this.kratixName = builder.kratixName;
        this.files = builder.files;
        this.groups = groups;
        this.constraint = id.isDryRun() ? LabelSelector.everything() : builder.constraint;
    }

    /** Needs either an id, or a Promise and one of {@link Builder#resource} and {@link Builder#dependency}. */
    public static Builder builder() {
        return new Builder();
    }

    /** The same for every run of this pipeline for this request. */
    public WorkId id() {
        return id;
    }

    /** The namespace in Kratix's paths: the pipeline namespace if one was set, or else the id's. */
    public String namespace() {
        return pipelineNamespace == null ? id.namespace() : pipelineNamespace;
    }

    /** The name given to {@link Builder#kratixName}, if any. */
    public Optional<String> kratixName() {
        return Optional.ofNullable(kratixName);
    }

    /**
     * The name in state files and commit messages: {@link #kratixName()}, or else one of Kratix's form, {@code
     * <stem>-<five hex digits>}. Kratix draws the digits at random; here they follow from the id.
     */
    public String name() {
        return kratixName != null
                ? kratixName
                : stem() + "-" + Digests.sha256Hex(id.toString()).substring(0, SUFFIX_LENGTH);
    }

    private String stem() {
        List<String> parts = new ArrayList<>(List.of(id.promise()));
        id.resource().ifPresent(parts::add);
        if (pipelineNamespace != null && !id.isDependency()) {
            parts.add(id.namespace());
        }
        parts.add(id.pipeline().orElse("static-deps"));
        String stem = String.join("-", parts).toLowerCase(Locale.ROOT).replace('_', '-');
        return (stem.length() > LONGEST_STEM ? stem.substring(0, LONGEST_STEM - 1) : stem).replaceFirst("[-.]+$", "");
    }

    /** The files of all groups. */
    public FileSet files() {
        return files;
    }

    /** Directory groups in the order of their selectors, then the root group if it has a file. */
    public List<WorkloadGroup> groups() {
        return groups;
    }

    LabelSelector constraint() {
        return constraint;
    }

    @Override
    public String toString() {
        return id.toString();
    }

    /** Each setter throws {@link InvalidInputException} for a bad value. Not thread-safe. */
    public static final class Builder {
        private static final String GIVEN_SELECTORS = "The work's selectors";

        private @Nullable String promise;
        private @Nullable String pipeline;
        private @Nullable String resourceNamespace;
        private @Nullable String resourceName;
        private boolean dependency;
        private boolean dryRun;
        private @Nullable String pipelineNamespace;
        private @Nullable String kratixName;
        private FileSet files = FileSet.empty();
        private Set<String> directories = Set.of();
        private List<DestinationSelector> selectors = List.of();
        private String selectorsLocation = GIVEN_SELECTORS;
        private List<SelectorSource> fromPromise = List.of();
        private List<SelectorSource> fromPromiseWorkflow = List.of();
        private LabelSelector constraint = LabelSelector.everything();

        private Builder() {}

        /** Sets all the names, and whether this is a dry run, at once. */
        public Builder id(WorkId id) {
            promise = id.promise();
            pipeline = id.pipeline().orElse(null);
            resourceNamespace = id.namespace();
            resourceName = id.resource().orElse(null);
            dependency = id.isDependency();
            dryRun = id.isDryRun();
            return this;
        }

        /** The Promise's name. */
        public Builder promise(String name) {
            promise = Names.promise(name);
            return this;
        }

        /** The pipeline's name. Only a Promise's static dependencies have none. */
        public Builder pipeline(String name) {
            pipeline = Names.pipeline(name);
            return this;
        }

        /** Makes this the work of a request: each group goes to one eligible destination. */
        public Builder resource(String namespace, String name) {
            resourceNamespace = Names.namespace(namespace);
            resourceName = Names.resource(name);
            return this;
        }

        /** Makes this the work of the Promise itself: each group goes to every eligible destination. */
        public Builder dependency() {
            dependency = true;
            return this;
        }

        /** A dry run has an id of its own, and {@code kratix.io/dry-run=true} in place of every selector. */
        public Builder dryRun(boolean dryRun) {
            this.dryRun = dryRun;
            return this;
        }

        /** The Promise's {@code workflows.config.pipelineNamespace}, which Kratix puts in paths and names. */
        public Builder pipelineNamespace(String namespace) {
            pipelineNamespace = Names.namespace(namespace);
            return this;
        }

        /** The name that a real Kratix gave this Work, random suffix included, to carry on with its state files. */
        public Builder kratixName(String name) {
            kratixName = Names.work(name);
            return this;
        }

        /** The pipeline's output. None by default. */
        public Builder files(FileSet files) {
            this.files = Objects.requireNonNull(files);
            directories = Set.of();
            return this;
        }

        /** The selectors that the pipeline wrote. With none, any destination that is not strict will do. */
        public Builder selectors(List<DestinationSelector> selectors) {
            this.selectors = List.copyOf(selectors);
            selectorsLocation = GIVEN_SELECTORS;
            return this;
        }

        /**
         * Reads the files and selectors now, from a finished pipeline's directories. Both must exist.
         *
         * @throws InvalidInputException also if the pipeline asked to be suspended or retried
         */
        public Builder readPipeline(Path outputDirectory, Path metadataDirectory) {
            Grouping output = PipelineOutput.read(outputDirectory, metadataDirectory);
            files = output.files();
            directories = output.directories();
            selectors = output.selectors();
            selectorsLocation = output.location();
            return this;
        }

        /** The Promise's own selectors, which win any key that they share with a pipeline's. */
        public Builder promiseSelectors(PromiseSelectors selectors) {
            fromPromise = selectors.entries();
            return this;
        }

        /**
         * Has a request inherit the root entry of what the Promise's workflow selected, ranked between the Promise and
         * the request's own pipeline. Older releases of Kratix did so; current ones do not.
         */
        public Builder inheritSelectors(List<DestinationSelector> promiseWorkflowSelectors) {
            fromPromiseWorkflow = promiseWorkflowSelectors.stream()
                    .filter(selector -> selector.directory().equals(WorkloadGroup.ROOT))
                    .map(selector -> new SelectorSource("the Promise's workflow", selector.matchLabels()))
                    .toList();
            return this;
        }

        /**
         * Narrows every group's eligible destinations with any Kubernetes selector, which Kratix cannot do. It never
         * makes a destination eligible, a strict one included. A dry run ignores it.
         */
        public Builder constraint(LabelSelector constraint) {
            this.constraint = Objects.requireNonNull(constraint);
            return this;
        }

        /**
         * Groups the files and merges the selectors.
         *
         * @throws InvalidInputException if a name is missing, a label is invalid, or a selector's directory is
         *     repeated, missing or not directly inside the output
         */
        public Work build() {
            WorkId id = dryRun ? realId().asDryRun() : realId();
            List<SelectorSource> inherited = new ArrayList<>(fromPromise);
            inherited.addAll(fromPromiseWorkflow);
            Grouping grouping = new Grouping(files, directories, selectors, selectorsLocation);
            return new Work(id, this, grouping.groups(inherited, dryRun));
        }

        private WorkId realId() {
            if (promise == null) {
                throw new InvalidInputException("The work has no Promise. Call promise(name).");
            }
            if (dependency == (resourceName != null)) {
                throw new InvalidInputException("Work of Promise " + promise + " must be either a request's or a"
                        + " dependency. Call exactly one of resource(namespace, name) and dependency().");
            }
            if (pipeline != null) {
                return resourceNamespace == null || resourceName == null
                        ? WorkId.dependency(promise, pipeline)
                        : WorkId.resource(promise, pipeline, resourceNamespace, resourceName);
            }
            if (!dependency || !selectors.isEmpty() || pipelineNamespace != null) {
                throw new InvalidInputException("Work of Promise " + promise + " has no pipeline. Call pipeline(name):"
                        + " only static dependencies go without, and they take the Promise's selectors alone.");
            }
            return WorkId.staticDependencies(promise);
        }
    }
}

package dev.waybill.scheduling;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Value;
import dev.waybill.core.internal.LabelSyntax;
import dev.waybill.core.internal.SlashPaths;
import dev.waybill.core.internal.Text;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A labelled place that work can go: a directory of a state store. Kratix's {@code Destination}. Immutable. */
public final class Destination {
    private static final Pattern UNSAFE_PATH = Pattern.compile(
            "[\\\\\\p{Cntrl}]|(^|/)(\\.\\.|\\.git|\\.waybill|\\.kratix)(/|$)", Pattern.CASE_INSENSITIVE);

    private final String name;
    private final Map<String, String> labels;
    private final Map<String, String> annotations;
    private final boolean strictMatchLabels;
    private final boolean terminating;
    private final String path;
    private final FilepathMode filepathMode;
    private final String filename;
    private final @Nullable String stateStore;
    private final @Nullable String stateStoreKind;
    private final boolean initWorkloads;
    private final long nameHash;

    private Destination(Builder builder) {
        name = builder.name;
        labels = Collections.unmodifiableMap(new TreeMap<>(builder.labels));
        annotations = Collections.unmodifiableMap(new TreeMap<>(builder.annotations));
        strictMatchLabels = builder.strictMatchLabels;
        terminating = builder.terminating;
        path = builder.path;
        filepathMode = builder.filepathMode;
        filename = builder.filename;
        stateStore = builder.stateStore;
        stateStoreKind = builder.stateStoreKind;
        initWorkloads = builder.initWorkloads;
        nameHash = RendezvousChooser.hash(name);
    }

    /** Starts a destination whose path is its name. */
    public static Builder builder(String name) {
        return new Builder(name);
    }

    /**
     * Reads every Destination in a YAML or JSON file, or in a directory of them. Other kinds are skipped and a {@code
     * List} is opened.
     *
     * @throws InvalidInputException naming file and field, if one is invalid, two share a name, or there is none
     */
    public static List<Destination> readAll(Path fileOrDirectory) {
        return DestinationManifest.readAll(fileOrDirectory);
    }

    /**
     * Reads one {@code platform.kratix.io} Destination manifest.
     *
     * @throws InvalidInputException naming the field that is invalid or unknown
     */
    public static Destination fromManifest(Value manifest) {
        return DestinationManifest.read(manifest);
    }

    /** Unique among a scheduler's destinations. */
    public String name() {
        return name;
    }

    /** What selectors are matched against, sorted by key. */
    public Map<String, String> labels() {
        return labels;
    }

    /** Free-form notes for other tools, sorted by key. They play no part in scheduling. */
    public Map<String, String> annotations() {
        return annotations;
    }

    /** Whether work with an empty selector is kept away, provided that this destination has a label. */
    public boolean strictMatchLabels() {
        return strictMatchLabels;
    }

    /** Whether it is being deleted, and so is never eligible. */
    public boolean isTerminating() {
        return terminating;
    }

    /** The path below the state store's own, as it was written. Kratix's state files keep a leading slash. */
    public String path() {
        return path;
    }

    /** {@link #path()} cleaned, with no slash at either end; {@code .} for the store's root. */
    public String directory() {
        return SlashPaths.clean("./" + path);
    }

    /** The layout within {@link #directory()}. */
    public FilepathMode filepathMode() {
        return filepathMode;
    }

    /** The one file written in mode {@link FilepathMode#AGGREGATED_YAML}. */
    public String filename() {
        return filename;
    }

    /** The name of the state store that holds it; empty where there is only one store to choose. */
    public Optional<String> stateStore() {
        return Optional.ofNullable(stateStore);
    }

    /**
     * The kind of store that it belongs in, such as {@code BucketStateStore}; empty for Git, and where any will do.
     *
     * @since 0.2
     */
    public Optional<String> stateStoreKind() {
        return Optional.ofNullable(stateStoreKind);
    }

    /** Whether Kratix's two canary files belong in it. */
    public boolean initWorkloads() {
        return initWorkloads;
    }

    /** A builder that starts from this destination. */
    public Builder toBuilder() {
        Builder builder = new Builder(name)
                .labels(labels)
                .annotations(annotations)
                .strictMatchLabels(strictMatchLabels)
                .terminating(terminating)
                .path(path)
                .filepathMode(filepathMode)
                .filename(filename)
                .initWorkloads(initWorkloads);
        builder.stateStore = stateStore;
        builder.stateStoreKind = stateStoreKind;
        return builder;
    }

    long nameHash() {
        return nameHash;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Destination that
                && name.equals(that.name)
                && labels.equals(that.labels)
                && annotations.equals(that.annotations)
                && strictMatchLabels == that.strictMatchLabels
                && terminating == that.terminating
                && path.equals(that.path)
                && filepathMode.equals(that.filepathMode)
                && filename.equals(that.filename)
                && Objects.equals(stateStore, that.stateStore)
                && Objects.equals(stateStoreKind, that.stateStoreKind)
                && initWorkloads == that.initWorkloads;
    }

    @Override
    public int hashCode() {
        return name.hashCode();
    }

    @Override
    public String toString() {
        return name;
    }

    /** Each setter throws {@link InvalidInputException} for a bad value. Not thread-safe. */
    public static final class Builder {
        private final String name;
        private final Map<String, String> labels = new TreeMap<>();
        private final Map<String, String> annotations = new TreeMap<>();
        private boolean strictMatchLabels;
        private boolean terminating;
        private String path;
        private FilepathMode filepathMode = FilepathMode.NESTED_BY_METADATA;
        private String filename = "aggregated.yaml";
        private @Nullable String stateStore;
        private @Nullable String stateStoreKind;
        private boolean initWorkloads = true;

        private Builder(String name) {
            this.name = Names.destination(name);
            this.path = name;
        }

        /** Adds a label, or replaces the one with this key. */
        public Builder label(String key, String value) {
            return labels(Map.of(key, value));
        }

        /** Adds labels to those already given. */
        public Builder labels(Map<String, String> labels) {
            LabelSyntax.check(labels);
            this.labels.putAll(labels);
            return this;
        }

        /** Adds annotations to those already given. */
        public Builder annotations(Map<String, String> annotations) {
            this.annotations.putAll(Map.copyOf(annotations));
            return this;
        }

        /** False by default. */
        public Builder strictMatchLabels(boolean strictMatchLabels) {
            this.strictMatchLabels = strictMatchLabels;
            return this;
        }

        /** False by default. */
        public Builder terminating(boolean terminating) {
            this.terminating = terminating;
            return this;
        }

        /** The destination's name by default. {@code .} and {@code /} mean the store's root, which it may not leave. */
        public Builder path(String path) {
            this.path = checkPath("path", path);
            return this;
        }

        /** {@link FilepathMode#NESTED_BY_METADATA} by default. */
        public Builder filepathMode(FilepathMode filepathMode) {
            this.filepathMode = Objects.requireNonNull(filepathMode);
            return this;
        }

        /** {@code aggregated.yaml} by default. */
        public Builder filename(String filename) {
            if (SlashPaths.clean("./" + checkPath("filename", filename)).equals(".")) {
                throw new InvalidInputException("The filename %s of destination %s names a directory. Name a file."
                        .formatted(Text.quote(filename), name));
            }
            this.filename = filename;
            return this;
        }

        /** None by default. */
        public Builder stateStore(String name) {
            this.stateStore = Names.stateStore(name);
            return this;
        }

        /**
         * Sets {@link Destination#stateStoreKind()}, which is empty by default.
         *
         * @since 0.2
         */
        public Builder stateStoreKind(String kind) {
            this.stateStoreKind = Objects.requireNonNull(kind);
            return this;
        }

        /** True by default, as in Kratix. */
        public Builder initWorkloads(boolean initWorkloads) {
            this.initWorkloads = initWorkloads;
            return this;
        }

        /** The builder stays usable. */
        public Destination build() {
            return new Destination(this);
        }

        private String checkPath(String what, String text) {
            if (text.isBlank()) {
                throw new InvalidInputException("The %s of destination %s is blank. Give one.".formatted(what, name));
            }
            if (UNSAFE_PATH.matcher(text).find()) {
                throw new InvalidInputException("The " + what + " " + Text.quote(text) + " of destination " + name
                        + " is not safe. Use '/' between names, no control characters, and none of the names"
                        + " '..', '.git', '.kratix' and '.waybill'.");
            }
            return text;
        }
    }
}

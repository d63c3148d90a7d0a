package dev.waybill.scheduling;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Value;
import dev.waybill.core.internal.Fields;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Reads Kratix's Destination kind. */
final class DestinationManifest {
    private static final String KIND = "Destination";

    private DestinationManifest() {}

    static List<Destination> readAll(Path fileOrDirectory) {
        List<Destination> destinations = KratixManifests.byName(fileOrDirectory, KIND).values().stream()
                .map(DestinationManifest::read)
                .toList();
        if (destinations.isEmpty()) {
            throw new InvalidInputException(fileOrDirectory
                    + " holds no Destination. Add a manifest with apiVersion platform.kratix.io/v1alpha1"
                    + " and kind Destination.");
        }
        return destinations;
    }

    static Destination read(Value manifest) {
        KratixManifests.checkKind(manifest, KIND);
        Fields fields = Fields.of(manifest);
        fields.ignore("apiVersion", "kind", "status");
        // A stand-in for a bad name lets the other fields be checked too, before finish() throws.
        Destination.Builder builder = section(fields, "metadata")
                .flatMap(metadata -> metadata.read("name", name -> Destination.builder(name.asString())))
                .orElseGet(() -> Destination.builder("unnamed"));
        fields.object("metadata").ifPresent(metadata -> readMetadata(metadata, builder));
        section(fields, "spec").ifPresent(spec -> readSpec(spec, builder));
        fields.finish();
        return builder.build();
    }

    private static void readMetadata(Fields metadata, Destination.Builder builder) {
        metadata.ignore("namespace", "generateName", "uid", "selfLink", "resourceVersion", "generation");
        metadata.ignore("creationTimestamp", "deletionGracePeriodSeconds");
        metadata.ignore("finalizers", "ownerReferences", "managedFields");
        require(metadata, "name");
        metadata.read("labels", labels -> builder.labels(KratixManifests.strings(labels)));
        metadata.read("annotations", KratixManifests::strings).ifPresent(builder::annotations);
        builder.terminating(metadata.value("deletionTimestamp").isPresent());
    }

    private static void readSpec(Fields spec, Destination.Builder builder) {
        // What Kratix does when the Destination itself is deleted has no bearing on placing work.
        spec.ignore("cleanup");
        require(spec, "path");
        spec.read("path", path -> builder.path(path.asString()));
        spec.bool("strictMatchLabels").ifPresent(builder::strictMatchLabels);
        spec.object("initWorkloads").flatMap(init -> init.bool("enabled")).ifPresent(builder::initWorkloads);
        spec.object("stateStoreRef").ifPresent(reference -> {
            // A manifest for Git stays equal to a destination that was built with no kind.
            reference
                    .string("kind")
                    .filter(kind -> !kind.isEmpty() && !kind.equals("GitStateStore"))
                    .ifPresent(builder::stateStoreKind);
            require(reference, "name");
            reference.read("name", name -> builder.stateStore(name.asString()));
        });
        spec.object("filepath").ifPresent(filepath -> {
            filepath.string("mode").map(FilepathMode::of).ifPresent(builder::filepathMode);
            filepath.read("filename", filename -> builder.filename(filename.asString()));
        });
    }

    private static Optional<Fields> section(Fields parent, String key) {
        require(parent, key);
        return parent.object(key);
    }

    private static void require(Fields parent, String key) {
        if (!parent.has(key)) {
            parent.problem(key, "is required");
        }
    }
}

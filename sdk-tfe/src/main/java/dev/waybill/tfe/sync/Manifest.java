package dev.waybill.tfe.sync;

import dev.waybill.core.Value;
import dev.waybill.core.internal.Fields;
import java.util.Optional;

/** What every manifest of the HCP Terraform Operator has in common. Problems are noted until {@link #finish}. */
final class Manifest {
    static final String ADOPT = "waybill.dev/adopt";
    private static final String API_VERSION = "app.terraform.io/v1alpha2";

    private final Value manifest;
    private final Fields root;
    private final Fields spec;
    private final Optional<Fields> annotations;
    private final String organization;

    /** Reads the kind, the organization and the token's reference, which the caller honours by choosing a client. */
    Manifest(Value manifest, String kind) {
        SpecFields.oneOf(manifest.get("kind"), kind);
        SpecFields.oneOf(manifest.get("apiVersion"), API_VERSION);
        this.manifest = manifest;
        root = Fields.of(manifest);
        root.ignore("apiVersion", "kind", "status");
        Optional<Fields> metadata = root.object("metadata");
        metadata.ifPresent(fields -> ignoreAll(fields, "metadata"));
        annotations = metadata.flatMap(fields -> fields.object("annotations"));
        annotations.ifPresent(fields -> ignoreAll(fields, "metadata.annotations"));
        spec = SpecFields.requiredObject(root, "spec").orElseGet(() -> Fields.of(Value.emptyMap()));
        organization = SpecFields.name(spec, "organization");
        SpecFields.requiredObject(spec, "token")
                .flatMap(token -> SpecFields.requiredObject(token, "secretKeyRef"))
                .ifPresent(reference -> {
                    reference.requiredString("name");
                    reference.requiredString("key");
                    reference.bool("optional");
                });
    }

    private void ignoreAll(Fields fields, String path) {
        manifest.find(path)
                .filter(Value::isMap)
                .ifPresent(map -> fields.ignore(map.asMap().keySet().toArray(String[]::new)));
    }

    Fields spec() {
        return spec;
    }

    String organization() {
        return organization;
    }

    /** The Kubernetes object's own name, which is not the name on the server. */
    String objectName() {
        return manifest.find("metadata.name").map(Value::asString).orElse("");
    }

    String namespace() {
        return manifest.find("metadata.namespace").map(Value::asString).orElse("default");
    }

    /** The annotations, for reading with problems noted; those that nothing reads are accepted. */
    Fields annotations() {
        return annotations.orElseGet(() -> Fields.of(Value.emptyMap()));
    }

    /** As in the operator, only the exact text {@code true} counts. */
    boolean flag(String annotation) {
        return annotations().string(annotation).equals(Optional.of("true"));
    }

    boolean paused() {
        return flag("app.terraform.io/paused");
    }

    boolean adopt() {
        return flag(ADOPT);
    }

    /** Throws if there is any problem, or any field of the spec that nothing has read. */
    void finish() {
        root.finish();
    }
}

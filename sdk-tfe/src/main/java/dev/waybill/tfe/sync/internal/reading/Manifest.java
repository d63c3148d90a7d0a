package dev.waybill.tfe.sync.internal.reading;

import dev.waybill.core.Value;
import dev.waybill.core.internal.Fields;
import dev.waybill.tfe.sync.ManagementPolicy;
import java.util.Optional;
import java.util.function.Function;

/** What every manifest of the HCP Terraform Operator has in common. */
public final class Manifest implements SpecReading {
    public static final String ADOPT = "waybill.dev/adopt";
    private static final String API_VERSION = "app.terraform.io/v1alpha2";

    private final Value manifest;
    private final Fields root;
    private final Fields spec;
    private final Optional<Fields> annotations;
    private final String organization;

    /** Reads the kind, the organization and the token's reference, which the caller honours by choosing a client. */
    public Manifest(Value manifest, String kind) {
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

    /** Reads a whole manifest, and throws if there is any problem, or any field that nothing has read. */
    public static <T> T read(Value value, String kind, Function<Manifest, T> read) {
        Manifest manifest = new Manifest(value, kind);
        T result = read.apply(manifest);
        manifest.root.finish();
        return result;
    }

    private void ignoreAll(Fields fields, String path) {
        manifest.find(path)
                .filter(Value::isMap)
                .ifPresent(map -> fields.ignore(map.asMap().keySet().toArray(String[]::new)));
    }

    @Override
    public Fields spec() {
        return spec;
    }

    @Override
    public Value content() {
        return manifest.find("spec").orElse(Value.NULL);
    }

    @Override
    public String organization() {
        return organization;
    }

    public String namespace() {
        return manifest.find("metadata.namespace").map(Value::asString).orElse("default");
    }

    /** The annotations, for reading with problems noted; those that nothing reads are accepted. */
    public Fields annotations() {
        return annotations.orElseGet(() -> Fields.of(Value.emptyMap()));
    }

    /** As in the operator, only the exact text {@code true} counts. */
    public boolean flag(String annotation) {
        return annotations().string(annotation).equals(Optional.of("true"));
    }

    @Override
    public boolean paused() {
        return flag("app.terraform.io/paused");
    }

    @Override
    public boolean adopt() {
        return flag(ADOPT);
    }

    @Override
    public boolean manifest() {
        return true;
    }

    @Override
    public ManagementPolicy policy() {
        return ManagementPolicy.OWNER;
    }
}

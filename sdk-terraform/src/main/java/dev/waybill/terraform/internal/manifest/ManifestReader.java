package dev.waybill.terraform.internal.manifest;

import dev.waybill.core.Value;
import dev.waybill.core.internal.Fields;
import dev.waybill.terraform.BackendChange;
import java.util.List;
import java.util.regex.Pattern;

/** Reads what all objects of kind {@code Terraform} share, and hands the spec to its own project's reader. */
public final class ManifestReader {
    private static final String TF_CONTROLLER_1 = "infra.contrib.fluxcd.io/v1alpha1";
    private static final String TF_CONTROLLER_2 = "infra.contrib.fluxcd.io/v1alpha2";
    static final String GALLEYBYTES = "tf.galleybytes.com/v1beta1";

    /** The newest of each group comes first. */
    public static final List<String> API_VERSIONS = List.of(
            TF_CONTROLLER_2, TF_CONTROLLER_1, GALLEYBYTES, "tf.isaaguilar.com/v1alpha2", "tf.isaaguilar.com/v1alpha1");

    private static final String BACKEND_CHANGE = "waybill.dev/backend-change";
    private static final Pattern FINALIZER = Pattern.compile("finalizers?\\.tf\\.");
    private static final Pattern NAME = Pattern.compile("[a-z0-9]([a-z0-9.-]{0,251}[a-z0-9])?");

    private ManifestReader() {}

    public static ManifestSpec read(Value manifest) {
        Fields top = Fields.of(manifest);
        top.ignore("metadata", "status");
        ManifestSpec.oneOf(top, "kind", "Terraform");
        String api = ManifestSpec.oneOf(top, "apiVersion", API_VERSIONS.toArray(String[]::new));
        ManifestSpec spec = new ManifestSpec(
                manifest.find("metadata.namespace").map(ManifestReader::name).orElse("default"),
                name(manifest.get("metadata.name")),
                UpstreamHistory.of(manifest));
        spec.options.onBackendChange = manifest.find(Value.pathOf("metadata", "annotations", BACKEND_CHANGE))
                .map(ManifestReader::backendChange)
                .orElse(spec.options.onBackendChange);
        spec.hasControllersFinalizer = manifest.find("metadata.finalizers").filter(Value::isList).stream()
                .flatMap(finalizers -> finalizers.asList().stream())
                .anyMatch(name ->
                        name.isString() && FINALIZER.matcher(name.asString()).lookingAt());
        if (!top.has("spec")) {
            top.problem("spec", "is required");
        }
        if (!API_VERSIONS.contains(api)) {
            top.ignore("spec");
        } else if (api.equals(TF_CONTROLLER_1) || api.equals(TF_CONTROLLER_2)) {
            top.object("spec").ifPresent(fields -> {
                new TfControllerReader(fields, spec).read(api.equals(TF_CONTROLLER_1));
                new TfControllerEndpoints(fields, spec).read(manifest);
            });
        } else {
            top.object("spec")
                    .ifPresent(fields -> new TerraformOperatorReader(
                                    fields, spec, TerraformOperatorReader.Form.of(manifest))
                            .read());
        }
        top.finish();
        return spec;
    }

    private static String name(Value name) {
        if (!NAME.matcher(name.asString()).matches()) {
            throw name.invalid("must be a Kubernetes name: up to 253 lower-case letters, digits, '-' and '.'");
        }
        return name.asString();
    }

    private static BackendChange backendChange(Value annotation) {
        List<BackendChange> choices =
                List.of(BackendChange.REFUSE, BackendChange.COPY_STATE, BackendChange.START_EMPTY);
        return choices.stream()
                .filter(choice -> choice.value().equals(annotation.asString()))
                .findFirst()
                .orElseThrow(() -> annotation.invalid("must be one of " + choices));
    }
}

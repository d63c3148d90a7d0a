package dev.waybill.kubernetes.internal.terraform;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Source;
import dev.waybill.core.Value;
import dev.waybill.core.internal.Digests;
import dev.waybill.kubernetes.internal.cluster.ResourceType;
import dev.waybill.kubernetes.internal.cluster.Watched;
import dev.waybill.kubernetes.internal.pass.Pass;
import dev.waybill.kubernetes.internal.source.FluxArtifact;
import dev.waybill.kubernetes.internal.source.FluxGitRepository;
import dev.waybill.kubernetes.internal.source.SourceLimits;
import dev.waybill.terraform.Backend;
import dev.waybill.terraform.Plan;
import dev.waybill.terraform.SourceReference;
import dev.waybill.terraform.TerraformManifest;
import io.fabric8.kubernetes.model.annotation.Group;
import io.fabric8.kubernetes.model.annotation.Kind;
import io.fabric8.kubernetes.model.annotation.Plural;
import io.fabric8.kubernetes.model.annotation.Version;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** {@code Terraform} of {@code infra.contrib.fluxcd.io}: Flux's sources, and state in a Secret unless it says otherwise. */
public final class TfControllerDialect implements Dialect {
    /** The API server shows objects written as {@code v1alpha1} in this version too. */
    @Group("infra.contrib.fluxcd.io")
    @Version("v1alpha2")
    @Kind("Terraform")
    @Plural("terraforms")
    public static final class FluxTerraform extends Watched {
        private static final long serialVersionUID = 1L;

        public FluxTerraform() {}
    }

    private static final String ARTIFACT_OF = "artifactOf";

    /** As in {@link Backend#tfControllerDefault}. */
    private static final int LONGEST_SUFFIX = 63;

    private final SourceLimits limits;
    private final Optional<Path> kubeconfig;

    public TfControllerDialect(SourceLimits limits, Optional<Path> kubeconfig) {
        this.limits = limits;
        this.kubeconfig = kubeconfig;
    }

    @Override
    public Class<? extends Watched> type() {
        return FluxTerraform.class;
    }

    @Override
    public String finalizer() {
        return "finalizers.tf.contrib.fluxcd.io";
    }

    @Override
    public Source source(Pass pass, SourceReference reference) {
        String plural = reference.kind().toLowerCase(Locale.ROOT).replaceFirst("y$", "ie") + "s";
        // Flux served some kinds only as v1beta2 until 2025.
        Value source = Stream.of("v1", "v1beta2")
                .map(version -> new ResourceType("source.toolkit.fluxcd.io/" + version, reference.kind(), plural))
                .flatMap(type -> pass.neighbours().find(type, reference.namespace(), reference.name()).stream())
                .findFirst()
                .orElseThrow(() -> new InvalidInputException(reference + ", which sourceRef names, does not exist in"
                        + " source.toolkit.fluxcd.io/v1 or v1beta2. Create it or correct the name."));
        Optional<Value> artifact = source.find("status.artifact");
        Value uid = source.get("metadata.uid");
        if (artifact.isPresent()) {
            pass.saveState(pass.state().with(ARTIFACT_OF, uid));
            return new FluxArtifact(reference.toString(), artifact.get(), limits);
        }
        // Flux clears the artifact when it restarts. A clone would be another tree, with the files that Flux ignores.
        if (!reference.kind().equals("GitRepository")
                || bearsSignsOfFlux(source)
                || pass.state().find(ARTIFACT_OF).equals(Optional.of(uid))) {
            throw new InvalidInputException(reference + " has no artifact. Check that Flux's source-controller runs."
                    + " To have a GitRepository read from its URL once Flux is gone, delete it and create it again.");
        }
        return limits.bound(
                FluxGitRepository.read(source, name -> pass.neighbours().secret(reference.namespace(), name)));
    }

    @Override
    public boolean followsSource() {
        return true;
    }

    @Override
    public Backend defaultBackend(TerraformManifest manifest) {
        Backend inPod = manifest.defaultBackend();
        return kubeconfig
                .map(file -> inPod.with("in_cluster_config", false).with("config_path", file.toString()))
                .orElse(inPod);
    }

    @Override
    public boolean hasState(Pass pass) {
        String workspace = textAt(pass, "spec.workspace").orElse("default");
        String suffix =
                textAt(pass, "spec.backendConfig.secretSuffix").orElse(Digests.fitted(pass.name(), LONGEST_SUFFIX));
        String secret = "tfstate-" + workspace + "-" + suffix;
        return ResourceType.isName(secret)
                && pass.neighbours().find(ResourceType.SECRET, secret).isPresent();
    }

    @Override
    public String howToApprove(Pass pass, Plan plan) {
        return "To apply it, set spec.approvePlan to " + plan.id() + ".";
    }

    @Override
    public boolean destroysOnDeletion(Value object) {
        return object.find("spec.destroyResourcesOnDeletion").equals(Optional.of(Value.of(true)));
    }

    @Override
    public String howToRetain() {
        return "To end the deletion and keep the resources, set spec.destroyResourcesOnDeletion to false.";
    }

    @Override
    public Optional<OutputsObject> outputsObject(Pass pass) {
        return pass.object()
                .find("spec.writeOutputsToSecret.name")
                .map(Value::asString)
                .filter(ResourceType::isName)
                .map(name -> new OutputsObject(ResourceType.SECRET, name));
    }

    private static Optional<String> textAt(Pass pass, String path) {
        return pass.object().find(path).map(Value::asString).filter(text -> !text.isEmpty());
    }

    /** Flux's CRD alone gives a source the {@code observedGeneration} -1. */
    private static boolean bearsSignsOfFlux(Value source) {
        return source.find("metadata.finalizers")
                        .map(Value::asStringList)
                        .orElse(List.of())
                        .contains("finalizers.fluxcd.io")
                || source.find("status.observedGeneration")
                        .filter(generation -> generation.asLong() > 0)
                        .isPresent()
                || source.find("status.conditions")
                        .filter(conditions -> !conditions.asList().isEmpty())
                        .isPresent();
    }
}

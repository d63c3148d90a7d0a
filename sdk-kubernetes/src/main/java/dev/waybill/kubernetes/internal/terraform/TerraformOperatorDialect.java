package dev.waybill.kubernetes.internal.terraform;

import dev.waybill.core.FileSet;
import dev.waybill.core.Source;
import dev.waybill.core.Value;
import dev.waybill.gitstate.GitAccess;
import dev.waybill.gitstate.GitCredentials;
import dev.waybill.gitstate.GitSource;
import dev.waybill.kubernetes.internal.cluster.ResourceType;
import dev.waybill.kubernetes.internal.cluster.Watched;
import dev.waybill.kubernetes.internal.pass.Pass;
import dev.waybill.kubernetes.internal.source.SourceLimits;
import dev.waybill.terraform.Approval;
import dev.waybill.terraform.Plan;
import dev.waybill.terraform.SourceReference;
import dev.waybill.terraform.UnitResult;
import dev.waybill.terraform.internal.manifest.TerraformOperatorReader.Form;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.model.annotation.Group;
import io.fabric8.kubernetes.model.annotation.Kind;
import io.fabric8.kubernetes.model.annotation.Plural;
import io.fabric8.kubernetes.model.annotation.Version;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** {@code Terraform} of Terraform-Operator, in one of its API versions: a Git address, approval through a ConfigMap, and destruction by default. */
public final class TerraformOperatorDialect implements Dialect {
    /** Terraform-Operator's first API. */
    @Group("tf.isaaguilar.com")
    @Version("v1alpha1")
    @Kind("Terraform")
    @Plural("terraforms")
    public static final class OperatorTerraform extends Watched {
        private static final long serialVersionUID = 1L;

        public OperatorTerraform() {}
    }

    /** Its second. */
    @Group("tf.isaaguilar.com")
    @Version("v1alpha2")
    @Kind("Terraform")
    @Plural("terraforms")
    public static final class SecondOperatorTerraform extends Watched {
        private static final long serialVersionUID = 1L;

        public SecondOperatorTerraform() {}
    }

    /** Its third, in a group of its own. */
    @Group("tf.galleybytes.com")
    @Version("v1beta1")
    @Kind("Terraform")
    @Plural("terraforms")
    public static final class GalleyBytesTerraform extends Watched {
        private static final long serialVersionUID = 1L;

        public GalleyBytesTerraform() {}
    }

    /** The newest first. */
    public static final List<Class<? extends Watched>> TYPES =
            List.of(GalleyBytesTerraform.class, SecondOperatorTerraform.class, OperatorTerraform.class);

    private final Class<? extends Watched> type;
    private final SourceLimits limits;
    private final Function<String, GitAccess> gitAccess;

    public TerraformOperatorDialect(
            Class<? extends Watched> type, SourceLimits limits, Function<String, GitAccess> gitAccess) {
        this.type = type;
        this.limits = limits;
        this.gitAccess = gitAccess;
    }

    @Override
    public Class<? extends Watched> type() {
        return type;
    }

    @Override
    public Optional<String> family() {
        return Optional.of("Terraform-Operator");
    }

    @Override
    public String finalizer() {
        return "finalizer." + HasMetadata.getGroup(type);
    }

    @Override
    public Source source(Pass pass, SourceReference reference) {
        if (reference.gitAddress().isEmpty()) {
            // The module is in the object or in a ConfigMap, where its unit finds it.
            return Source.of(FileSet.empty());
        }
        String address = reference.gitAddress().get();
        GitAccess given =
                gitAccess.apply(GitSource.parse(address, GitAccess.anonymous()).url());
        GitAccess access = reference
                .sshKey()
                .map(key -> {
                    GitAccess.Builder own = given.toBuilder().credentials(GitCredentials.sshKey(key));
                    reference.knownHosts().ifPresent(own::knownHosts);
                    return own.build();
                })
                .orElse(given);
        return limits.bound(GitSource.parse(address, access).toBuilder());
    }

    @Override
    public boolean followsSource() {
        return false;
    }

    @Override
    public Approval approval(Pass pass, Approval ofSpec) {
        return new ApprovalConfigMaps(pass).supplementing(ofSpec);
    }

    @Override
    public boolean isAnswered(Pass pass, UnitResult last) {
        return new ApprovalConfigMaps(pass).isAnswered(last);
    }

    @Override
    public void offer(Pass pass, UnitResult last) {
        new ApprovalConfigMaps(pass).offer(last);
    }

    @Override
    public String howToApprove(Pass pass, Plan plan) {
        return "To apply it, set the key action of ConfigMap " + ApprovalConfigMaps.stemOf(pass) + "-action to apply.";
    }

    @Override
    public boolean destroysOnDeletion(Value object) {
        return !object.find("spec.ignoreDelete").equals(Optional.of(Value.of(true)));
    }

    @Override
    public String howToRetain() {
        return "To end the deletion and keep the resources, set spec.ignoreDelete to true.";
    }

    @Override
    public Optional<OutputsObject> outputsObject(Pass pass) {
        Optional<String> secret = pass.object()
                .find("spec.outputsSecret")
                .filter(Value::isString)
                .map(Value::asString)
                .filter(ResourceType::isName);
        if (secret.isPresent()) {
            return Optional.of(new OutputsObject(ResourceType.SECRET, secret.get()));
        }
        return Optional.of(new OutputsObject(ResourceType.CONFIG_MAP, ApprovalConfigMaps.stemOf(pass) + "-output"))
                .filter(unused -> Form.of(pass.object()) == Form.FIRST);
    }

    @Override
    public void cleanUp(Pass pass) {
        new ApprovalConfigMaps(pass).remove();
    }
}

package dev.waybill.kubernetes.internal.terraform;

import dev.waybill.core.Source;
import dev.waybill.core.Value;
import dev.waybill.gitstate.GitAccess;
import dev.waybill.gitstate.GitSource;
import dev.waybill.kubernetes.internal.cluster.ResourceType;
import dev.waybill.kubernetes.internal.cluster.Watched;
import dev.waybill.kubernetes.internal.pass.Pass;
import dev.waybill.kubernetes.internal.source.SourceLimits;
import dev.waybill.terraform.Approval;
import dev.waybill.terraform.Plan;
import dev.waybill.terraform.SourceReference;
import dev.waybill.terraform.UnitResult;
import io.fabric8.kubernetes.model.annotation.Group;
import io.fabric8.kubernetes.model.annotation.Kind;
import io.fabric8.kubernetes.model.annotation.Plural;
import io.fabric8.kubernetes.model.annotation.Version;
import java.util.Optional;
import java.util.function.Function;

/** {@code Terraform} of {@code tf.isaaguilar.com}: a Git address, approval through a ConfigMap, and destruction by default. */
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

    private final SourceLimits limits;
    private final Function<String, GitAccess> gitAccess;

    public TerraformOperatorDialect(SourceLimits limits, Function<String, GitAccess> gitAccess) {
        this.limits = limits;
        this.gitAccess = gitAccess;
    }

    @Override
    public Class<? extends Watched> type() {
        return OperatorTerraform.class;
    }

    @Override
    public String finalizer() {
        return "finalizer.tf.isaaguilar.com";
    }

    @Override
    public Source source(Pass pass, SourceReference reference) {
        String address = reference.gitAddress().orElseThrow();
        String url = GitSource.parse(address, GitAccess.anonymous()).url();
        return limits.bound(GitSource.parse(address, gitAccess.apply(url)).toBuilder());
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
        return Optional.of(new OutputsObject(ResourceType.CONFIG_MAP, ApprovalConfigMaps.stemOf(pass) + "-output"));
    }

    @Override
    public void cleanUp(Pass pass) {
        new ApprovalConfigMaps(pass).remove();
    }
}

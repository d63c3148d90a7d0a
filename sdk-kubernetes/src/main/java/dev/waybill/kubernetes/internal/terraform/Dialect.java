package dev.waybill.kubernetes.internal.terraform;

import dev.waybill.core.Source;
import dev.waybill.core.Value;
import dev.waybill.kubernetes.internal.cluster.ResourceType;
import dev.waybill.kubernetes.internal.cluster.Watched;
import dev.waybill.kubernetes.internal.pass.Pass;
import dev.waybill.terraform.Approval;
import dev.waybill.terraform.Backend;
import dev.waybill.terraform.Plan;
import dev.waybill.terraform.SourceReference;
import dev.waybill.terraform.TerraformManifest;
import dev.waybill.terraform.UnitResult;
import java.util.Optional;

/** Where the two kinds differ in a cluster. What their specs mean is {@link TerraformManifest}'s business. */
public interface Dialect {
    /** The Secret or ConfigMap that holds an object's outputs. */
    record OutputsObject(ResourceType type, String name) {}

    Class<? extends Watched> type();

    /** As a {@code Kind}'s. */
    default Optional<String> family() {
        return Optional.empty();
    }

    String finalizer();

    Source source(Pass pass, SourceReference reference);

    /** Whether a new revision of the source starts a run. */
    boolean followsSource();

    default Backend defaultBackend(TerraformManifest manifest) {
        return manifest.defaultBackend();
    }

    /** Whether a state is known to exist for the object. Goes by the bare object. */
    default boolean hasState(Pass pass) {
        return false;
    }

    /** The spec's approval, with any other way that a person has to give one. */
    default Approval approval(Pass pass, Approval ofSpec) {
        return ofSpec;
    }

    /** Whether a person has answered, other than in the spec, about a plan that was held or refused. */
    default boolean isAnswered(Pass pass, UnitResult last) {
        return false;
    }

    /** Keeps whatever a person answers through in line with the last result. It is called on every pass. */
    default void offer(Pass pass, UnitResult last) {}

    String howToApprove(Pass pass, Plan plan);

    /** Goes by the bare object, which may be invalid. */
    boolean destroysOnDeletion(Value object);

    String howToRetain();

    /** Goes by the bare object, and is empty unless that gives a name that an object can have. */
    Optional<OutputsObject> outputsObject(Pass pass);

    /** Removes what else was made for an object whose deletion is ending. */
    default void cleanUp(Pass pass) {}
}

package dev.waybill.kubernetes.internal.hcp;

import dev.waybill.core.Value;
import dev.waybill.kubernetes.internal.cluster.ResourceType;
import dev.waybill.kubernetes.internal.pass.Outcome;
import dev.waybill.kubernetes.internal.pass.Pass;
import dev.waybill.tfe.sync.AgentTokenSpec;
import dev.waybill.tfe.sync.DeletionPolicy;
import dev.waybill.tfe.sync.Ref;
import dev.waybill.tfe.sync.SyncResult;
import java.time.Duration;

/** Translates an {@code AgentToken}, whose secrets go to the Secret that it names. */
final class AgentTokenKind extends SyncedKind {
    private static final String SECRET_NAME = "secretName";

    AgentTokenKind(HcpSettings settings) {
        super(settings, HcpObjects.AgentTokenObject.class, Duration.ofMinutes(15));
    }

    @Override
    Outcome sync(Pass pass) {
        SecretSink sink = new SecretSink(pass.neighbours(), declaredSecret(pass));
        AgentTokenSpec spec = AgentTokenSpec.fromManifest(pass.object(), sink);
        sink.requireUsable();
        SyncResult result = step(pass, connect(pass), spec);
        copyToStatus(pass, result, "agentPool", "agentTokens");
        sink.describePool(result.details().get("agentPool.id"), result.details().get("agentPool.name"));
        if (!lastSecret(pass).equals(sink.secretName())) {
            // The step found the new Secret empty and replaced the tokens, so the old one holds only revoked ones.
            pass.neighbours().delete(ResourceType.SECRET, lastSecret(pass));
        }
        pass.saveState(pass.state().with(SECRET_NAME, sink.secretName()));
        return outcome(pass, result);
    }

    @Override
    public Outcome delete(Pass pass) {
        if (deletionPolicy(pass).equals(DeletionPolicy.RETAIN) && ResourceType.isName(lastSecret(pass))) {
            pass.neighbours().release(ResourceType.SECRET, lastSecret(pass));
        }
        return super.delete(pass);
    }

    /** The pool and the tokens to revoke are those in the state, so the spec's do not matter. */
    @Override
    Outcome destroy(Pass pass, DeletionPolicy policy) {
        SecretSink sink = new SecretSink(pass.neighbours(), lastSecret(pass));
        AgentTokenSpec spec = AgentTokenSpec.builder(organization(pass), Ref.byName(pass.name()), sink)
                .token("unused")
                .deletionPolicy(policy)
                .build();
        return outcome(pass, deletionStep(pass, spec));
    }

    private static String declaredSecret(Pass pass) {
        return pass.object().get("spec.secretName").asString();
    }

    private static String lastSecret(Pass pass) {
        return pass.state().find(SECRET_NAME).map(Value::asString).orElseGet(() -> declaredSecret(pass));
    }
}

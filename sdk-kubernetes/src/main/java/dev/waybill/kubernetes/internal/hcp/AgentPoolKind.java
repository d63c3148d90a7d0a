package dev.waybill.kubernetes.internal.hcp;

import dev.waybill.core.Value;
import dev.waybill.kubernetes.internal.cluster.ResourceType;
import dev.waybill.kubernetes.internal.hcp.Connections.Connection;
import dev.waybill.kubernetes.internal.pass.Outcome;
import dev.waybill.kubernetes.internal.pass.Pass;
import dev.waybill.tfe.TfeClient;
import dev.waybill.tfe.sync.AgentPoolSpec;
import dev.waybill.tfe.sync.Autoscaling;
import dev.waybill.tfe.sync.DeletionPolicy;
import dev.waybill.tfe.sync.ManagementPolicy;
import dev.waybill.tfe.sync.SyncResult;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Optional;

/** Translates an {@code AgentPool}: the pool, the Secret of its tokens, and the Deployment of its agents. */
final class AgentPoolKind extends SyncedKind {
    private static final String DEPLOYMENT = "spec.agentDeployment";
    private static final String AUTOSCALING = "spec.autoscaling";

    AgentPoolKind(HcpSettings settings) {
        super(settings, HcpObjects.AgentPoolObject.class, Duration.ofSeconds(30), "agentPoolID");
    }

    @Override
    Outcome sync(Pass pass) {
        Value manifest = pass.object();
        SecretSink sink = sink(pass);
        AgentPoolSpec whole = AgentPoolSpec.fromManifest(manifest, sink);
        checkAgentsCanRun(manifest);
        sink.requireUsable();
        Connection connection = connect(pass);
        // Otherwise the result would warn that nothing runs the agents.
        AgentPoolSpec pool =
                AgentPoolSpec.fromManifest(manifest.without(DEPLOYMENT).without(AUTOSCALING), sink);
        SyncResult result = step(pass, connection, pool);
        copyToStatus(pass, result, "agentPoolID", "agentTokens");
        sink.describePool(result.details().get("agentPoolID"), Value.of(pool.name()));

        if (whole.agentDeployment().isPresent()) {
            runAgents(pass, connection.tfe(), whole, result.details());
        } else {
            pass.neighbours().delete(ResourceType.DEPLOYMENT, deploymentName(pass));
            pass.status("agentDeploymentName", null);
        }
        if (whole.autoscaling().isEmpty()) {
            pass.status("autoscaling", null);
        }
        return outcome(pass, result);
    }

    private static void checkAgentsCanRun(Value manifest) {
        if (manifest.has(AUTOSCALING) && !manifest.has(DEPLOYMENT)) {
            throw manifest.get(AUTOSCALING).invalid("has nothing to scale; add agentDeployment, which may be {}");
        }
        if (manifest.has(DEPLOYMENT) && !manifest.has("spec.agentTokens[0]")) {
            throw manifest.get(DEPLOYMENT).invalid("needs a token for its agents; add one to agentTokens");
        }
    }

    private static void runAgents(Pass pass, TfeClient tfe, AgentPoolSpec spec, Value details) {
        String name = deploymentName(pass);
        Value wanted = spec.agentDeployment().orElseThrow();
        Optional<Integer> current = pass.neighbours()
                .findOwned(ResourceType.DEPLOYMENT, name)
                .map(deployment -> deployment.get("spec.replicas").asInt());
        int replicas = spec.autoscaling()
                .map(rules -> scaled(
                        pass,
                        rules,
                        current,
                        rules.requiredAgents(
                                tfe,
                                spec.organization(),
                                tfe.agentPools().read(details.get("agentPoolID").asString()))))
                .orElseGet(() -> wanted.find("replicas").map(Value::asInt).orElse(1));
        AgentDeployment agents = new AgentDeployment(
                pass.name(),
                wanted,
                sink(pass).secretName(),
                details.get("agentTokens[0]"),
                tfe.api().address());
        pass.neighbours().write(ResourceType.DEPLOYMENT, name, deployment -> agents.applyTo(deployment, replicas));
        pass.status("agentDeploymentName", name);

        if (spec.autoscaling().isPresent()) {
            Value status = pass.object().find("status.autoscaling").orElse(Value.emptyMap());
            if (current.isPresent() && current.get() != replicas) {
                status = status.with(
                        "lastScalingEvent",
                        pass.now().truncatedTo(ChronoUnit.SECONDS).toString());
                pass.event(Outcome.ready("Scaled", "From %d agents to %d.".formatted(current.get(), replicas)));
            }
            pass.status("autoscaling", status.with("desiredReplicas", replicas));
        }
    }

    /** Both sets of CRDs keep the time of the last change, and losing it only ends one cooldown early. */
    private static int scaled(Pass pass, Autoscaling rules, Optional<Integer> current, int required) {
        Optional<Instant> lastScaled =
                pass.object().find("status.autoscaling.lastScalingEvent").map(Value::asInstant);
        return current.isPresent() && lastScaled.isPresent()
                ? rules.desiredReplicas(required, current.get(), lastScaled.get(), pass.now())
                : rules.desiredReplicas(required);
    }

    @Override
    Outcome destroy(Pass pass, DeletionPolicy policy) {
        SecretSink sink = sink(pass);
        // The pool is the one in the state. This name is only for messages, and may not have the dots that an object's
        // may.
        AgentPoolSpec spec = AgentPoolSpec.builder(
                        organization(pass), pass.name().replace('.', '-'))
                .tokens(sink)
                .managementPolicy(ManagementPolicy.OWNER)
                .deletionPolicy(policy)
                .build();
        SyncResult result = deletionStep(pass, spec);
        if (sink.isEmpty()) {
            // The tokens are revoked, and the server keeps the pool until its agents have left.
            pass.neighbours().delete(ResourceType.DEPLOYMENT, deploymentName(pass));
        }
        return outcome(pass, result);
    }

    private static SecretSink sink(Pass pass) {
        return new SecretSink(pass.neighbours(), DerivedNames.object("", pass.name(), "-agent-pool"));
    }

    private static String deploymentName(Pass pass) {
        return DerivedNames.object("agents-of-", pass.name(), "");
    }
}

package dev.waybill.kubernetes.internal.hcp;

import dev.waybill.core.Value;
import java.net.URI;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The Deployment that runs a pool's agents, with upstream's selector and defaults so that its own can be taken over.
 *
 * @param wanted the manifest's {@code agentDeployment}
 * @param token the {@code name} and {@code id} of the token that the agents join with
 */
record AgentDeployment(String poolObject, Value wanted, String secretName, Value token, URI address) {
    private static final String SELECTOR = "agentpool.app.terraform.io/pool-name";
    private static final String RESTARTED = "kubectl.kubernetes.io/restartedAt";
    private static final int GRACE_SECONDS = 900;

    Value applyTo(Value deployment, int replicas) {
        Value selector = deployment
                .find("spec.selector.matchLabels")
                .orElse(Value.of(Map.of(SELECTOR, DerivedNames.label(poolObject))));
        Map<String, Value> labels = entries("labels");
        labels.putAll(selector.asMap());
        Map<String, Value> annotations = entries("annotations");
        // A pod reads its token once, so a replaced token must replace the pods.
        annotations.put("waybill.dev/agent-token-id", token.get("id"));
        deployment
                .find(Value.pathOf("spec", "template", "metadata", "annotations", RESTARTED))
                .ifPresent(time -> annotations.put(RESTARTED, time));
        return deployment
                .with("spec.replicas", replicas)
                .with("spec.selector.matchLabels", selector)
                .with("spec.strategy.type", "RollingUpdate")
                .with("spec.strategy.rollingUpdate.maxSurge", 0)
                .with("spec.template.metadata", Map.of("labels", labels, "annotations", annotations))
                .with("spec.template.spec", pod());
    }

    private Map<String, Value> entries(String field) {
        return new LinkedHashMap<>(wanted.find(field).map(Value::asMap).orElse(Map.of()));
    }

    private Value pod() {
        Value pod = wanted.find("spec").orElse(Value.emptyMap());
        List<Value> containers = pod.find("containers")
                .map(Value::asList)
                .orElse(List.of(Value.of(Map.of("name", "tfc-agent", "image", "hashicorp/tfc-agent"))));
        return pod.with(
                        "containers",
                        containers.stream().map(this::withAgentSettings).toList())
                .with(
                        "terminationGracePeriodSeconds",
                        pod.find("terminationGracePeriodSeconds").orElse(Value.of(GRACE_SECONDS)));
    }

    private Value withAgentSettings(Value container) {
        List<Value> own = container.find("env").map(Value::asList).orElse(List.of());
        List<Value> all = new ArrayList<>(own);
        for (Value setting : List.of(
                variable("TFC_AGENT_TOKEN")
                        .with("valueFrom.secretKeyRef", Map.of("name", secretName, "key", token.get("name"))),
                variable("TFC_AGENT_NAME").with("valueFrom.fieldRef.fieldPath", "metadata.name"),
                variable("TFC_AGENT_AUTO_UPDATE").with("value", "disabled"),
                variable("TFC_ADDRESS").with("value", address.getScheme() + "://" + address.getAuthority()))) {
            if (own.stream().noneMatch(variable -> variable.find("name").equals(setting.find("name")))) {
                all.add(setting);
            }
        }
        return container.with("env", all);
    }

    private static Value variable(String name) {
        return Value.emptyMap().with("name", name);
    }
}

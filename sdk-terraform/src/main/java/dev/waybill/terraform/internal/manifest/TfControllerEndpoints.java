package dev.waybill.terraform.internal.manifest;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Value;
import dev.waybill.core.internal.Fields;
import dev.waybill.terraform.internal.description.Hooks.HealthCheck;
import dev.waybill.terraform.internal.description.Hooks.Webhook;
import dev.waybill.terraform.internal.description.Template;
import java.net.URI;
import java.net.URISyntaxException;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Reads tf-controller's {@code webhooks} and {@code healthChecks}. */
record TfControllerEndpoints(Fields fields, ManifestSpec spec) {
    private static final Duration DEFAULT_TIMEOUT = Duration.ofSeconds(20);

    /** Call after the outputs are read, since a health check knows them by their keys in the Secret. */
    void read(Value manifest) {
        fields.objects("webhooks").forEach(hook -> readWebhook(hook, manifest));
        fields.objects("healthChecks").forEach(this::readHealthCheck);
    }

    private void readWebhook(Fields hook, Value manifest) {
        ManifestSpec.choice(hook, "stage", "post-planning");
        String payload = ManifestSpec.choice(hook, "payloadType", "SpecAndPlan", "SpecOnly", "PlanOnly");
        String url = hook.requiredString("url");
        String test = hook.string("testExpression").orElse("");
        String errorMessage = hook.string("errorMessageTemplate").orElse("");
        if (!hook.bool("enabled").orElse(true)) {
            return;
        }
        hook.requiredString("testExpression");
        if (!isHttp(url)) {
            spec.findings.refuse(hook, "url", "it must be an HTTP or HTTPS URL with no user or password");
        }
        problemWith(test).ifPresent(problem -> spec.findings.refuse(hook, "testExpression", problem));
        problemWith(errorMessage).ifPresent(problem -> spec.findings.warn(hook, "errorMessageTemplate", problem));
        spec.webhooks.add(new Webhook(
                url,
                payload.equals("PlanOnly") ? Value.NULL : asSent(manifest),
                !payload.equals("SpecOnly"),
                test,
                errorMessage));
    }

    /** Without what a cluster or this controller keeps changing, so that a description stays the same. */
    private Value asSent(Value manifest) {
        Map<String, Object> metadata = new TreeMap<>(Map.of("name", spec.name, "namespace", spec.namespace));
        manifest.find("metadata.labels").ifPresent(labels -> metadata.put("labels", labels));
        Map<String, Value> annotations = new TreeMap<>(
                manifest.find("metadata.annotations").map(Value::asMap).orElse(Map.of()));
        annotations.keySet().removeIf(key -> key.startsWith("waybill.dev/"));
        if (!annotations.isEmpty()) {
            metadata.put("annotations", annotations);
        }
        return manifest.without("status").with("metadata", metadata);
    }

    private void readHealthCheck(Fields check) {
        String name = check.requiredString("name");
        boolean tcp = ManifestSpec.oneOf(check, "type", "tcp", "http").equals("tcp");
        String key = tcp ? "address" : "url";
        String target = check.requiredString(key);
        spec.findings.warn(check, tcp ? "url" : "address", "this type of check uses " + key);
        Duration timeout = check.duration("timeout").orElse(DEFAULT_TIMEOUT);
        if (timeout.isNegative() || timeout.isZero()) {
            check.problem("timeout", "must be above zero");
        }
        problemWith(target).ifPresent(problem -> spec.findings.refuse(check, key, problem));
        spec.healthChecks.add(new HealthCheck(
                name, tcp, target, spec.outputs.map(OutputsTarget::keys).orElse(Map.of()), timeout));
    }

    private static Optional<String> problemWith(String template) {
        try {
            Template.parse(template);
            return Optional.empty();
        } catch (InvalidInputException e) {
            return Optional.of(String.valueOf(e.getMessage()));
        }
    }

    private static boolean isHttp(String url) {
        try {
            URI parsed = new URI(url);
            return url.matches("https?://.*") && parsed.getHost() != null && parsed.getUserInfo() == null;
        } catch (URISyntaxException e) {
            return false;
        }
    }
}

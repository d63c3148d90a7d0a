package dev.waybill.kubernetes.internal.job;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.core.Value;
import dev.waybill.core.Yaml;
import dev.waybill.kubernetes.internal.parcel.JobName;
import dev.waybill.terraform.internal.description.PodRequest;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** What the embedder's template does to the security context of an object's container, and of Waybill's before it. */
class JobManifestTest {
    @Test
    void aUserForTheWholePodIsStillRestricted() {
        assertThat(contexts("spec: {securityContext: {runAsUser: 1000}}"))
                .allMatch(context -> context.get("runAsNonRoot").asBoolean() && !context.has("runAsUser"));
        assertThat(contexts("spec: {securityContext: {runAsUser: 0}}"))
                .noneMatch(context -> context.get("runAsNonRoot").asBoolean());
    }

    @Test
    void aContainersContextHoldsForTheInitContainerTooAndAnEmptyOneSaysNothing() {
        assertThat(contexts("spec: {containers: [{name: terraform, securityContext: {runAsUser: 7}}]}"))
                .containsOnly(Value.emptyMap().with("runAsUser", 7));
        assertThat(contexts("spec: {containers: [{name: terraform, securityContext: {}}]}"))
                .isEqualTo(contexts("{}"))
                .allMatch(context -> context.has("capabilities.drop"));
    }

    private static List<Value> contexts(String template) {
        JobSettings settings =
                JobSettings.of("ours", Yaml.standard().parse(template, "template"), 1, Duration.ofSeconds(1));
        PodRequest request = new PodRequest(
                Optional.empty(),
                Optional.of("own"),
                Map.of(),
                Map.of(),
                Value.emptyMap(),
                Value.emptyMap(),
                Optional.empty(),
                PodRequest.Keep.NONE);
        Value pod = new JobManifest(settings, request)
                .write(new JobName("j"), Map.of(), List.of(), Duration.ofHours(1))
                .get("spec.template.spec");
        return List.of(pod.get("initContainers[0].securityContext"), pod.get("containers[0].securityContext"));
    }
}

package dev.waybill.kubernetes.internal.job;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.core.Value;
import dev.waybill.core.Yaml;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** Statuses that only a real kubelet or a lost node would give, as Kubernetes documents them. */
class SightingTest {
    @Test
    void aPodOnALostNodeIsNotOverAndItsLockIsNeverBroken() {
        Sighting cutOff = of("{metadata: {deletionTimestamp: now}, status: {phase: Running}}");
        Sighting givenUp = of("""
                status:
                  phase: Failed
                  conditions: [{type: DisruptionTarget, status: "True", reason: DeletionByPodGC, message: no node}]
                  containerStatuses: [{name: terraform, state: {terminated: {exitCode: 137, reason: ContainerStatusUnknown}}}]
                """);

        assertThat(cutOff.isOver()).isFalse();
        assertThat(givenUp.isOver()).isTrue();
        assertThat(givenUp.wasSeenToEnd()).isFalse();
        assertThat(givenUp.failure("")).hasMessage("The pod of Job j was evicted (DeletionByPodGC: no node).");
        assertThat(new Sighting("j", Optional.empty(), List.of()).wasSeenToEnd())
                .isFalse();
    }

    @Test
    void aKubeletsEvictionAndAKillBesideASidecarAreToldApart() {
        Sighting evicted = of("status: {phase: Failed, reason: Evicted, message: low on memory}");
        Sighting killed = of("""
                status:
                  phase: Running
                  containerStatuses:
                  - {name: proxy, state: {running: {}}}
                  - {name: terraform, state: {terminated: {exitCode: 137, reason: OOMKilled}}}
                """);

        assertThat(evicted.failure("").reason()).isEqualTo("PodEvicted");
        assertThat(killed.isOver() && killed.wasSeenToEnd()).isTrue();
        assertThat(killed.failure("")).hasMessage("The pod of Job j was killed (OOMKilled, exit code 137).");
    }

    @Test
    void onlyAnEventTellsOfAMissingVolume() {
        Sighting creating =
                of("status: {phase: Pending, containerStatuses: [{state: {waiting: {reason: ContainerCreating}}}]}");
        List<Value> warnings = List.of(Value.emptyMap().with("message", "secret \"keys\" not found"));

        assertThat(creating.obstacle(pod -> List.of())).isEmpty();
        assertThat(creating.obstacle(pod -> warnings).orElseThrow().message()).endsWith("\"keys\" not found");
    }

    @Test
    void aPodThatHasFoundANodeIsNotHeldToItsWaitForOne() {
        Value waited = Value.emptyMap().with("reason", "FailedScheduling").with("message", "0/3 nodes are available");

        assertThat(of("status: {phase: Pending}").obstacle(pod -> List.of(waited)))
                .isEmpty();
    }

    @Test
    void theCauseIsTheKubeletsRefusalOrTerraformsContainerAndNotASidecar() {
        Sighting refused = of("status: {phase: Failed, reason: OutOfcpu, message: the node is full}");
        Sighting failed = of("""
                status:
                  phase: Failed
                  initContainerStatuses: [{name: proxy, state: {terminated: {exitCode: 143}}}]
                  containerStatuses: [{name: terraform, state: {terminated: {exitCode: 1, message: no token}}}]
                """);

        assertThat(refused.failure("")).hasMessageContaining("OutOfcpu: the node is full");
        assertThat(failed.failure("")).hasMessageEndingWith("exit code 1: no token");
    }

    @Test
    void aPodThatOutlastsItsDeletionIsToldOf() {
        Sighting cutOff =
                of("{metadata: {name: p, deletionTimestamp: '1970-01-01T00:00:00Z'}, spec: {nodeName: lost}}");

        assertThat(cutOff.overdue(Instant.ofEpochSecond(60))).isEmpty();
        assertThat(cutOff.overdue(Instant.ofEpochSecond(180)).orElseThrow().message())
                .contains("Pod p", "node lost");
    }

    private static Sighting of(String pod) {
        return new Sighting(
                "j", Optional.of(Value.emptyMap()), List.of(Yaml.standard().parse(pod, "pod")));
    }
}

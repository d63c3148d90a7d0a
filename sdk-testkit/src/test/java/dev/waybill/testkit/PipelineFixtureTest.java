package dev.waybill.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.pipeline.Condition;
import dev.waybill.pipeline.DestinationSelector;
import dev.waybill.pipeline.Pipeline;
import dev.waybill.pipeline.Status;
import dev.waybill.scheduling.Destination;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PipelineFixtureTest {
    private static final String REQUEST = """
            apiVersion: example.test/v1
            kind: Bucket
            metadata: {name: assets}
            spec: {team: mobile}
            status: {theirs: 1, conditions: [{type: Kratix, status: "True"}]}
            """;

    @RegisterExtension
    final PipelineFixture kratix = PipelineFixture.builder()
            .promise("s3")
            .destinations(Stream.of("mobile", "backend")
                    .map(team ->
                            Destination.builder(team).label("workspace", team).build())
                    .toList())
            .build();

    private final Pipeline route = sdk -> {
        String team = sdk.readResourceInput().getValue("spec.team").asString();
        sdk.writeDestinationSelectors(List.of(DestinationSelector.of(Map.of("workspace", team))));
        sdk.writeOutput("main.tf", "# " + sdk.promiseName() + " " + sdk.objectNamespace());
        sdk.updateStatus(status -> status.set("team", team));
    };

    @Test
    void containersShareDirectoriesAndTheOutputIsScheduled() {
        PipelineResult result = kratix.configure(REQUEST, route, sdk -> {
            sdk.updateStatus(status -> status.set("size", 2));
            sdk.publishStatus(sdk.readResourceInput(), Status.empty().setCondition(Condition.of("Ready", true)));
        });

        assertThat(result)
                .hasOnlyOutputs("main.tf")
                .hasOutput("main.tf", "s3 default")
                .hasStatus("", Map.of("team", "mobile", "size", 2))
                .hasPublishedStatus("theirs", 1)
                .hasPublishedStatus("conditions[1].type", "Ready")
                .hasSelector(Map.of("workspace", "mobile"))
                .isScheduledTo("mobile");
    }

    @Test
    void everyAssertionCanFail() {
        PipelineResult result = kratix.configure(REQUEST, route);

        Stream.<Consumer<PipelineAssert>>of(
                        check -> check.failedWith(),
                        PipelineAssert::wroteNothing,
                        check -> check.hasOutput("other.tf"),
                        check -> check.hasOutput("main.tf", "other"),
                        check -> check.hasOnlyOutputs(),
                        check -> check.hasStatus("team", "backend"),
                        check -> check.hasStatus("other", null),
                        check -> check.hasPublishedStatus("theirs", 1),
                        check -> check.hasSelector(Map.of("workspace", "backend")),
                        check -> check.isScheduledTo("backend"),
                        PipelineAssert::isUnscheduled,
                        PipelineAssert::isSuspended,
                        check -> check.retriesAfter(Duration.ofMinutes(1)))
                .forEach(check -> assertThatThrownBy(() -> check.accept(assertThat(result)))
                        .isInstanceOf(AssertionError.class));
    }

    @Test
    void aFailureIsInTheResultAndShowsInOtherAssertions() {
        PipelineResult result = kratix.configure("spec: {team: 5}", route);

        assertThat(result).failedWith("spec.team", "string").wroteNothing();
        assertThatThrownBy(() -> assertThat(result).hasOutput("main.tf")).hasMessageContaining("spec.team");
    }

    @Test
    void anUnknownTeamIsUnscheduledAndTheFailureExplainsIt() {
        PipelineResult result = kratix.configure("spec: {team: data}", route);

        assertThat(result).isUnscheduled();
        assertThatThrownBy(() -> assertThat(result).isScheduledTo("mobile")).hasMessageContaining("workspace=data");
    }

    @ParameterizedTest
    @CsvSource({
        "status.yaml, 'kratix: 1', kratix",
        "workflow-control.yaml, 'suspend: \"true\"', suspend",
        "workflow-control.yaml, 'retryAfter: 1d', retryAfter",
        "destination-selectors.yaml, '[{directory: gone, matchLabels: {a: b}}]', gone"
    })
    void failsWhereKratixWouldOnAFileWrittenByHand(String file, String text, String message) {
        assertThat(kratix.configure(
                        REQUEST, sdk -> Files.writeString(sdk.metadataDir().resolve(file), text)))
                .failedWith(message);
    }

    @Test
    void aPromisesOutputGoesEverywhereAndADeletesNowhere() {
        String promise = "{apiVersion: platform.kratix.io/v1alpha1, kind: Promise, metadata: {name: s3}}";

        assertThat(kratix.configure(promise, sdk -> sdk.writeOutput("crd.yaml", sdk.workflowType())))
                .hasOutput("crd.yaml", "promise")
                .isScheduledTo("mobile", "backend");
        assertThat(kratix.delete(REQUEST, route).schedule()).isEmpty();
    }

    @Test
    void aSuspendedPipelineSchedulesNothing() {
        PipelineResult retrying =
                kratix.configure(REQUEST, route, sdk -> sdk.writeRetryAfter(Duration.ofSeconds(90), ""));

        assertThat(retrying).retriesAfter(Duration.ofSeconds(90)).hasStatus("team", "mobile");
        assertThat(retrying.schedule()).isEmpty();
        assertThat(kratix.configure(REQUEST, sdk -> sdk.writeSuspend("ask"))).isSuspended();
    }

    @Test
    void leavesNoDirectoryBehind() {
        List<Path> used = new ArrayList<>();
        kratix.configure(REQUEST, route, sdk -> used.add(sdk.outputDir().getParent()));

        kratix.close();

        assertThat(used.get(0)).doesNotExist();
    }
}

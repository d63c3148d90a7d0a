package dev.waybill.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.core.Value;
import dev.waybill.pipeline.DestinationSelector;
import dev.waybill.scheduling.Destination;
import dev.waybill.scheduling.Schedule;
import java.time.Duration;
import java.util.Map;
import org.assertj.core.api.AbstractAssert;
import org.jspecify.annotations.Nullable;

/**
 * Assertions on a {@link PipelineResult}. All but {@link #failedWith} and {@link #wroteNothing} first require that the
 * pipeline succeeded, and show its failure if not. An expected value is anything that {@link Value#of} takes.
 */
public final class PipelineAssert extends AbstractAssert<PipelineAssert, PipelineResult> {
    PipelineAssert(PipelineResult result) {
        super(result, PipelineAssert.class);
    }

    /** No container threw, and Kratix would accept what they wrote. */
    public PipelineAssert succeeded() {
        actual.failure().ifPresent(failure -> {
            throw new AssertionError("Expected " + actual + " to succeed, but it failed: " + failure, failure);
        });
        return this;
    }

    /** The pipeline failed, with a message that contains each of the texts. */
    public PipelineAssert failedWith(String... texts) {
        Exception failure =
                actual.failure().orElseThrow(() -> failure("Expected %s to fail, but it succeeded", actual));
        for (String text : texts) {
            assertThat(failure).hasMessageContaining(text);
        }
        return this;
    }

    /** There is no output or metadata file, and no status was published. */
    public PipelineAssert wroteNothing() {
        assertThat(actual.outputs().paths()).as("outputs of %s", actual).isEmpty();
        assertThat(actual.metadata().paths()).as("metadata of %s", actual).isEmpty();
        assertThat(actual.statusUpdates()).as("status published by %s", actual).isEmpty();
        return this;
    }

    /** The output has this file, whose text contains each of the parts. */
    public PipelineAssert hasOutput(String path, String... parts) {
        succeeded();
        assertThat(actual.outputs().paths()).as("outputs of %s", actual).contains(path);
        for (String part : parts) {
            assertThat(actual.outputs().text(path)).as("output %s", path).contains(part);
        }
        return this;
    }

    /** The output has these files and no others. */
    public PipelineAssert hasOnlyOutputs(String... paths) {
        succeeded();
        assertThat(actual.outputs().paths()).as("outputs of %s", actual).containsExactlyInAnyOrder(paths);
        return this;
    }

    /** The file {@code status.yaml} has this value at the path. */
    public PipelineAssert hasStatus(String path, @Nullable Object expected) {
        succeeded();
        return hasValue("status", actual.status(), path, expected);
    }

    /** The live status has this value at the path, after all that was published. */
    public PipelineAssert hasPublishedStatus(String path, @Nullable Object expected) {
        succeeded();
        assertThat(actual.statusUpdates()).as("status published by %s", actual).isNotEmpty();
        return hasValue("published status", actual.publishedStatus(), path, expected);
    }

    /** The selector for the output's root has exactly these labels. */
    public PipelineAssert hasSelector(Map<String, String> matchLabels) {
        return hasSelector(".", matchLabels);
    }

    /** The selector for a directory of the output has exactly these labels. */
    public PipelineAssert hasSelector(String directory, Map<String, String> matchLabels) {
        succeeded();
        assertThat(actual.selectors())
                .as("selectors of %s", actual)
                .contains(DestinationSelector.of(directory, matchLabels));
        return this;
    }

    /** Every group of the output has a place, and together they use these destinations and no others. */
    public PipelineAssert isScheduledTo(String... destinations) {
        Schedule schedule = schedule();
        assertThat(schedule.groups())
                .withFailMessage(() -> "Expected every group to be scheduled:\n" + schedule.explain())
                .noneMatch(group -> group.destinations().isEmpty());
        assertThat(schedule.groups().stream()
                        .flatMap(group -> group.destinations().stream())
                        .map(Destination::name)
                        .distinct())
                .as(schedule::explain)
                .containsExactlyInAnyOrder(destinations);
        return this;
    }

    /** Some group of the output matches no destination. */
    public PipelineAssert isUnscheduled() {
        Schedule schedule = schedule();
        assertThat(schedule.groups())
                .withFailMessage(() -> "Expected a group with no destination:\n" + schedule.explain())
                .anyMatch(group -> group.destinations().isEmpty());
        return this;
    }

    /** The workflow waits for a person to resume it. */
    public PipelineAssert isSuspended() {
        succeeded();
        if (!actual.isSuspended() || actual.retryAfter().isPresent()) {
            throw failure(
                    "Expected %s to wait for a person, but it %s",
                    actual, actual.isSuspended() ? "retries" : "goes on");
        }
        return this;
    }

    /** The pipeline asked to run again after this delay. */
    public PipelineAssert retriesAfter(Duration delay) {
        succeeded();
        assertThat(actual.retryAfter()).as("retry of %s", actual).contains(delay);
        return this;
    }

    private Schedule schedule() {
        succeeded();
        return actual.schedule()
                .orElseThrow(() -> failure("Nothing is scheduled for %s: it is suspended, or is a delete", actual));
    }

    private PipelineAssert hasValue(String name, Value status, String path, @Nullable Object expected) {
        if (!status.has(path)) {
            throw failure("Expected the %s of %s to have %s, but it is %s", name, actual, path, status);
        }
        assertThat(status.get(path)).as("%s %s", name, path).isEqualTo(Value.of(expected));
        return this;
    }
}

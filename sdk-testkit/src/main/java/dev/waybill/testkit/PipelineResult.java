package dev.waybill.testkit;

import dev.waybill.core.FileSet;
import dev.waybill.core.Value;
import dev.waybill.core.Yaml;
import dev.waybill.core.internal.GoDuration;
import dev.waybill.pipeline.DestinationSelector;
import dev.waybill.pipeline.KratixSdk;
import dev.waybill.pipeline.Pipeline;
import dev.waybill.scheduling.Schedule;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.assertj.core.api.AssertProvider;
import org.jspecify.annotations.Nullable;

/**
 * What a run of a {@link PipelineFixture} left. Pass it to AssertJ's {@code assertThat} for a {@link PipelineAssert}.
 * Read it before the test ends, when its directories go.
 */
public final class PipelineResult implements AssertProvider<PipelineAssert> {
    private final KratixSdk sdk;
    private final LiveStatus live;
    private final @Nullable Schedule schedule;
    private final @Nullable Exception failure;

    PipelineResult(KratixSdk sdk, LiveStatus live, List<Pipeline> containers, Supplier<Schedule> scheduling) {
        this.sdk = sdk;
        this.live = live;
        Schedule decided = null;
        Exception thrown = null;
        try {
            for (Pipeline container : containers) {
                container.run(sdk);
            }
            if (!isSuspended() && sdk.isConfigureAction()) {
                decided = scheduling.get();
            }
            // Writing it again checks a file that a container made without the SDK.
            if (Files.exists(sdk.metadataDir().resolve("status.yaml"))) {
                sdk.writeStatus(sdk.readStatus());
            }
        } catch (Exception e) {
            if (e instanceof InterruptedException) {
                Thread.currentThread().interrupt();
            }
            thrown = e;
        }
        schedule = decided;
        failure = thrown;
    }

    /** What a container threw, or why Kratix would refuse what they wrote; empty if the pipeline succeeded. */
    public Optional<Exception> failure() {
        return Optional.ofNullable(failure);
    }

    /** The files in the output directory. */
    public FileSet outputs() {
        return FileSet.read(sdk.outputDir());
    }

    /** The files in the metadata directory, with any that the containers passed to each other. */
    public FileSet metadata() {
        return FileSet.read(sdk.metadataDir());
    }

    /** The content of {@code status.yaml}; an empty map if none was written. */
    public Value status() {
        return sdk.readStatus().get("");
    }

    /** The input's status after every {@link KratixSdk#publishStatus}, merged as the API server would. */
    public Value publishedStatus() {
        return live.current();
    }

    /** What each {@link KratixSdk#publishStatus} sent, in order. */
    public List<Value> statusUpdates() {
        return live.updates();
    }

    /** The selectors that were written. */
    public List<DestinationSelector> selectors() {
        return sdk.readDestinationSelectors();
    }

    /** Whether the workflow was suspended, until a person resumes it or for a retry. */
    public boolean isSuspended() {
        return retryAfter().isPresent()
                || control().find("suspend").map(Value::asBoolean).orElse(false);
    }

    /** The delay that the pipeline asked for before it runs again. */
    public Optional<Duration> retryAfter() {
        return control().find("retryAfter").map(GoDuration::read);
    }

    /** Where the output goes. Empty if nothing is scheduled: after a failure or a suspension, and for a delete. */
    public Optional<Schedule> schedule() {
        return Optional.ofNullable(schedule);
    }

    @Override
    public PipelineAssert assertThat() {
        return new PipelineAssert(this);
    }

    @Override
    public String toString() {
        return "the " + sdk.workflowAction() + " pipeline of " + sdk.objectName();
    }

    private Value control() {
        Path file = sdk.metadataDir().resolve("workflow-control.yaml");
        return Files.exists(file) ? Yaml.standard().read(file) : Value.NULL;
    }
}

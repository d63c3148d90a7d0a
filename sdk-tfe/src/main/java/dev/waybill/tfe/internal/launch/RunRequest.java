package dev.waybill.tfe.internal.launch;

import dev.waybill.terraform.Inputs;
import dev.waybill.terraform.UnitRequest;
import dev.waybill.tfe.configurations.ConfigurationVersionOptions;
import dev.waybill.tfe.runs.Run;
import dev.waybill.tfe.runs.RunOptions;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The run that one request asks of one unit. */
final class RunRequest {
    private final RunTemplate template;
    private final UnitRequest request;
    private final RunInputs inputs;
    private final @Nullable Boolean autoApply;

    /** With a null {@code autoApply}, the workspace's setting holds. */
    RunRequest(RunTemplate template, UnitRequest request, @Nullable Boolean autoApply) {
        this.template = template;
        this.request = request;
        this.autoApply = autoApply;
        inputs = new RunInputs(Inputs.builder()
                .putAll(template.inputs)
                .putAll(request.inputs())
                .build());
    }

    RunTemplate template() {
        return template;
    }

    UnitRequest unitRequest() {
        return request;
    }

    RunInputs inputs() {
        return inputs;
    }

    /** Keeps the plan, the apply and the destroy of one unit apart under its one idempotency key. */
    String purpose() {
        return (request.isPlanOnly() ? "plan-" : "") + (request.isDestroy() ? "destroy" : "apply");
    }

    boolean savesPlan() {
        return template.savePlan && !request.isPlanOnly();
    }

    /** Whether the run applies, or waits to be confirmed, as one created for this request would. */
    boolean isConfirmedLike(Run run) {
        return autoApply == null || autoApply == run.autoApply();
    }

    /** Stands for everything asked for except the configuration, and gives away no secret. */
    String digest(String salt) {
        return RunTag.shortDigest(operation().build().attributes().toJson() + inputs.digestOfSensitive(salt));
    }

    /** An upload that is only planned must not become the workspace's configuration. */
    ConfigurationVersionOptions uploadOptions() {
        ConfigurationVersionOptions.Builder options =
                ConfigurationVersionOptions.builder().autoQueueRuns(false).speculative(request.isPlanOnly());
        return (savesPlan() ? options.provisional(true) : options).build();
    }

    /** The run to create, on an uploaded configuration version or else the latest. */
    RunOptions runOptions(RunTag tag, @Nullable String upload) {
        RunOptions.Builder options = operation().message(template.message + " " + tag);
        if (autoApply != null && !request.isPlanOnly()) {
            options.autoApply(autoApply);
        }
        return (upload == null ? options : options.configurationVersionId(upload)).build();
    }

    // What is not asked for is not sent, as older servers refuse attributes that they do not know.
    private RunOptions.Builder operation() {
        RunOptions.Builder options = RunOptions.builder();
        if (request.isDestroy()) {
            options.destroy(true);
        } else if (template.refreshOnly) {
            options.refreshOnly(true);
        }
        if (request.isPlanOnly()) {
            options.planOnly(true);
        } else if (template.savePlan) {
            options.savePlan(true);
        }
        if (!template.targets.isEmpty()) {
            options.targetAddrs(template.targets);
        }
        Optional.ofNullable(template.terraformVersion).ifPresent(options::terraformVersion);
        inputs.plain().forEach(options::hclVariable);
        return options;
    }
}

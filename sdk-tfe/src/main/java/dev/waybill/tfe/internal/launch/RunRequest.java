package dev.waybill.tfe.internal.launch;

import dev.waybill.terraform.Inputs;
import dev.waybill.terraform.UnitRequest;
import dev.waybill.tfe.configurations.ConfigurationVersionOptions;
import dev.waybill.tfe.runs.Run;
import dev.waybill.tfe.runs.RunOptions;
import dev.waybill.tfe.runs.RunVariable;
import dev.waybill.tfe.workspaces.Workspace;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The run that one request asks of one unit. */
final class RunRequest {
    private final RunTemplate template;
    private final UnitRequest request;
    private final RunInputs inputs;
    private final boolean followed;

    /** Null if the workspace's setting holds. */
    private final @Nullable Boolean autoApply;

    RunRequest(RunTemplate template, UnitRequest request, boolean followed) {
        this.template = template;
        this.request = request;
        this.followed = followed;
        if (followed) {
            autoApply = false;
        } else {
            autoApply = template.inheritAutoApply ? null : request.approval().isAutomatic();
        }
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

    /** Whether the caller stays to confirm the run, rather than only starting it. */
    boolean isFollowed() {
        return followed;
    }

    boolean isKeyed() {
        return template.idempotencyKey != null;
    }

    /** A saved plan never applies by itself, so a run that is to do so is made an ordinary one. */
    boolean savesPlan(Workspace workspace) {
        return template.savePlan && !request.isPlanOnly() && !appliesByItself(workspace);
    }

    /** Whether the server applies the run without anybody's confirming it. */
    boolean appliesByItself(Workspace workspace) {
        return !request.isPlanOnly() && (autoApply == null ? workspace.autoApply() : autoApply);
    }

    /** Whether the run applies, or waits to be confirmed, as one created for this request would. */
    boolean isConfirmedLike(Run run) {
        return autoApply == null || autoApply == (run.autoApply() && !run.savePlan());
    }

    /** Whether the sensitive inputs are written to the workspace, where they reach later runs too. */
    boolean storesSecrets() {
        return !inputs.sensitive().isEmpty() && (!request.isPlanOnly() || template.storeSensitiveInputsForPlans);
    }

    RunTag tag(String key, String revision, String variables) {
        String digest = digest(key);
        return new RunTag(key, isKeyed() ? RunTag.KEYED + digest : RunTag.shortDigest(digest + variables + revision));
    }

    /** An attribute that the server dropped or changed, so that the run would do something else than was asked. */
    Optional<String> ignoredBy(Run run) {
        // Servers from before plan-only make such a run of a speculative upload, and do not say so.
        boolean speculative =
                run.planOnly() || (template.source != null && !run.attributes().has("plan-only"));
        return Stream.of(
                        Map.entry("is-destroy", run.isDestroy() != request.isDestroy()),
                        Map.entry("plan-only", request.isPlanOnly() && !speculative),
                        Map.entry("refresh-only", run.refreshOnly() != (template.refreshOnly && !request.isDestroy())),
                        Map.entry("target-addrs", !Set.copyOf(run.targetAddrs()).equals(Set.copyOf(template.targets))))
                .filter(Map.Entry::getValue)
                .map(Map.Entry::getKey)
                .findFirst();
    }

    /** Whether the server lists the run's variables without some input, whose default would then be applied. */
    boolean lostInputs(Run run) {
        return run.attributes().has("variables")
                && !run.variables().stream()
                        .map(RunVariable::key)
                        .toList()
                        .containsAll(inputs.plain().keySet());
    }

    /** Whether a run that was created to wait for the approval would apply without it. */
    boolean bypassesApproval(Run run) {
        return Boolean.FALSE.equals(autoApply)
                && run.autoApply()
                && !run.planOnly()
                && !request.isPlanOnly()
                && !request.approval().isAutomatic();
    }

    /** Stands for everything asked for except the configuration, and gives away no secret. */
    String digest(String salt) {
        return RunTag.shortDigest(
                operation(template.savePlan).build().attributes().toJson() + inputs.digestOfSensitive(salt));
    }

    /** An upload that is only planned must not become the workspace's configuration. */
    ConfigurationVersionOptions uploadOptions(Workspace workspace) {
        ConfigurationVersionOptions.Builder options =
                ConfigurationVersionOptions.builder().autoQueueRuns(false).speculative(request.isPlanOnly());
        return (savesPlan(workspace) ? options.provisional(true) : options).build();
    }

    /** The run to create, on an uploaded configuration version or else the latest. */
    RunOptions runOptions(Workspace workspace, RunTag tag, @Nullable String upload) {
        RunOptions.Builder options = operation(savesPlan(workspace)).message(template.message + " " + tag);
        if (autoApply != null && !request.isPlanOnly()) {
            options.autoApply(autoApply);
        }
        return (upload == null ? options : options.configurationVersionId(upload)).build();
    }

    // What is not asked for is not sent, as older servers refuse attributes that they do not know.
    private RunOptions.Builder operation(boolean savePlan) {
        RunOptions.Builder options = RunOptions.builder();
        if (request.isDestroy()) {
            options.destroy(true);
        } else if (template.refreshOnly) {
            options.refreshOnly(true);
        }
        if (request.isPlanOnly()) {
            options.planOnly(true);
        } else if (savePlan) {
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

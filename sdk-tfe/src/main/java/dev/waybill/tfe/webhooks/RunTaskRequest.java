package dev.waybill.tfe.webhooks;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Secret;
import dev.waybill.core.Value;
import dev.waybill.tfe.View;
import dev.waybill.tfe.runtasks.Stage;
import dev.waybill.tfe.runtasks.TaskEnforcementLevel;
import dev.waybill.tfe.runtasks.TaskResults;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What the server posts to a run task. Answer it with 200, or it is sent again, and within ten minutes give a verdict
 * through {@link TaskResults#callback}.
 *
 * <p>Nothing in it proves when it was sent, so a receiver must bear duplicates and replays.
 */
public final class RunTaskRequest extends View {
    /** The header that holds the signature. */
    public static final String SIGNATURE_HEADER = "X-TFC-Task-Signature";

    private RunTaskRequest(Value attributes) {
        super(attributes);
    }

    /**
     * Checks the signature in constant time, and only then parses the body.
     *
     * @param body the request's bytes, exactly as they came
     * @param signature the value of {@link #SIGNATURE_HEADER}, or null if the request has none
     * @param key the run task's HMAC key
     * @throws InvalidSignatureException if the signature is missing or wrong
     * @throws InvalidInputException if the key is empty, or the body is not a payload of a known version
     */
    public static RunTaskRequest verify(byte[] body, @Nullable String signature, Secret key) {
        WebhookBodies.verify(body, SIGNATURE_HEADER, signature, key);
        return parseUnverified(body);
    }

    /** Parses a body that anyone may have written, for a receiver that has no key. */
    public static RunTaskRequest parseUnverified(byte[] body) {
        return new RunTaskRequest(WebhookBodies.parse(body, "The run task request", 1));
    }

    /** Returns the short-lived token for the callback and for the links in this request. */
    public Secret accessToken() {
        return required("access_token", secret("access_token"));
    }

    /** Returns where the verdict goes. */
    public Secret callbackUrl() {
        return required("task_result_callback_url", secret("task_result_callback_url"));
    }

    /** Tells whether this is the server's test call, which needs a 200 and no verdict. */
    public boolean isVerification() {
        return accessToken().equals(Secret.of("test-token"));
    }

    /** Returns the point of the run at which the task is called. */
    public Stage stage() {
        return choice("stage", Stage::of);
    }

    /** Returns the result that waits for the verdict, by which duplicates can be told. */
    public String taskResultId() {
        return text("task_result_id");
    }

    /** Returns whether a failure stops the run. */
    public TaskEnforcementLevel enforcementLevel() {
        return choice("task_result_enforcement_level", TaskEnforcementLevel::of);
    }

    /** Tells whether the verdict may list single findings. */
    public boolean acceptsOutcomes() {
        return flag("capabilities.outcomes");
    }

    /** Returns the organization that owns the workspace. */
    public String organizationName() {
        return text("organization_name");
    }

    /** Returns the workspace that the run is in. */
    public String workspaceId() {
        return text("workspace_id");
    }

    /** Returns that workspace's name. */
    public String workspaceName() {
        return text("workspace_name");
    }

    /** Returns the workspace's web page. */
    public Optional<String> workspaceAppUrl() {
        return optionalText("workspace_app_url");
    }

    /** Returns the folder of the configuration in which Terraform runs. */
    public Optional<String> workspaceWorkingDirectory() {
        return optionalText("workspace_working_directory");
    }

    /** Returns the run that waits for the task. */
    public String runId() {
        return text("run_id");
    }

    /** Returns the run's web page. */
    public Optional<String> runAppUrl() {
        return optionalText("run_app_url");
    }

    /** Returns the text that the run was given. */
    public Optional<String> runMessage() {
        return optionalText("run_message");
    }

    /** Returns when the run was queued. */
    public Optional<Instant> runCreatedAt() {
        return optionalTime("run_created_at");
    }

    /** Returns the username of whoever queued it. */
    public Optional<String> runCreatedBy() {
        return optionalText("run_created_by");
    }

    /** Tells whether the run can only plan. */
    public boolean isSpeculative() {
        return flag("is_speculative");
    }

    /** Returns the configuration that the run plans. */
    public Optional<String> configurationVersionId() {
        return optionalText("configuration_version_id");
    }

    /** Returns the link to that configuration, which takes the access token. */
    public Optional<Secret> configurationVersionDownloadUrl() {
        return secret("configuration_version_download_url");
    }

    /** Returns the link to the plan as JSON, which takes the access token; empty before the plan. */
    public Optional<Secret> planJsonApiUrl() {
        return secret("plan_json_api_url");
    }

    /** Returns the repository's web page, for a run from version control. */
    public Optional<String> vcsRepoUrl() {
        return optionalText("vcs_repo_url");
    }

    /** Returns the branch, for a run from version control. */
    public Optional<String> vcsBranch() {
        return optionalText("vcs_branch");
    }

    /** Returns the commit's web page, for a run from version control. */
    public Optional<String> vcsCommitUrl() {
        return optionalText("vcs_commit_url");
    }

    /** Returns the pull request's web page, if the run is for one. */
    public Optional<String> vcsPullRequestUrl() {
        return optionalText("vcs_pull_request_url");
    }
}

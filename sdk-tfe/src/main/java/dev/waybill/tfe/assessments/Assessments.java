package dev.waybill.tfe.assessments;

import dev.waybill.tfe.Api;
import dev.waybill.tfe.workspaces.Workspace;
import java.io.InputStream;
import java.util.Optional;

/**
 * Calls on workspaces' health assessments. The downloads need a user or team token with admin access to the workspace.
 * Thread-safe.
 *
 * <p>See the <a href="https://developer.hashicorp.com/terraform/cloud-docs/api-docs/assessment-results">API's page</a>.
 */
public final class Assessments {
    private final Api api;

    /** Does what {@link dev.waybill.tfe.TfeClient#assessments()} does, which is the usual way here. */
    public Assessments(Api api) {
        this.api = api;
    }

    /** Queues an assessment now and returns the workspace without waiting for the result. */
    public Workspace start(String workspaceId) {
        return api.post("/workspaces/{}/actions/assess", workspaceId).one(Workspace::new);
    }

    /** Reads a result. */
    public AssessmentResult read(String assessmentResultId) {
        return api.get("/assessment-results/{}", assessmentResultId).one(AssessmentResult::new);
    }

    /** Reads a workspace's latest result. It is not found if there has been no assessment. */
    public AssessmentResult readCurrent(String workspaceId) {
        return api.get("/workspaces/{}/current-assessment-result", workspaceId).one(AssessmentResult::new);
    }

    /**
     * Opens the assessment's plan as JSON, sensitive values included. The caller closes the stream; empty if the server
     * has nothing to send.
     */
    public Optional<InputStream> jsonOutput(String assessmentResultId) {
        return api.get("/assessment-results/{}/json-output", assessmentResultId).stream();
    }

    /**
     * Opens the assessment's plan as JSON, with sensitive values taken out. The caller closes the stream; empty if the
     * server has nothing to send.
     */
    public Optional<InputStream> sanitizedPlan(String assessmentResultId) {
        return api.get("/assessment-results/{}/sanitized-plan", assessmentResultId).stream();
    }

    /** Opens the providers' schemas as JSON. The caller closes the stream; empty if the server has nothing to send. */
    public Optional<InputStream> jsonSchema(String assessmentResultId) {
        return api.get("/assessment-results/{}/json-schema", assessmentResultId).stream();
    }

    /**
     * Opens Terraform's log of the assessment. The caller closes the stream; empty if the server has nothing to send.
     */
    public Optional<InputStream> logs(String assessmentResultId) {
        return logs(assessmentResultId, AssessmentLogOptions.builder().build());
    }

    /** Is {@link #logs(String)} for a part of the log. */
    public Optional<InputStream> logs(String assessmentResultId, AssessmentLogOptions options) {
        return api.get("/assessment-results/{}/log-output", assessmentResultId).query(options).stream();
    }
}

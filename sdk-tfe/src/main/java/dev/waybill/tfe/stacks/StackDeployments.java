package dev.waybill.tfe.stacks;

import dev.waybill.core.InvalidInputException;
import dev.waybill.tfe.Api;
import dev.waybill.tfe.PagedList;
import java.io.InputStream;
import java.util.Collection;

/**
 * Follows and steers the deployments of stacks. A configuration has groups, a group has a run for each
 * deployment, and a run has steps. Thread-safe.
 *
 * @since 0.2
 */
public final class StackDeployments {

    private final Api api;

    /** Does what {@link dev.waybill.tfe.TfeClient#stackDeployments()} does, which is the usual way here. */
    public StackDeployments(Api api) {
        this.api = api;
    }

    /** Lists a stack's deployments. */
    public PagedList<StackDeployment> list(String stackId) {
        return api.get("/stacks/{}/stack-deployments", stackId).list(StackDeployment::new);
    }

    /** Lists a configuration's groups. */
    public PagedList<StackDeploymentGroup> listGroups(String configurationId) {
        return api.get("/stack-configurations/{}/stack-deployment-groups", configurationId)
                .list(StackDeploymentGroup::new);
    }

    /** Lists how the runs of each group stand. */
    public PagedList<StackDeploymentGroupSummary> listGroupSummaries(String configurationId) {
        return api.get("/stack-configurations/{}/stack-deployment-group-summaries", configurationId)
                .list(StackDeploymentGroupSummary::new);
    }

    /** Reads a group. */
    public StackDeploymentGroup readGroup(String groupId) {
        return api.get("/stack-deployment-groups/{}", groupId).one(StackDeploymentGroup::new);
    }

    /** Reads a configuration's group by name. */
    public StackDeploymentGroup readGroup(String configurationId, String name) {
        return api.get("/stack-configurations/{}/stack-deployment-groups/{}", configurationId, name)
                .one(StackDeploymentGroup::new);
    }

    /** Approves all the plans of all a group's runs, including plans not yet made. */
    public void approveGroup(String groupId) {
        api.post("/stack-deployment-groups/{}/approve-all-plans", groupId).send();
    }

    /** Runs some of a group's deployments again. */
    public void rerun(String groupId, Collection<String> deployments) {
        if (deployments.isEmpty()) {
            throw new InvalidInputException("The rerun of " + groupId + " names no deployment. Give at least one.");
        }
        api.post("/stack-deployment-groups/{}/rerun", groupId)
                .query("deployments", deployments)
                .send();
    }

    /** Lists a group's runs. */
    public PagedList<StackDeploymentRun> listRuns(String groupId) {
        return api.get("/stack-deployment-groups/{}/stack-deployment-runs", groupId)
                .list(StackDeploymentRun::new);
    }

    /** Reads a run. */
    public StackDeploymentRun readRun(String runId) {
        return api.get("/stack-deployment-runs/{}", runId).one(StackDeploymentRun::new);
    }

    /** Approves all of a run's plans, including those not yet made. */
    public void approveRun(String runId) {
        api.post("/stack-deployment-runs/{}/approve-all-plans", runId).send();
    }

    /** Asks a run to stop. */
    public void cancelRun(String runId) {
        api.post("/stack-deployment-runs/{}/cancel", runId).send();
    }

    /** Lists a run's steps. */
    public PagedList<StackDeploymentStep> listSteps(String runId) {
        return api.get("/stack-deployment-runs/{}/stack-deployment-steps", runId)
                .list(StackDeploymentStep::new);
    }

    /** Reads a step. */
    public StackDeploymentStep readStep(String stepId) {
        return api.get("/stack-deployment-steps/{}", stepId).one(StackDeploymentStep::new);
    }

    /** Lets a step that waits for a person go on. */
    public void advanceStep(String stepId) {
        api.post("/stack-deployment-steps/{}/advance", stepId).send();
    }

    /** Lists a step's errors and warnings. */
    public PagedList<StackDiagnostic> listDiagnostics(String stepId) {
        return api.get("/stack-deployment-steps/{}/stack-diagnostics", stepId).list(StackDiagnostic::new);
    }

    /** Opens a file that a step wrote, which may hold secrets. The caller closes the stream. */
    public InputStream downloadArtifact(String stepId, StackArtifact artifact) {
        return api.get("/stack-deployment-steps/{}/artifacts", stepId).query("name", artifact).stream()
                .orElseGet(InputStream::nullInputStream);
    }
}

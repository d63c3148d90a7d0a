package dev.waybill.tfe.policies;

import dev.waybill.core.WaybillException;
import dev.waybill.tfe.Api;
import dev.waybill.tfe.PagedList;
import dev.waybill.tfe.configurations.ConfigurationArchive;
import dev.waybill.tfe.internal.Polling;
import dev.waybill.tfe.internal.Uploads;
import java.util.Collection;
import java.util.Optional;
import java.util.Set;

/**
 * Calls on policy sets, which decide which policies gate which workspaces. Thread-safe.
 *
 * @since 0.2
 */
public final class PolicySets {
    private static final Set<PolicySetVersionStatus> UNSETTLED =
            Set.of(PolicySetVersionStatus.PENDING, PolicySetVersionStatus.INGRESSING);

    private final Api api;

    /** Does what {@link dev.waybill.tfe.TfeClient#policySets()} does, which is the usual way here. */
    public PolicySets(Api api) {
        this.api = api;
    }

    /** Lists an organization's sets. */
    public PagedList<PolicySet> list(String organization) {
        return list(organization, PolicySetListOptions.builder().build());
    }

    /** Is {@link #list(String)} for those that match. */
    public PagedList<PolicySet> list(String organization, PolicySetListOptions options) {
        return api.get("/organizations/{}/policy-sets", organization)
                .query(options)
                .list(PolicySet::new);
    }

    /** Reads a set. */
    public PolicySet read(String setId, PolicySetInclude... includes) {
        return api.get("/policy-sets/{}", setId).include(includes).one(PolicySet::new);
    }

    /** Reads a set, or returns empty if there is none that the token may see. */
    public Optional<PolicySet> find(String setId) {
        return api.get("/policy-sets/{}", setId).find(PolicySet::new);
    }

    /** Creates a set. */
    public PolicySet create(String organization, PolicySetOptions options) {
        return api.post("/organizations/{}/policy-sets", organization)
                .body("policy-sets", options)
                .one(PolicySet::new);
    }

    /** Changes the settings that the options name and leaves the rest. */
    public PolicySet update(String setId, PolicySetOptions options) {
        return api.patch("/policy-sets/{}", setId).body("policy-sets", options).one(PolicySet::new);
    }

    /** Deletes a set. Its single policies remain. */
    public void delete(String setId) {
        api.delete("/policy-sets/{}", setId).send();
    }

    /** Adds single policies to a set that has no versions. */
    public void addPolicies(String setId, Collection<String> policyIds) {
        api.post("/policy-sets/{}/relationships/policies", setId)
                .identifiers("policies", policyIds)
                .send();
    }

    /** Takes policies out of a set, without deleting them. */
    public void removePolicies(String setId, Collection<String> policyIds) {
        api.delete("/policy-sets/{}/relationships/policies", setId)
                .identifiers("policies", policyIds)
                .send();
    }

    /** Applies a set that is not global to workspaces. */
    public void addWorkspaces(String setId, Collection<String> workspaceIds) {
        api.post("/policy-sets/{}/relationships/workspaces", setId)
                .identifiers("workspaces", workspaceIds)
                .send();
    }

    /** Undoes {@link #addWorkspaces}. */
    public void removeWorkspaces(String setId, Collection<String> workspaceIds) {
        api.delete("/policy-sets/{}/relationships/workspaces", setId)
                .identifiers("workspaces", workspaceIds)
                .send();
    }

    /** Applies a set that is not global to all the workspaces of projects. */
    public void addProjects(String setId, Collection<String> projectIds) {
        api.post("/policy-sets/{}/relationships/projects", setId)
                .identifiers("projects", projectIds)
                .send();
    }

    /** Undoes {@link #addProjects}. */
    public void removeProjects(String setId, Collection<String> projectIds) {
        api.delete("/policy-sets/{}/relationships/projects", setId)
                .identifiers("projects", projectIds)
                .send();
    }

    /** Exempts workspaces from a set. */
    public void addWorkspaceExclusions(String setId, Collection<String> workspaceIds) {
        api.post("/policy-sets/{}/relationships/workspace-exclusions", setId)
                .identifiers("workspaces", workspaceIds)
                .send();
    }

    /** Undoes {@link #addWorkspaceExclusions}. */
    public void removeWorkspaceExclusions(String setId, Collection<String> workspaceIds) {
        api.delete("/policy-sets/{}/relationships/workspace-exclusions", setId)
                .identifiers("workspaces", workspaceIds)
                .send();
    }

    /** Exempts projects from a set. */
    public void addProjectExclusions(String setId, Collection<String> projectIds) {
        api.post("/policy-sets/{}/relationships/project-exclusions", setId)
                .identifiers("projects", projectIds)
                .send();
    }

    /** Undoes {@link #addProjectExclusions}. */
    public void removeProjectExclusions(String setId, Collection<String> projectIds) {
        api.delete("/policy-sets/{}/relationships/project-exclusions", setId)
                .identifiers("projects", projectIds)
                .send();
    }

    /**
     * Makes the files a set's policies: creates a version, uploads to it, and waits up to five minutes for it to be
     * ready. The set must have neither a repository nor single policies.
     *
     * @throws WaybillException in the server's words if it rejects the files
     */
    public PolicySetVersion upload(String setId, ConfigurationArchive archive) {
        String id = Uploads.send(api, archive, () -> createVersion(setId), PolicySetVersion::uploadUrl)
                .id();
        PolicySetVersion version = new Polling(api, Uploads.PROCESSING)
                .until(
                        "the policy set version " + id + " to be ready",
                        () -> readVersion(id),
                        read -> !UNSETTLED.contains(read.status()));
        if (!version.status().equals(PolicySetVersionStatus.READY)) {
            throw Uploads.rejected(
                    "The policy set version " + id,
                    version.status(),
                    version.errorMessage().or(version::error),
                    "Upload another");
        }
        return version;
    }

    /** Lists a set's versions. */
    public PagedList<PolicySetVersion> listVersions(String setId) {
        return api.get("/policy-sets/{}/versions", setId).list(PolicySetVersion::new);
    }

    /** Creates a version that waits for its files. {@link #upload} does it all. */
    public PolicySetVersion createVersion(String setId) {
        return api.post("/policy-sets/{}/versions", setId).one(PolicySetVersion::new);
    }

    /** Reads a version. */
    public PolicySetVersion readVersion(String versionId) {
        return api.get("/policy-set-versions/{}", versionId).one(PolicySetVersion::new);
    }
}

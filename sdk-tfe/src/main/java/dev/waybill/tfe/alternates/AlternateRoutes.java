package dev.waybill.tfe.alternates;

import dev.waybill.core.Value;
import dev.waybill.tfe.Api;
import dev.waybill.tfe.PagedList;
import dev.waybill.tfe.explorer.ChangeRequest;
import dev.waybill.tfe.internal.jsonapi.TagDocuments;
import dev.waybill.tfe.organizations.Organization;
import dev.waybill.tfe.organizations.OrganizationOptions;
import dev.waybill.tfe.registry.ModuleVersion;
import dev.waybill.tfe.registry.ModuleVersionOptions;
import dev.waybill.tfe.registry.RegistryModule;
import dev.waybill.tfe.registry.RegistryModuleOptions;
import dev.waybill.tfe.runs.Run;
import dev.waybill.tfe.tags.ReservedTagKey;
import dev.waybill.tfe.tags.ReservedTagKeyOptions;
import dev.waybill.tfe.tags.TagBinding;
import dev.waybill.tfe.variables.Variable;
import dev.waybill.tfe.variables.VariableOptions;
import dev.waybill.tfe.variablesets.VariableSet;
import dev.waybill.tfe.variablesets.VariableSetOptions;
import dev.waybill.tfe.vcs.GitHubInstallation;
import dev.waybill.tfe.vcs.GitHubInstallationListOptions;
import dev.waybill.tfe.vcs.OAuthClient;
import dev.waybill.tfe.vcs.OAuthClientOptions;
import java.util.Map;

/**
 * Sends the older or duplicate form of a call. Prefer the service that each method names: these are for a server
 * or a proxy that serves only the other route. Thread-safe.
 *
 * @since 0.2
 */
public final class AlternateRoutes {

    private final Api api;

    /** Does what {@link dev.waybill.tfe.TfeClient#alternateRoutes()} does, which is the usual way here. */
    public AlternateRoutes(Api api) {
        this.api = api;
    }

    /** Is {@code organizations().update} as a PUT. */
    public Organization updateOrganization(String organization, OrganizationOptions options) {
        return api.put("/organizations/{}", organization)
                .body("organizations", options)
                .once()
                .one(Organization::new);
    }

    /** Is {@code variableSets().update} as a PUT. */
    public VariableSet putVariableSet(String setId, VariableSetOptions options) {
        return api.put("/varsets/{}", setId).body("varsets", options).one(VariableSet::new);
    }

    /** Is {@code variableSets().update} as a POST. */
    public VariableSet postVariableSet(String setId, VariableSetOptions options) {
        return api.post("/varsets/{}", setId).body("varsets", options).one(VariableSet::new);
    }

    /** Is {@code oauthClients().create} with the organization's id in the body. */
    public OAuthClient createOAuthClient(String organizationId, OAuthClientOptions options) {
        return api.post("/oauth-clients")
                .body(
                        "oauth-clients",
                        OAuthClientOptions.builder()
                                .copy(options)
                                .attribute("organization-id", Value.of(organizationId))
                                .build())
                .one(OAuthClient::new);
    }

    /** Is {@code variables().list} by the workspace's name. */
    public PagedList<Variable> listVariables(String organization, String workspaceName) {
        return api.get("/vars")
                .query("filter[organization][name]", organization)
                .query("filter[workspace][name]", workspaceName)
                .unpaged()
                .list(Variable::new);
    }

    /** Is {@code variables().create} with the workspace in the body. */
    public Variable createVariable(String workspaceId, VariableOptions options) {
        return api.post("/vars")
                .body("vars", options)
                .relate("workspace", "workspaces", workspaceId)
                .one(Variable::new);
    }

    /** Is {@code variables().update} without the workspace. */
    public Variable updateVariable(String variableId, VariableOptions options) {
        return api.patch("/vars/{}", variableId)
                .body("vars", variableId, options)
                .one(Variable::new);
    }

    /** Is {@code variables().delete} without the workspace. */
    public void deleteVariable(String variableId) {
        api.delete("/vars/{}", variableId).send();
    }

    /** Is {@code runs().list} with the workspace in the query. */
    public PagedList<Run> listRuns(String organization, String workspaceId) {
        return api.get("/runs")
                .query("organization_name", organization)
                .query("workspace_id", workspaceId)
                .list(Run::new);
    }

    /** Lists a project's tags, as {@code tagBindings()} does. */
    public PagedList<TagBinding> listProjectTags(String projectId) {
        return api.get("/projects/{}/relationships/tag-bindings", projectId)
                .unpaged()
                .list(TagBinding::new);
    }

    /** Adds tags to a project, as {@code tagBindings()} does. */
    public void addProjectTags(String projectId, Map<String, String> tags) {
        api.post("/projects/{}/relationships/tag-bindings", projectId)
                .data(TagDocuments.bindings(tags))
                .send();
    }

    /** Lists a workspace's tags, as {@code tagBindings()} does. */
    public PagedList<TagBinding> listWorkspaceTags(String workspaceId) {
        return api.get("/workspaces/{}/relationships/tag-bindings", workspaceId)
                .unpaged()
                .list(TagBinding::new);
    }

    /** Adds tags to a workspace, as {@code tagBindings()} does. */
    public void addWorkspaceTags(String workspaceId, Map<String, String> tags) {
        api.post("/workspaces/{}/relationships/tag-bindings", workspaceId)
                .data(TagDocuments.bindings(tags))
                .send();
    }

    /** Is {@code reservedTagKeys().update} at the path in the API's docs. */
    public ReservedTagKey updateReservedTagKey(String keyId, ReservedTagKeyOptions options) {
        return api.patch("/reserved-tags/{}", keyId)
                .body("reserved-tag-keys", keyId, options)
                .one(ReservedTagKey::new);
    }

    /** Is {@code reservedTagKeys().delete} at the path in the API's docs. */
    public void deleteReservedTagKey(String keyId) {
        api.delete("/reserved-tags/{}", keyId).send();
    }

    /** Is {@code changeRequests().read} at the path that archives one. */
    public ChangeRequest readChangeRequest(String requestId) {
        return api.get("/change-requests/{}/actions/archive", requestId).one(ChangeRequest::new);
    }

    /** Is {@code gitHubInstallations().list}. */
    public PagedList<GitHubInstallation> listGitHubInstallations(GitHubInstallationListOptions options) {
        return api.get("/github-app-installations").query(options).list(GitHubInstallation::new);
    }

    /** Is {@code registryModules().createFromVcs} in the organization of the OAuth token. */
    public RegistryModule createModuleFromVcs(RegistryModuleOptions options) {
        return api.post("/registry-modules").body("registry-modules", options).one(RegistryModule::new);
    }

    /** Is {@code registryModules().createVersion}. */
    public ModuleVersion createModuleVersion(
            String organization, String name, String provider, ModuleVersionOptions options) {
        return api.post("/registry-modules/{}/{}/{}/versions", organization, name, provider)
                .body("registry-module-versions", options)
                .one(ModuleVersion::new);
    }

    /** Is {@code registryModules().deleteForAllProviders}. */
    public void deleteModuleForAllProviders(String organization, String name) {
        api.post("/registry-modules/actions/delete/{}/{}", organization, name).send();
    }

    /** Is {@code registryModules().delete}. */
    public void deleteModule(String organization, String name, String provider) {
        api.post("/registry-modules/actions/delete/{}/{}/{}", organization, name, provider)
                .send();
    }

    /** Is {@code registryModules().deleteVersion}. */
    public void deleteModuleVersion(String organization, String name, String provider, String version) {
        api.post("/registry-modules/actions/delete/{}/{}/{}/{}", organization, name, provider, version)
                .send();
    }
}

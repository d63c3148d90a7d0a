package dev.waybill.tfe.nocode;

import dev.waybill.tfe.Api;
import dev.waybill.tfe.PagedList;
import dev.waybill.tfe.variables.VariableOptions;
import dev.waybill.tfe.workspaces.Workspace;
import java.util.Collection;

/**
 * Offers modules for no-code provisioning, and makes and upgrades workspaces from them. Thread-safe.
 *
 * @since 0.2
 */
public final class NoCodeModules {
    private static final String UPGRADE = "/no-code-modules/{}/workspaces/{}/upgrade";

    private final Api api;

    /** Does what {@link dev.waybill.tfe.TfeClient#noCodeModules()} does, which is the usual way here. */
    public NoCodeModules(Api api) {
        this.api = api;
    }

    /** Offers a registry module. */
    public NoCodeModule create(String organization, NoCodeModuleOptions options) {
        return api.post("/organizations/{}/no-code-modules", organization)
                .body("no-code-modules", options)
                .one(NoCodeModule::new);
    }

    /** Reads an offer, with its variable options. */
    public NoCodeModule read(String noCodeModuleId) {
        return api.get("/no-code-modules/{}", noCodeModuleId)
                .query("include", "variable_options")
                .one(NoCodeModule::new);
    }

    /** Changes the settings that the options name. They must name the registry module too. */
    public NoCodeModule update(String noCodeModuleId, NoCodeModuleOptions options) {
        return api.patch("/no-code-modules/{}", noCodeModuleId)
                .body("no-code-modules", options)
                .one(NoCodeModule::new);
    }

    /** Withdraws an offer. */
    public void delete(String noCodeModuleId) {
        api.delete("/no-code-modules/{}", noCodeModuleId).send();
    }

    /** Lists the inputs that a version of the module asks for. */
    public PagedList<NoCodeVariable> listVariables(String noCodeModuleId, String version) {
        return api.get("/no-code-modules/{}/versions/{}/module-variables", noCodeModuleId, version)
                .unpaged()
                .list(NoCodeVariable::new);
    }

    /** Creates a workspace that runs the module, which starts its first run. */
    public Workspace createWorkspace(String noCodeModuleId, NoCodeWorkspaceOptions options) {
        return api.post("/no-code-modules/{}/workspaces", noCodeModuleId)
                .body("workspaces", options)
                .one(Workspace::new);
    }

    /** Plans a workspace's move to the pinned version, with values for any new inputs. */
    public WorkspaceUpgrade startUpgrade(
            String noCodeModuleId, String workspaceId, Collection<VariableOptions> variables) {
        return api.post(UPGRADE, noCodeModuleId, workspaceId)
                .body(
                        "workspaces",
                        NoCodeWorkspaceOptions.builder().variables(variables).build())
                .one(WorkspaceUpgrade::new);
    }

    /** Reads how far an upgrade has got. */
    public WorkspaceUpgrade readUpgrade(String noCodeModuleId, String workspaceId, String upgradeId) {
        return api.get(UPGRADE + "/{}", noCodeModuleId, workspaceId, upgradeId).one(WorkspaceUpgrade::new);
    }

    /** Applies an upgrade's plan. */
    public void confirmUpgrade(String noCodeModuleId, String workspaceId, String upgradeId) {
        api.post(UPGRADE + "/{}", noCodeModuleId, workspaceId, upgradeId).send();
    }
}

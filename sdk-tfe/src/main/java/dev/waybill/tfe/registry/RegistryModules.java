package dev.waybill.tfe.registry;

import dev.waybill.core.Value;
import dev.waybill.core.WaybillException;
import dev.waybill.tfe.Api;
import dev.waybill.tfe.ApiObject;
import dev.waybill.tfe.PagedList;
import dev.waybill.tfe.configurations.ConfigurationArchive;
import dev.waybill.tfe.internal.Polling;
import dev.waybill.tfe.internal.Uploads;
import dev.waybill.tfe.tags.TagBinding;
import java.util.Optional;
import java.util.Set;

/**
 * Publishes and manages the modules of an organization's registry. Thread-safe.
 *
 * @since 0.2
 */
public final class RegistryModules {
    private static final String MODULE = "/organizations/{}/registry-modules/{}/{}/{}/{}";
    private static final Set<ModuleVersionStatus> SETTLED = Set.of(
            ModuleVersionStatus.OK,
            ModuleVersionStatus.CLONE_FAILED,
            ModuleVersionStatus.REG_INGRESS_REQ_FAILED,
            ModuleVersionStatus.REG_INGRESS_FAILED);

    private final Api api;

    /** Does what {@link dev.waybill.tfe.TfeClient#registryModules()} does, which is the usual way here. */
    public RegistryModules(Api api) {
        this.api = api;
    }

    /**
     * Publishes files as a version: creates the module if need be, creates the version, uploads to it, and waits up
     * to five minutes until Terraform can fetch it.
     *
     * <p>An archive that cannot be packed leaves nothing on the server. A version that exists is refused, never
     * replaced, and so is one whose upload failed, until {@link #deleteVersion}.
     *
     * @throws WaybillException in the server's words if it rejects the files
     */
    public RegistryModule publish(ModuleId module, String version, ConfigurationArchive archive) {
        Uploads.send(
                api,
                archive,
                () -> {
                    if (find(module).isEmpty()) {
                        create(module);
                    }
                    return createVersion(
                            module,
                            ModuleVersionOptions.builder().version(version).build());
                },
                ModuleVersion::uploadUrl);
        String subject = "version " + version + " of the module " + module;
        RegistryModule published = new Polling(api, Uploads.PROCESSING)
                .until(
                        subject + " to be ready",
                        () -> read(module),
                        read -> stateOf(read, version)
                                .filter(state -> SETTLED.contains(state.status()))
                                .isPresent());
        ModuleVersionState state = stateOf(published, version).orElseThrow();
        if (!state.status().equals(ModuleVersionStatus.OK)) {
            throw Uploads.rejected(
                    "The " + subject, state.status(), state.error(), "Delete the version and publish it again");
        }
        return published;
    }

    /** Lists the modules that an organization can use, with those shared with it. */
    public PagedList<RegistryModule> list(String organization) {
        return list(organization, RegistryListOptions.builder().build());
    }

    /** Is {@link #list(String)} for those that match. */
    public PagedList<RegistryModule> list(String organization, RegistryListOptions options) {
        return api.get("/organizations/{}/registry-modules", organization)
                .query(options)
                .list(RegistryModule::new);
    }

    /** Reads a module. */
    public RegistryModule read(ModuleId module) {
        return api.get(MODULE, module.path()).one(RegistryModule::new);
    }

    /** Reads a module by its id. */
    public RegistryModule read(String moduleId) {
        return api.get("/registry-modules/{}", moduleId).one(RegistryModule::new);
    }

    /** Reads a module, or returns empty if there is none that the token may see. */
    public Optional<RegistryModule> find(ModuleId module) {
        return api.get(MODULE, module.path()).find(RegistryModule::new);
    }

    /** Creates a private module with no repository and no versions, or lists a public one. */
    public RegistryModule create(ModuleId module) {
        return create(module, RegistryModuleOptions.builder().build());
    }

    /** Is {@link #create(ModuleId)} with settings. */
    public RegistryModule create(ModuleId module, RegistryModuleOptions options) {
        RegistryModuleOptions.Builder named = RegistryModuleOptions.builder()
                .copy(options)
                .name(module.name())
                .provider(module.provider())
                .attribute("registry-name", Value.of(module.registryName()));
        if (module.registryName().equals(RegistryName.PUBLIC)) {
            named.attribute("namespace", Value.of(module.namespace()));
        }
        return api.post("/organizations/{}/registry-modules", module.organization())
                .body("registry-modules", named.build())
                .one(RegistryModule::new);
    }

    /** Creates a module whose versions come from the repository that the options name. */
    public RegistryModule createFromVcs(String organization, RegistryModuleOptions options) {
        return api.post("/organizations/{}/registry-modules/vcs", organization)
                .body("registry-modules", options)
                .one(RegistryModule::new);
    }

    /** Changes the settings that the options name and leaves the rest. */
    public RegistryModule update(ModuleId module, RegistryModuleOptions options) {
        return api.patch(MODULE, module.path())
                .body("registry-modules", options)
                .one(RegistryModule::new);
    }

    /** Deletes a module with all its versions. */
    public void delete(ModuleId module) {
        api.delete(MODULE, module.path()).send();
    }

    /** Deletes every module of this name and namespace, whatever its provider. */
    public void deleteForAllProviders(ModuleId module) {
        api.delete(
                        "/organizations/{}/registry-modules/{}/{}/{}",
                        module.organization(),
                        module.registryName().toString(),
                        module.namespace(),
                        module.name())
                .send();
    }

    /** Tells whether a private module could be created under this name. */
    public boolean isAvailable(ModuleId module) {
        return api.get("/organizations/{}/registry-modules/validation", module.organization())
                .query("name", module.name())
                .query("provider", module.provider())
                .one()
                .attributes()
                .get("valid")
                .asBoolean();
    }

    /** Creates a version that waits for its files, or that takes them from a commit. {@link #publish} does it all. */
    public ModuleVersion createVersion(ModuleId module, ModuleVersionOptions options) {
        return api.post(MODULE + "/versions", module.path())
                .body("registry-module-versions", options)
                .one(ModuleVersion::new);
    }

    /** Reads a version. */
    public ModuleVersion readVersion(ModuleId module, String version) {
        return api.get(MODULE + "/version", module.path())
                .query("module_version", version)
                .one(ModuleVersion::new);
    }

    /** Reads what the registry found in a version: its inputs, outputs and readme. */
    public ModuleContents readContents(ModuleId module, String version) {
        String registry = module.registryName().equals(RegistryName.PUBLIC) ? "/api/registry/public" : "/api/registry";
        return api.get(
                        registry + "/v1/modules/{}/{}/{}/{}",
                        module.namespace(),
                        module.name(),
                        module.provider(),
                        version)
                .plain(ModuleContents::new);
    }

    /** Deprecates or revokes a version, or takes that back. */
    public void updateVersion(ModuleId module, String version, ModuleLifecycleOptions options) {
        api.patch(MODULE + "/{}", module.path(version))
                .body("module-versions", options)
                .send();
    }

    /** Deletes a version. With its last version, the server deletes the module too. */
    public void deleteVersion(ModuleId module, String version) {
        api.delete(MODULE + "/{}", module.path(version)).send();
    }

    /** Lists the commits from which a module that follows a branch can make a version. */
    public PagedList<ModuleCommit> listCommits(ModuleId module) {
        return api.get(MODULE + "/commits", module.path()).unpaged().list(ModuleCommit::new);
    }

    /** Lists a module's tags. */
    public PagedList<TagBinding> listTagBindings(String moduleId) {
        return api.get("/registry-modules/{}/tag-bindings", moduleId).unpaged().list(TagBinding::new);
    }

    /** Lists the names of the organizations that share their modules with this one. */
    public PagedList<String> listProducers(String organization) {
        return api.get("/organizations/{}/relationships/module-producers", organization)
                .list(ApiObject::id);
    }

    private static Optional<ModuleVersionState> stateOf(RegistryModule module, String version) {
        // The server may drop the "v" of a tag.
        return module.versionStatuses().stream()
                .filter(state -> state.version().equals(version) || version.equals("v" + state.version()))
                .findFirst();
    }
}

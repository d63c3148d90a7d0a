package dev.waybill.tfe.nocode;

import dev.waybill.tfe.ApiObject;
import dev.waybill.tfe.Related;
import dev.waybill.tfe.RelatedList;
import dev.waybill.tfe.organizations.Organization;
import dev.waybill.tfe.registry.RegistryModule;
import java.util.Optional;

/**
 * The offer of a registry module for no-code provisioning.
 *
 * @since 0.2
 */
public final class NoCodeModule extends ApiObject {
    /** Gives a type to the result of a raw request. */
    public NoCodeModule(ApiObject source) {
        super(source);
    }

    /** Tells whether people can use it. */
    public boolean enabled() {
        return flag("enabled");
    }

    /** Returns the version that workspaces get, by default the latest. */
    public Optional<String> versionPin() {
        return optionalText("version-pin");
    }

    /** Returns the owner, whose id is its name. */
    public Related<Organization> organization() {
        return related("organization", Organization::new);
    }

    /** Returns the module. */
    public Related<RegistryModule> registryModule() {
        return related("registry-module", RegistryModule::new);
    }

    /** Returns the values that inputs are limited to. */
    public RelatedList<VariableOption> variableOptions() {
        return relatedList("variable-options", VariableOption::new);
    }
}

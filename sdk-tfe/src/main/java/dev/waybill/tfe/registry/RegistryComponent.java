package dev.waybill.tfe.registry;

import dev.waybill.tfe.ApiObject;
import dev.waybill.tfe.Related;
import dev.waybill.tfe.organizations.Organization;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * A component configuration in an organization's registry.
 *
 * @since 0.2
 */
public final class RegistryComponent extends ApiObject {
    /** Gives a type to the result of a raw request. */
    public RegistryComponent(ApiObject source) {
        super(source);
    }

    /** Returns the name. */
    public String name() {
        return text("name");
    }

    /** Returns the publisher. */
    public Optional<String> namespace() {
        return optionalText("namespace");
    }

    /** Returns what it is for. */
    public Optional<String> description() {
        return optionalText("description");
    }

    /** Returns how far its setting up has got. */
    public Optional<String> status() {
        return optionalText("status");
    }

    /** Returns its versions. */
    public List<ModuleVersionState> versionStatuses() {
        return views("version-statuses", ModuleVersionState::new);
    }

    /** Returns when it was created. */
    public Optional<Instant> createdAt() {
        return optionalTime("created-at");
    }

    /** Returns when it last changed. */
    public Optional<Instant> updatedAt() {
        return optionalTime("updated-at");
    }

    /** Returns the owner, whose id is its name. */
    public Related<Organization> organization() {
        return related("organization", Organization::new);
    }
}

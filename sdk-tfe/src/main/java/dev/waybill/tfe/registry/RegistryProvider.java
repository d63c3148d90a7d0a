package dev.waybill.tfe.registry;

import dev.waybill.tfe.ApiObject;
import dev.waybill.tfe.Related;
import dev.waybill.tfe.organizations.Organization;
import java.time.Instant;
import java.util.Optional;

/**
 * A provider in an organization's registry.
 *
 * @since 0.2
 */
public final class RegistryProvider extends ApiObject {
    /** Gives a type to the result of a raw request. */
    public RegistryProvider(ApiObject source) {
        super(source);
    }

    /** Returns the name, without {@code terraform-provider-}. */
    public String name() {
        return text("name");
    }

    /** Returns the publisher, which for a private provider is the organization. */
    public String namespace() {
        return text("namespace");
    }

    /** Returns whether it is private or public. */
    public RegistryName registryName() {
        return choice("registry-name", RegistryName::of);
    }

    /** Tells whether the token may delete it. */
    public boolean canDelete() {
        return flag("permissions.can-delete");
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

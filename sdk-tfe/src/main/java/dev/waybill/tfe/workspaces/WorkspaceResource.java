package dev.waybill.tfe.workspaces;

import dev.waybill.tfe.ApiObject;
import java.time.Instant;
import java.util.Optional;

/** One resource instance in a workspace's current state. */
public final class WorkspaceResource extends ApiObject {
    /** Gives a type to the result of a raw request. */
    public WorkspaceResource(ApiObject source) {
        super(source);
    }

    /** Returns the address as Terraform writes it, such as {@code random_pet.name}. */
    public String address() {
        return text("address");
    }

    /** Returns the name from the resource block. */
    public String name() {
        return text("name");
    }

    /** Returns the key under {@code count} or {@code for_each}. */
    public Optional<String> nameIndex() {
        return optionalText("name-index");
    }

    /** Returns the module that declares it, which is {@code root} at the top. */
    public Optional<String> module() {
        return optionalText("module");
    }

    /** Returns the provider's source, such as {@code hashicorp/random}. */
    public Optional<String> provider() {
        return optionalText("provider");
    }

    /** Returns the resource type, such as {@code random_pet}. */
    public Optional<String> providerType() {
        return optionalText("provider-type");
    }

    /** Returns the state version that last changed it. */
    public Optional<String> modifiedByStateVersionId() {
        return optionalText("modified-by-state-version-id");
    }

    /** Returns when it first appeared; the start of the day in UTC where the server gives only a date. */
    public Optional<Instant> createdAt() {
        return optionalTime("created-at");
    }

    /** Returns when it last changed, as precisely as {@link #createdAt()}. */
    public Optional<Instant> updatedAt() {
        return optionalTime("updated-at");
    }
}

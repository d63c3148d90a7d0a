package dev.waybill.tfe.tags;

import dev.waybill.tfe.ApiObject;
import dev.waybill.tfe.Related;
import dev.waybill.tfe.organizations.Organization;
import java.time.Instant;
import java.util.Optional;

/** A tag that is only a name. The server keeps names in lower case. */
public final class Tag extends ApiObject {
    /** Gives a type to the result of a raw request. */
    public Tag(ApiObject source) {
        super(source);
    }

    /** Returns the name. */
    public String name() {
        return text("name");
    }

    /** Returns how many workspaces carry it. */
    public Optional<Integer> instanceCount() {
        return optionalInteger("instance-count");
    }

    /** Returns when it was first used. */
    public Optional<Instant> createdAt() {
        return optionalTime("created-at");
    }

    /** Returns the owner, whose id is its name. */
    public Related<Organization> organization() {
        return related("organization", Organization::new);
    }
}

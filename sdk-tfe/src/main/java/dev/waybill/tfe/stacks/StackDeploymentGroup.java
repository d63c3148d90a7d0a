package dev.waybill.tfe.stacks;

import dev.waybill.tfe.ApiObject;
import dev.waybill.tfe.Related;
import java.time.Instant;
import java.util.Optional;

/**
 * Deployments that roll out a configuration together.
 *
 * @since 0.2
 */
public final class StackDeploymentGroup extends ApiObject {
    /** Gives a type to the result of a raw request. */
    public StackDeploymentGroup(ApiObject source) {
        super(source);
    }

    /** Returns the name. */
    public String name() {
        return text("name");
    }

    /** Returns how far it has got. */
    public StackStatus status() {
        return choice("status", StackStatus::of);
    }

    /** Returns when it was created. */
    public Optional<Instant> createdAt() {
        return optionalTime("created-at");
    }

    /** Returns when it last changed. */
    public Optional<Instant> updatedAt() {
        return optionalTime("updated-at");
    }

    /** Returns the configuration. */
    public Related<StackConfiguration> configuration() {
        return related("stack-configuration", StackConfiguration::new);
    }
}

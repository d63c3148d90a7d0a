package dev.waybill.tfe.stacks;

import dev.waybill.tfe.Options;
import java.util.Collection;

/**
 * The settings of a stack's configuration to create.
 *
 * @since 0.2
 */
public final class StackConfigurationOptions extends Options {
    private StackConfigurationOptions(Builder builder) {
        super(builder);
    }

    /** Starts with no field set. */
    public static Builder builder() {
        return new Builder();
    }

    /** Collects the fields to send. Not thread-safe. */
    public static final class Builder extends Options.Builder<Builder> {

        private Builder() {}

        /** Sets whether it can be planned but not applied. */
        public Builder speculative(boolean enabled) {
            return set("speculative", enabled);
        }

        /** Sets the only deployments to plan. */
        public Builder selectedDeployments(Collection<String> selectedDeployments) {
            return set("selected-deployments", selectedDeployments);
        }

        /** Takes an immutable snapshot. */
        public StackConfigurationOptions build() {
            return new StackConfigurationOptions(this);
        }
    }
}

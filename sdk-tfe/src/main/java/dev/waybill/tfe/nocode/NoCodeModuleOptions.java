package dev.waybill.tfe.nocode;

import dev.waybill.core.Value;
import dev.waybill.tfe.Options;
import java.util.Collection;
import java.util.Map;

/**
 * The settings of an offer to create or change, which always need the registry module.
 *
 * @since 0.2
 */
public final class NoCodeModuleOptions extends Options {
    private NoCodeModuleOptions(Builder builder) {
        super(builder);
    }

    /** Starts with no field set. */
    public static Builder builder() {
        return new Builder();
    }

    /** Collects the fields to send. Not thread-safe. */
    public static final class Builder extends Options.Builder<Builder> {

        private Builder() {}

        /** Sets whether people can use it. */
        public Builder enabled(boolean enabled) {
            return set("enabled", enabled);
        }

        /** Sets the version that workspaces get, by default the latest. */
        public Builder versionPin(String versionPin) {
            return set("version-pin", versionPin);
        }

        /** Sets the module. */
        public Builder registryModuleId(String id) {
            return relate("registry-module", "registry-module", id);
        }

        /** Limits inputs to lists of values. */
        public Builder variableOptions(Collection<VariableOptionOptions> options) {
            return embed("variable-options", "variable-options", options);
        }

        /** Is {@link #variableOptions} for limits that exist, each under its id. Only one of the two is sent. */
        public Builder changeVariableOptions(Map<String, VariableOptionOptions> byId) {
            return relationship(
                    "variable-options",
                    byId.entrySet().stream()
                            .map(option -> Value.emptyMap()
                                    .with("type", "variable-options")
                                    .with("id", option.getKey())
                                    .with("attributes", option.getValue().attributes()))
                            .toList());
        }

        /** Takes an immutable snapshot. */
        public NoCodeModuleOptions build() {
            return new NoCodeModuleOptions(this);
        }
    }
}

package dev.waybill.tfe.queries;

import dev.waybill.core.Value;
import dev.waybill.tfe.Options;
import dev.waybill.tfe.internal.jsonapi.RunVariables;
import java.util.Map;

/**
 * The settings of a query.
 *
 * @since 0.2
 */
public final class QueryRunOptions extends Options {
    private QueryRunOptions(Builder builder) {
        super(builder);
    }

    /** Starts with no field set. */
    public static Builder builder() {
        return new Builder();
    }

    /** Collects the fields to send. Not thread-safe. */
    public static final class Builder extends Options.Builder<Builder> {

        private Builder() {}

        /** Sets the version of Terraform. */
        public Builder terraformVersion(String terraformVersion) {
            return set("terraform-version", terraformVersion);
        }

        /** Sets whether it writes configuration for what it finds. */
        public Builder generateConfigOut(boolean enabled) {
            return set("generate-config-out", enabled);
        }

        /** Gives input variables for this query alone. Whoever can read the query can read them. */
        public Builder variables(Map<String, Value> variables) {
            return set("variables", RunVariables.literals(variables));
        }

        /** Sets the configuration, by default the workspace's latest. */
        public Builder configurationVersionId(String id) {
            return relate("configuration-version", "configuration-versions", id);
        }

        /** Takes an immutable snapshot. */
        public QueryRunOptions build() {
            return new QueryRunOptions(this);
        }
    }
}

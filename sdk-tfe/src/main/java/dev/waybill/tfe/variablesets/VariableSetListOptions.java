package dev.waybill.tfe.variablesets;

import dev.waybill.tfe.ListOptions;

/** Narrows a listing of variable sets. */
public final class VariableSetListOptions extends ListOptions {
    private VariableSetListOptions(Builder builder) {
        super(builder);
    }

    /** Starts with no filter. */
    public static Builder builder() {
        return new Builder();
    }

    /** Collects the parameters to send. Not thread-safe. */
    public static final class Builder extends ListOptions.Builder<Builder> {
        private Builder() {}

        /** Keeps those whose name contains the text. */
        public Builder search(String search) {
            return set("q", search);
        }

        /** Keeps only the global sets, or only the others. For an organization's listing. */
        public Builder global(boolean enabled) {
            return set("filter[global]", enabled);
        }

        /** Chooses sets by how they relate to the organization or project. */
        public Builder scope(VariableSetScope scope) {
            return set("scope", scope);
        }

        /** Sends related objects along with each page. */
        public Builder include(VariableSetInclude... include) {
            return set("include", include);
        }

        /** Takes an immutable snapshot. */
        public VariableSetListOptions build() {
            return new VariableSetListOptions(this);
        }
    }
}

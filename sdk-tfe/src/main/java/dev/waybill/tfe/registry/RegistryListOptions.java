package dev.waybill.tfe.registry;

import dev.waybill.tfe.ListOptions;

/**
 * Narrows a listing of modules or providers.
 *
 * @since 0.2
 */
public final class RegistryListOptions extends ListOptions {
    private RegistryListOptions(Builder builder) {
        super(builder);
    }

    /** Starts with no filter. */
    public static Builder builder() {
        return new Builder();
    }

    /** Collects the parameters to send. Not thread-safe. */
    public static final class Builder extends ListOptions.Builder<Builder> {

        private Builder() {}

        /** Keeps those whose name, namespace or provider contains the text. */
        public Builder search(String search) {
            return set("q", search);
        }

        /** Keeps the private ones or the public ones. */
        public Builder registryName(RegistryName registryName) {
            return set("filter[registry_name]", registryName);
        }

        /** Keeps those of one of the organizations that share their registry with this one. */
        public Builder organization(String organization) {
            return set("filter[organization_name]", organization);
        }

        /** Keeps the modules for this provider. It is not for lists of providers. */
        public Builder provider(String provider) {
            return set("filter[provider]", provider);
        }

        /** Takes an immutable snapshot. */
        public RegistryListOptions build() {
            return new RegistryListOptions(this);
        }
    }
}

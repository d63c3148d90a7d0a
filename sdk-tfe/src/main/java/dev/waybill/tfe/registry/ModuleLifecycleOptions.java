package dev.waybill.tfe.registry;

import dev.waybill.tfe.Options;
import java.net.URI;
import java.util.Map;

/**
 * A change in whether a module's version should still be used.
 *
 * @since 0.2
 */
public final class ModuleLifecycleOptions extends Options {
    private ModuleLifecycleOptions(Builder builder) {
        super(builder);
    }

    /** Starts with no field set. */
    public static Builder builder() {
        return new Builder();
    }

    /** Collects the fields to send. Not thread-safe. */
    public static final class Builder extends Options.Builder<Builder> {

        private Builder() {}

        /** Warns the runs that use it, with a reason and a page to read. */
        public Builder deprecate(String reason, URI link) {
            return set(
                    "deprecation",
                    Map.of("deprecated-status", "Deprecated", "reason", reason, "link", link.toString()));
        }

        /** Takes back a deprecation. */
        public Builder undeprecate() {
            return set("deprecation", Map.of("deprecated-status", "Undeprecated"));
        }

        /** Bars new users from a deprecated version, with a reason and a page to read. */
        public Builder revoke(String message, URI link) {
            return set("revocation", Map.of("status", "Revoked", "message", message, "link", link.toString()));
        }

        /** Takes back a revocation, which leaves the version deprecated. */
        public Builder unrevoke() {
            return set("revocation", Map.of("status", "Unrevoked"));
        }

        /** Takes an immutable snapshot. */
        public ModuleLifecycleOptions build() {
            return new ModuleLifecycleOptions(this);
        }
    }
}

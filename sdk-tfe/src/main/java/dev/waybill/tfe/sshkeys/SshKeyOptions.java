package dev.waybill.tfe.sshkeys;

import dev.waybill.core.Secret;
import dev.waybill.tfe.Options;

/** The settings of an SSH key. Creating needs both; afterwards only the name can change. */
public final class SshKeyOptions extends Options {
    private SshKeyOptions(Builder builder) {
        super(builder);
    }

    /** Starts with no field set. */
    public static Builder builder() {
        return new Builder();
    }

    /** Collects the fields to send. Not thread-safe. */
    public static final class Builder extends Options.Builder<Builder> {
        private Builder() {}

        /** Names or renames the key. */
        public Builder name(String name) {
            return set("name", name);
        }

        /** Gives the private key, in PEM form and without a passphrase. */
        public Builder value(Secret value) {
            return set("value", value);
        }

        /** Takes an immutable snapshot. */
        public SshKeyOptions build() {
            return new SshKeyOptions(this);
        }
    }
}

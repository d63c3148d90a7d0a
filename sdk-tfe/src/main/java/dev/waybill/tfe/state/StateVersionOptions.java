package dev.waybill.tfe.state;

import dev.waybill.core.Secret;
import dev.waybill.tfe.Options;
import java.util.Base64;

/**
 * The fields of a new state version. {@link StateVersions#upload} works out the serial, the digest and the lineage from
 * the file, and {@link StateVersions#create} needs the first two set here.
 */
public final class StateVersionOptions extends Options {
    private StateVersionOptions(Builder builder) {
        super(builder);
    }

    /** Starts with no field set. */
    public static Builder builder() {
        return new Builder();
    }

    /** Collects the fields to send. Not thread-safe. */
    public static final class Builder extends Options.Builder<Builder> {
        private Builder() {}

        /** Gives the MD5 of the state's raw bytes, in hex. */
        public Builder md5(String md5) {
            return set("md5", md5);
        }

        /** Gives the lineage from the state, for the server to check against the current one. */
        public Builder lineage(String lineage) {
            return set("lineage", lineage);
        }

        /** Skips the checks of serial and lineage, which can overwrite a newer or an unrelated state. */
        public Builder force(boolean enabled) {
            return set("force", enabled);
        }

        /** Credits the version to a run. */
        public Builder runId(String id) {
            return relate("run", "runs", id);
        }

        /** Gives the serial from the state. */
        public Builder serial(long serial) {
            return set("serial", serial);
        }

        /** Sends the state within the request, as old servers need. Without it the version waits for an upload. */
        public Builder state(byte[] state) {
            return set("state", encoded(state));
        }

        /** Sends the state as {@code terraform show -json} prints it, which some features of the server need. */
        public Builder jsonState(byte[] json) {
            return set("json-state", encoded(json));
        }

        /** Sends the {@code values.outputs} of that form, from which the outputs get their detailed types. */
        public Builder jsonStateOutputs(byte[] json) {
            return set("json-state-outputs", encoded(json));
        }

        private static Secret encoded(byte[] bytes) {
            return Secret.of(Base64.getEncoder().encodeToString(bytes));
        }

        /** Takes an immutable snapshot. */
        public StateVersionOptions build() {
            return new StateVersionOptions(this);
        }
    }
}

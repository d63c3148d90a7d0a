package dev.waybill.tfe.users;

import dev.waybill.tfe.Options;

/** Changes to the caller's own account. */
public final class UserOptions extends Options {
    private UserOptions(Builder builder) {
        super(builder);
    }

    /** Starts with no field set. */
    public static Builder builder() {
        return new Builder();
    }

    /** Collects the fields to send. Not thread-safe. */
    public static final class Builder extends Options.Builder<Builder> {
        private Builder() {}

        /** Changes the sign-in name. */
        public Builder username(String username) {
            return set("username", username);
        }

        /** Changes the address, once its owner confirms it. */
        public Builder email(String email) {
            return set("email", email);
        }

        /** Takes an immutable snapshot. */
        public UserOptions build() {
            return new UserOptions(this);
        }
    }
}

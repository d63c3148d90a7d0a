package dev.waybill.tfe.agents;

import dev.waybill.tfe.ListOptions;
import java.time.Instant;

/** Narrows and orders a listing of agents. */
public final class AgentListOptions extends ListOptions {
    private AgentListOptions(Builder builder) {
        super(builder);
    }

    /** Starts with no filter. */
    public static Builder builder() {
        return new Builder();
    }

    /** Collects the parameters to send. Not thread-safe. */
    public static final class Builder extends ListOptions.Builder<Builder> {
        private Builder() {}

        /** Keeps those that have reported since this time. */
        public Builder lastPingSince(Instant lastPingSince) {
            return set("filter[last-ping-since]", lastPingSince);
        }

        /** Orders by {@code created-at}; a leading hyphen reverses. */
        public Builder sort(String sort) {
            return set("sort", sort);
        }

        /** Takes an immutable snapshot. */
        public AgentListOptions build() {
            return new AgentListOptions(this);
        }
    }
}

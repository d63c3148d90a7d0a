package dev.waybill.tfe.agents;

import dev.waybill.tfe.ApiObject;
import java.time.Instant;
import java.util.Optional;

/** One agent process. */
public final class Agent extends ApiObject {
    /** Gives a type to the result of a raw request. */
    public Agent(ApiObject source) {
        super(source);
    }

    /** Returns the name that it was started with. */
    public Optional<String> name() {
        return optionalText("name");
    }

    /** Returns what it is doing. */
    public AgentStatus status() {
        return choice("status", AgentStatus::of);
    }

    /** Returns the address that it connects from. */
    public Optional<String> ipAddress() {
        return optionalText("ip-address");
    }

    /** Returns when it last reported. */
    public Optional<Instant> lastPingAt() {
        return optionalTime("last-ping-at");
    }

    /** Returns when it registered. */
    public Optional<Instant> createdAt() {
        return optionalTime("created-at");
    }
}

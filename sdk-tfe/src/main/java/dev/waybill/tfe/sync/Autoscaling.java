package dev.waybill.tfe.sync;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.internal.Fields;
import dev.waybill.tfe.TfeClient;
import dev.waybill.tfe.agents.AgentPool;
import dev.waybill.tfe.runs.Run;
import dev.waybill.tfe.sync.internal.agents.AgentDemand;
import dev.waybill.tfe.sync.internal.reading.SpecFields;
import dev.waybill.tfe.workspaces.Workspace;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * Says how many agents a pool should have. It starts none, and keeps no time or state of its own. Immutable.
 *
 * <pre>{@code
 * Autoscaling scaling = Autoscaling.builder(0, 10).scaleUpCooldown(Duration.ZERO).build();
 * int required = scaling.requiredAgents(tfe, "acme", pool);
 * int replicas = scaling.desiredReplicas(required, current, lastScaled, Instant.now());
 * }</pre>
 */
public final class Autoscaling {
    private static final Duration DEFAULT_COOLDOWN = Duration.ofMinutes(5);

    private final int minReplicas;
    private final int maxReplicas;
    private final Duration scaleUpCooldown;
    private final Duration scaleDownCooldown;
    private final List<Predicate<Workspace>> targets;

    private Autoscaling(Builder builder) {
        this.minReplicas = builder.minReplicas;
        this.maxReplicas = builder.maxReplicas;
        this.scaleUpCooldown = builder.scaleUpCooldown;
        this.scaleDownCooldown = builder.scaleDownCooldown;
        this.targets = builder.targets;
    }

    /** Starts rules that keep the number of agents within these limits. */
    public static Builder builder(int minReplicas, int maxReplicas) {
        return new Builder(minReplicas, maxReplicas);
    }

    static Autoscaling read(Fields fields) {
        SpecFields.require(fields, "minReplicas", "maxReplicas");
        Builder builder = builder(
                count(fields, "minReplicas").orElse(0),
                count(fields, "maxReplicas").orElse(Integer.MAX_VALUE));
        if (builder.maxReplicas < builder.minReplicas) {
            fields.problem("maxReplicas", "must not be below minReplicas");
        }
        Duration either = seconds(fields, "cooldownPeriodSeconds").orElse(DEFAULT_COOLDOWN);
        Optional<Fields> each = fields.object("cooldownPeriod");
        builder.scaleUpCooldown =
                each.flatMap(period -> seconds(period, "scaleUpSeconds")).orElse(either);
        builder.scaleDownCooldown =
                each.flatMap(period -> seconds(period, "scaleDownSeconds")).orElse(either);
        builder.targets = fields.objects("targetWorkspaces").stream()
                .map(AgentDemand::readTarget)
                .toList();
        return new Autoscaling(builder);
    }

    private static Optional<Duration> seconds(Fields fields, String key) {
        return count(fields, key).map(Duration::ofSeconds);
    }

    private static Optional<Integer> count(Fields fields, String key) {
        return fields.read(key, value -> {
            if (value.asInt() < 0) {
                throw value.invalid("must not be negative");
            }
            return value.asInt();
        });
    }

    /**
     * Counts the agents that these runs need now: one for each plan-only run, and one for each workspace among the
     * others. A run that has ended, waits for a person or waits behind another needs none.
     */
    public int requiredAgents(Iterable<Run> runs) {
        return AgentDemand.of(runs);
    }

    /**
     * Asks the server for the pool's unfinished runs, and counts as {@link #requiredAgents(Iterable)} does. The server
     * allows 30 pages of runs a minute. Terraform Enterprise before v202409-1 cannot list them, so there it counts the
     * pool's workspaces whose current run is queued or executing.
     */
    public int requiredAgents(TfeClient tfe, String organization, AgentPool pool) {
        return AgentDemand.canListRuns(tfe.ping().release().orElse(""))
                ? AgentDemand.of(AgentDemand.unfinishedRuns(tfe, organization, pool.name()))
                : AgentDemand.ofBusyWorkspaces(tfe, organization, pool, targets);
    }

    /** Brings a number of agents within the limits, for a pool that has never been scaled. */
    public int desiredReplicas(int required) {
        return Math.max(minReplicas, Math.min(maxReplicas, required));
    }

    /**
     * Is like {@link #desiredReplicas(int)}, but returns {@code current} until the cooldown for the direction of the
     * change has passed.
     *
     * @param lastScaled when the number last changed, in either direction
     */
    public int desiredReplicas(int required, int current, Instant lastScaled, Instant now) {
        int desired = desiredReplicas(required);
        Duration cooldown = desired > current ? scaleUpCooldown : scaleDownCooldown;
        return Duration.between(lastScaled, now).compareTo(cooldown) < 0 ? current : desired;
    }

    /** Collects the rules. Not thread-safe. */
    public static final class Builder {
        private final int minReplicas;
        private final int maxReplicas;
        private Duration scaleUpCooldown = DEFAULT_COOLDOWN;
        private Duration scaleDownCooldown = DEFAULT_COOLDOWN;
        private List<Predicate<Workspace>> targets = List.of();

        private Builder(int minReplicas, int maxReplicas) {
            this.minReplicas = minReplicas;
            this.maxReplicas = maxReplicas;
        }

        /** Sets how long after any change agents may be added. The default is five minutes. */
        public Builder scaleUpCooldown(Duration cooldown) {
            scaleUpCooldown = cooldown;
            return this;
        }

        /** Sets how long after any change agents may be removed. The default is five minutes. */
        public Builder scaleDownCooldown(Duration cooldown) {
            scaleDownCooldown = cooldown;
            return this;
        }

        /**
         * Makes the rules.
         *
         * @throws InvalidInputException if a limit or a cooldown is negative, or the limits are the wrong way round
         */
        public Autoscaling build() {
            if (minReplicas < 0 || maxReplicas < minReplicas) {
                throw new InvalidInputException(
                        "Autoscaling from %d to %d replicas is impossible. Give a minimum from zero up to the maximum."
                                .formatted(minReplicas, maxReplicas));
            }
            if (scaleUpCooldown.isNegative() || scaleDownCooldown.isNegative()) {
                throw new InvalidInputException("An autoscaling cooldown is negative. Give zero for none.");
            }
            return new Autoscaling(this);
        }
    }
}

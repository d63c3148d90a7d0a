package dev.waybill.tfe.runtasks;

import dev.waybill.core.Secret;
import dev.waybill.core.Value;
import dev.waybill.tfe.Options;
import java.util.Collection;

/** The settings of a run task to register or change. Registering needs a name and a URL. */
public final class RunTaskOptions extends Options {
    private RunTaskOptions(Builder builder) {
        super(builder);
    }

    /** Starts with no field set. */
    public static Builder builder() {
        return new Builder();
    }

    /** Collects the fields to send. Not thread-safe. */
    public static final class Builder extends Options.Builder<Builder> {
        private Builder() {}

        /** Names or renames the task: letters, digits, hyphens and underscores. */
        public Builder name(String name) {
            return set("name", name);
        }

        /** Says what the task does. */
        public Builder description(String description) {
            return set("description", description);
        }

        /** Removes the description. */
        public Builder clearDescription() {
            return clear("description");
        }

        /** Sets where requests are sent. */
        public Builder url(String url) {
            return set("url", url);
        }

        /** Sets the kind of task. A new task gets {@code task}, the only kind so far. */
        public Builder category(String category) {
            return set("category", category);
        }

        /** Sets the key with which requests are signed. */
        public Builder hmacKey(Secret hmacKey) {
            return set("hmac-key", hmacKey);
        }

        /** Stops signing requests. */
        public Builder clearHmacKey() {
            return clear("hmac-key");
        }

        /** Sets whether runs call it. A new task is enabled by default. */
        public Builder enabled(boolean enabled) {
            return set("enabled", enabled);
        }

        /** Gives the settings that its integration asks for. */
        public Builder params(Value params) {
            return set("params", params);
        }

        /** Sets whether it applies to every workspace in the organization. */
        public Builder global(boolean enabled) {
            return set("global-configuration.enabled", enabled);
        }

        /** Sets the stages at which it is called when global. */
        public Builder globalStages(Collection<Stage> globalStages) {
            return set("global-configuration.stages", globalStages);
        }

        /** Sets what a failure does when it is global. */
        public Builder globalEnforcementLevel(TaskEnforcementLevel globalEnforcementLevel) {
            return set("global-configuration.enforcement-level", globalEnforcementLevel);
        }

        /** Forwards requests through this pool's agents, to reach a private service. */
        public Builder agentPoolId(String id) {
            return relate("agent-pool", "agent-pools", id);
        }

        /** Sends requests directly again. */
        public Builder clearAgentPoolId() {
            return unrelate("agent-pool");
        }

        /** Bases the task on a partner's integration. */
        public Builder integrationId(String id) {
            return relate("integration", "integrations", id);
        }

        /** Takes an immutable snapshot. */
        public RunTaskOptions build() {
            return new RunTaskOptions(this);
        }
    }
}

package dev.waybill.tfe.runs;

import dev.waybill.core.Value;
import dev.waybill.terraform.internal.hcl.Hcl;
import dev.waybill.tfe.Options;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;

/** How a new run differs from an ordinary one on the workspace's current configuration. */
public final class RunOptions extends Options {
    private RunOptions(Builder builder) {
        super(builder);
    }

    /** Starts with no field set. */
    public static Builder builder() {
        return new Builder();
    }

    /** Collects the fields to send. Not thread-safe. */
    public static final class Builder extends Options.Builder<Builder> {
        private final Map<String, Map<String, String>> variables = new LinkedHashMap<>();

        private Builder() {}

        /** Sets the text shown in the list of runs. */
        public Builder message(String message) {
            return set("message", message);
        }

        /** Plans this configuration, which must be uploaded, in place of the latest. */
        public Builder configurationVersionId(String id) {
            return relate("configuration-version", "configuration-versions", id);
        }

        /** Overrides the workspace on whether a successful plan is applied with no confirmation. */
        public Builder autoApply(boolean enabled) {
            return set("auto-apply", enabled);
        }

        /** Plans to destroy everything. It excludes {@link #refreshOnly}. */
        public Builder destroy(boolean enabled) {
            return set("is-destroy", enabled);
        }

        /** Makes a speculative plan, which ignores the lock and can never be applied. */
        public Builder planOnly(boolean enabled) {
            return set("plan-only", enabled);
        }

        /** Keeps the plan to be applied later, and does not hold up the queue meanwhile. */
        public Builder savePlan(boolean enabled) {
            return set("save-plan", enabled);
        }

        /** With false, plans without reading the real infrastructure first. */
        public Builder refresh(boolean enabled) {
            return set("refresh", enabled);
        }

        /** Updates the state to match the real infrastructure, and changes nothing else. */
        public Builder refreshOnly(boolean enabled) {
            return set("refresh-only", enabled);
        }

        /** Allows an apply with no changes, as when upgrading the state. */
        public Builder allowEmptyApply(boolean enabled) {
            return set("allow-empty-apply", enabled);
        }

        /** Generates configuration for imported resources that have none. */
        public Builder allowConfigGeneration(boolean enabled) {
            return set("allow-config-generation", enabled);
        }

        /** Has Terraform log verbosely. */
        public Builder debuggingMode(boolean enabled) {
            return set("debugging-mode", enabled);
        }

        /** Limits the run to these addresses and what they depend on. */
        public Builder targetAddrs(Collection<String> targetAddrs) {
            return set("target-addrs", targetAddrs);
        }

        /** Replaces these resources whether or not they changed. */
        public Builder replaceAddrs(Collection<String> replaceAddrs) {
            return set("replace-addrs", replaceAddrs);
        }

        /** Invokes these Terraform actions. */
        public Builder invokeActionAddrs(Collection<String> invokeActionAddrs) {
            return set("invoke-action-addrs", invokeActionAddrs);
        }

        /** Evaluates the policies in these folders of the configuration. */
        public Builder policyPaths(Collection<String> policyPaths) {
            return set("policy-paths", policyPaths);
        }

        /** Tries another version of Terraform, in a plan-only run. */
        public Builder terraformVersion(String terraformVersion) {
            return set("terraform-version", terraformVersion);
        }

        /** Adds a first comment to the run. */
        public Builder comment(String comment) {
            return set("comment", comment);
        }

        /**
         * Gives an input variable for this run alone. It is sent as an HCL literal, so a string needs no quotes of its
         * own and is never taken for a template. Whoever can read the run can read it.
         */
        public Builder variable(String key, Value value) {
            return hclVariable(key, Hcl.literal(value));
        }

        /** Is {@link #variable(String, Value)} for a string. */
        public Builder variable(String key, String value) {
            return variable(key, Value.of(value));
        }

        /** Gives an input variable as an HCL expression, which is sent as it is. */
        public Builder hclVariable(String key, String expression) {
            variables.put(key, Map.of("key", key, "value", expression));
            return set("variables", variables.values());
        }

        /** Takes an immutable snapshot. */
        public RunOptions build() {
            return new RunOptions(this);
        }
    }
}

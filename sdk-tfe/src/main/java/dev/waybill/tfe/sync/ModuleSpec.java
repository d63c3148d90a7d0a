package dev.waybill.tfe.sync;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Value;
import dev.waybill.terraform.TerraformConfiguration;
import dev.waybill.tfe.sync.internal.modules.ModulePlanner;
import dev.waybill.tfe.sync.internal.reading.Manifest;
import dev.waybill.tfe.sync.internal.reading.SpecReading;
import java.util.ArrayList;
import java.util.List;

/**
 * A Terraform module, applied in a workspace that something else owns. A root configuration that calls the module is
 * uploaded and run whenever it changes. The run is never confirmed here: the workspace's auto-apply or a person does
 * that.
 *
 * <pre>{@code
 * ModuleSpec spec = ModuleSpec.builder("acme", Ref.byName("network"), "terraform-aws-modules/vpc/aws")
 *         .version("~> 6.0")
 *         .variable("cidr")
 *         .output("vpc_id")
 *         .build();
 * }</pre>
 *
 * <p>{@link SyncState#id()} is the workspace's. {@link SyncResult#details()} has {@code workspaceID}, {@code stateVersionID}, and {@code
 * run} or {@code destroyRun} with its {@code id} and {@code status}. {@link TfeSync#outputs} reads the outputs.
 */
public final class ModuleSpec extends SyncSpec {
    private ModuleSpec(SpecReading reading) {
        super("Module", reading, ModulePlanner.read(reading));
    }

    /** Starts a call to the module at {@code source}, which is any address that a {@code module} block takes. */
    public static Builder builder(String organization, Ref workspace, String source) {
        return new Builder(organization, workspace, source);
    }

    /**
     * Reads the operator's {@code Module}.
     *
     * @throws InvalidInputException listing every problem, by field
     */
    public static ModuleSpec fromManifest(Value manifest) {
        return Manifest.read(manifest, "Module", ModuleSpec::new);
    }

    /** The root configuration that is uploaded. */
    public TerraformConfiguration configuration() {
        return ((ModulePlanner) planner).call().toRoot();
    }

    /** Collects a module call. Not thread-safe. */
    public static final class Builder {
        private final List<Value> variables = new ArrayList<>();
        private final List<Value> outputs = new ArrayList<>();
        private Value spec;

        private Builder(String organization, Ref workspace, String source) {
            spec = Value.emptyMap()
                    .with("organization", organization)
                    .with("workspace", workspace.toValue())
                    .with("module.source", source);
        }

        /** Constrains the version of a registry module, as in {@code ~> 6.0}. By default the newest is used. */
        public Builder version(String constraint) {
            return set("module.version", constraint);
        }

        /** Labels the module block, {@code this} by default. Changing it makes Terraform replace every resource. */
        public Builder name(String name) {
            return set("name", name);
        }

        /** Passes the workspace's variable of this name to the module. */
        public Builder variable(String name) {
            variables.add(Value.emptyMap().with("name", name));
            return this;
        }

        /** Makes one of the module's outputs an output of the workspace. */
        public Builder output(String name) {
            outputs.add(Value.emptyMap().with("name", name));
            return this;
        }

        /** Is like {@link #output} for a sensitive one, which Terraform refuses to pass on otherwise. */
        public Builder sensitiveOutput(String name) {
            outputs.add(Value.emptyMap().with("name", name).with("sensitive", true));
            return this;
        }

        /** Asks for another run, or another try at a failed destroy, whenever this text changes. */
        public Builder restartedAt(String mark) {
            return set("restartedAt", mark);
        }

        /** Sets how many more runs may follow one that errors, after a growing pause. The default is none. */
        public Builder maxRetries(int retries) {
            return set("retries", retries);
        }

        /** Takes {@link DeletionPolicy#RETAIN}, the default, or {@link DeletionPolicy#DESTROY}. The workspace stays. */
        public Builder deletionPolicy(DeletionPolicy policy) {
            return set("deletionPolicy", policy);
        }

        /** Skips syncing, though not deletion. */
        public Builder paused(boolean paused) {
            return set("paused", paused);
        }

        /**
         * Makes the spec.
         *
         * @throws InvalidInputException listing every problem, by field
         */
        public ModuleSpec build() {
            Value collected = spec.with("variables", variables).with("outputs", outputs);
            return SpecReading.ofBuilder(collected, "ModuleSpec", ModuleSpec::new);
        }

        private Builder set(String path, Object content) {
            spec = spec.with(path, content);
            return this;
        }
    }
}

package dev.waybill.tfe.sync;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Value;
import dev.waybill.core.internal.Fields;
import dev.waybill.terraform.TerraformConfiguration;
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
 * <p>{@link SyncState#id()} is the workspace's. {@link SyncResult#details()} has {@code workspaceID}, and {@code
 * run} or {@code destroyRun} with its {@code id} and {@code status}. {@link TfeSync#outputs} reads the outputs.
 */
public final class ModuleSpec extends SyncSpec {
    private final Ref workspace;
    private final ModuleCall call;
    private final String restartedAt;
    private final boolean destroyOnDeletion;
    private final int retries;

    private ModuleSpec(Fields spec, String organization, Ref workspace, int retries, boolean paused) {
        super("Module", organization, workspace.toString(), paused);
        this.workspace = workspace;
        this.call = ModuleCall.read(spec);
        this.restartedAt = spec.string("restartedAt").orElse("");
        DeletionPolicy policy = SpecFields.deletionPolicy(spec, "retain", "destroy");
        this.destroyOnDeletion = spec.bool("destroyOnDeletion").orElse(false) || policy.equals(DeletionPolicy.DESTROY);
        this.retries = retries;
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
        Manifest source = new Manifest(manifest, "Module");
        ModuleSpec spec =
                new ModuleSpec(source.spec(), source.organization(), readWorkspace(source.spec()), 0, source.paused());
        source.finish();
        return spec;
    }

    private static Ref readWorkspace(Fields spec) {
        return SpecFields.requiredRef(spec, "workspace", RefKind.WORKSPACE);
    }

    /** The root configuration that is uploaded. */
    public TerraformConfiguration configuration() {
        return call.toRoot();
    }

    @Override
    void plan(Session session) {
        new ModuleSync(session, restartedAt, retries).planApply(workspace, call);
    }

    @Override
    void planDeletion(Session session) {
        if (destroyOnDeletion) {
            new ModuleSync(session, restartedAt, retries).planDestroy();
        }
    }

    /** Collects a module call. Not thread-safe. */
    public static final class Builder {
        private final List<Value> variables = new ArrayList<>();
        private final List<Value> outputs = new ArrayList<>();
        private Value spec;
        private int retries;
        private boolean paused;

        private Builder(String organization, Ref workspace, String source) {
            spec = Value.emptyMap()
                    .with("organization", organization)
                    .with("workspace", workspace.toValue())
                    .with("module.source", source);
        }

        /** Constrains the version of a registry module, as in {@code ~> 6.0}. By default the newest is used. */
        public Builder version(String constraint) {
            spec = spec.with("module.version", constraint);
            return this;
        }

        /** Labels the module block, {@code this} by default. Changing it makes Terraform replace every resource. */
        public Builder name(String name) {
            spec = spec.with("name", name);
            return this;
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
            spec = spec.with("restartedAt", mark);
            return this;
        }

        /** Sets how many more runs may follow one that errors, after a growing pause. The default is none. */
        public Builder maxRetries(int retries) {
            this.retries = retries;
            return this;
        }

        /** Takes {@link DeletionPolicy#RETAIN}, the default, or {@link DeletionPolicy#DESTROY}. The workspace stays. */
        public Builder deletionPolicy(DeletionPolicy policy) {
            spec = spec.with("deletionPolicy", policy);
            return this;
        }

        /** Skips syncing, though not deletion. */
        public Builder paused(boolean paused) {
            this.paused = paused;
            return this;
        }

        /**
         * Makes the spec.
         *
         * @throws InvalidInputException listing every problem, by field
         */
        public ModuleSpec build() {
            Fields fields =
                    SpecFields.ofBuilder(spec.with("variables", variables).with("outputs", outputs), "ModuleSpec");
            if (retries < 0) {
                fields.problem("retries", "must not be negative");
            }
            ModuleSpec built = new ModuleSpec(
                    fields, SpecFields.name(fields, "organization"), readWorkspace(fields), retries, paused);
            fields.finish();
            return built;
        }
    }
}

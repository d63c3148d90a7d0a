package dev.waybill.terraform;

import static dev.waybill.terraform.internal.description.UnitDescription.argument;
import static java.util.Objects.requireNonNull;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Secret;
import dev.waybill.core.Source;
import dev.waybill.core.Value;
import dev.waybill.core.internal.Durations;
import dev.waybill.terraform.internal.cli.LocalUnit;
import dev.waybill.terraform.internal.description.ChildEnvironment;
import dev.waybill.terraform.internal.description.Hooks;
import dev.waybill.terraform.internal.description.UnitDescription;
import dev.waybill.terraform.internal.description.UnitDescription.Variables;
import dev.waybill.terraform.internal.description.UnitOptions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A Terraform root run by a local {@code terraform} or {@code tofu}, in a private copy of its source. Get one from
 * {@link CliEngine#unit}.
 *
 * <p>A plan that is held for approval is saved in the engine's directory, so no checkpoint is needed to carry on after
 * a restart. Interruption, the request's timeout, {@link CliEngine#close()} and JVM shutdown each send Terraform one
 * signal and wait until it has saved its state and released its lock.
 *
 * <p>Immutable and thread-safe. Requests to units of one name take turns, across processes too.
 */
public final class CliUnit implements Unit {
    private final LocalUnit local;

    private CliUnit(LocalUnit local) {
        this.local = local;
    }

    /**
     * {@inheritDoc}
     *
     * @throws StateLockedException if someone else holds the state's lock
     * @throws InvalidInputException if the path holds no module, or the program is missing or has the wrong version
     */
    @Override
    public UnitResult run(UnitRequest request) {
        return local.run(request);
    }

    /**
     * {@inheritDoc}
     *
     * <p>The source is not consulted if the unit has run before with the same backend and environment.
     */
    @Override
    public Outputs outputs() {
        return local.outputs();
    }

    /**
     * The plan last held for approval, by this process or an earlier one. Terraform is not run, so the plan may yet
     * prove void when it is approved.
     */
    public Optional<Plan> pendingPlan() {
        return local.pendingPlan();
    }

    /**
     * Removes the state's lock if it has this {@linkplain StateLock#id() id}. Forcing a lock whose holder is alive can
     * corrupt the state, so this is for a person to decide. If the state is not locked, nothing happens.
     *
     * @throws StateLockedException if the lock now has another id
     */
    public void forceUnlock(String lockId) {
        local.forceUnlock(lockId);
    }

    /**
     * Deletes what the engine keeps for this unit: its working copy, its held plan and the knowledge of where its state
     * was. The state and the resources are left alone. Call it when a unit is retired, or its name reused.
     */
    public void forget() {
        local.forget();
    }

    @Override
    public String toString() {
        return "CliUnit[" + local.unit().name() + "]";
    }

    /**
     * Collects a unit's settings. Not thread-safe.
     *
     * <p>A variable's value comes from the last of these that has one: its default, {@code TF_VAR_} in the environment,
     * the module's own {@code tfvars} files, this builder's variables and variable files in the order given, and the
     * request's {@linkplain UnitRequest#withInputs inputs}.
     */
    public static final class Builder {
        private final CliEngine engine;
        private final String name;
        private final Source source;
        private final List<Variables> variables = new ArrayList<>();
        private final Inputs.Builder environment = Inputs.builder();
        private final UnitOptions options = new UnitOptions();
        private Backend backend = Backend.ofModule();
        private Optional<Secret> cliConfig = Optional.empty();

        Builder(CliEngine engine, String name, Source source) {
            this.engine = engine;
            this.name = argument(name, "unit name");
            this.source = requireNonNull(source, "source");
        }

        /** The root module's directory within the source; by default the top. The whole source is copied. */
        public Builder path(String path) {
            options.path = UnitDescription.withinSource(path);
            return this;
        }

        /**
         * Asks for a version. Unless the engine {@linkplain CliEngine.Builder#binary(String, String) maps it to a
         * program}, the engine's own program must be that version; {@code 1.9} is met by any {@code 1.9.x}.
         */
        public Builder terraformVersion(String version) {
            options.version = Optional.of(argument(version, "version"));
            return this;
        }

        /** Where the state is kept; by default {@link Backend#ofModule()}. */
        public Builder backend(Backend backend) {
            this.backend = requireNonNull(backend, "backend");
            return this;
        }

        /** What to do if the unit had resources and now finds an empty state; by default, refuse. */
        public Builder onBackendChange(BackendChange choice) {
            options.onBackendChange = requireNonNull(choice, "choice");
            return this;
        }

        /** The CLI workspace, which is created if it does not exist. */
        public Builder workspace(String workspace) {
            options.workspace = argument(workspace, "workspace name");
            return this;
        }

        /**
         * Sets a variable, keeping its type. Text is never evaluated.
         *
         * @param value a {@link Secret}, an {@link Output}, or anything that {@link Value#of} accepts
         */
        public Builder variable(String name, @Nullable Object value) {
            return inputs(Inputs.builder().put(name, value).build());
        }

        /** Sets several variables. A request's own inputs win over them. */
        public Builder inputs(Inputs values) {
            Variables.append(variables, values);
            return this;
        }

        /** Adds a {@code .tfvars} or {@code .tfvars.json} file, by its path from the top of the source. */
        public Builder variableFile(String path) {
            variables.add(Variables.ofFile(path));
            return this;
        }

        /**
         * Sets an environment variable for Terraform.
         *
         * @throws InvalidInputException for one that the engine controls, such as {@code TF_CLI_ARGS}
         */
        public Builder environment(String name, String value) {
            ChildEnvironment.check(name, value);
            environment.put(name, value);
            return this;
        }

        /** Sets an environment variable whose value is masked wherever Terraform prints it. */
        public Builder environment(String name, Secret value) {
            ChildEnvironment.check(name, value.reveal());
            environment.put(name, value);
            return this;
        }

        /** The text of a CLI configuration file, such as registry credentials, to use in place of the inherited one. */
        public Builder cliConfig(Secret text) {
            this.cliConfig = Optional.of(requireNonNull(text, "text"));
            return this;
        }

        /** Limits plans, those to destroy included, to the addresses given and what they depend on. */
        public Builder targets(List<String> addresses) {
            options.targets = addresses.stream()
                    .map(address -> argument(address, "target address"))
                    .toList();
            return this;
        }

        /**
         * Leaves files out of a plan's id, by a glob on their path from the top of the source. Use it for a file in
         * which you commit approvals. Manifests of kind {@code Terraform} are always left out.
         */
        public Builder excludeFromPlanId(String glob) {
            UnitDescription.matcherOf(glob); // Refuses a bad one now.
            options.notInputs.add(glob);
            return this;
        }

        /** How many resources Terraform works on at once; by default Terraform decides. */
        public Builder parallelism(int parallelism) {
            if (parallelism < 1) {
                throw new InvalidInputException("Parallelism must be at least 1, but is " + parallelism);
            }
            options.parallelism = parallelism;
            return this;
        }

        /** How long to wait for someone else's lock on the state; by default not at all. */
        public Builder lockTimeout(Duration lockTimeout) {
            options.lockTimeout = Durations.notNegative("The lock timeout", lockTimeout);
            return this;
        }

        /**
         * Whether each plan first takes the newest allowed providers, despite the module's lock file, and fetches remote
         * modules again; by default not.
         */
        public Builder upgradeProviders(boolean upgrade) {
            options.upgrade = upgrade;
            return this;
        }

        /** Makes the unit, without touching the source or the disk. The builder can be used again. */
        public CliUnit build() {
            UnitDescription description =
                    options.describe(name, backend.block(), variables, environment.build(), cliConfig, Hooks.NONE);
            return new CliUnit(engine.unitOf(description, source));
        }
    }
}

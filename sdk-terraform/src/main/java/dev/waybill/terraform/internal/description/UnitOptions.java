package dev.waybill.terraform.internal.description;

import dev.waybill.core.Secret;
import dev.waybill.terraform.BackendChange;
import dev.waybill.terraform.Inputs;
import dev.waybill.terraform.internal.description.UnitDescription.Variables;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The settings of a {@link UnitDescription} that need no looking up, with their defaults, while they are collected. */
public final class UnitOptions {
    public String path = ".";
    public Optional<String> version = Optional.empty();
    public BackendChange onBackendChange = BackendChange.REFUSE;
    public String workspace = UnitDescription.DEFAULT_WORKSPACE;
    public List<String> targets = List.of();
    public final List<String> notInputs = new ArrayList<>();
    public int parallelism;
    public Duration lockTimeout = Duration.ZERO;
    public boolean upgrade;
    public Optional<String> lockToForce = Optional.empty();

    /** Completes a description, which later changes to the options or the arguments leave alone. */
    public UnitDescription describe(
            String name,
            BackendBlock backend,
            List<Variables> variables,
            Inputs environment,
            Optional<Secret> cliConfig,
            Hooks hooks) {
        return new UnitDescription(
                name,
                path,
                version,
                backend,
                onBackendChange,
                workspace,
                List.copyOf(variables),
                environment,
                cliConfig,
                targets,
                List.copyOf(notInputs),
                parallelism,
                lockTimeout,
                upgrade,
                lockToForce,
                hooks);
    }
}

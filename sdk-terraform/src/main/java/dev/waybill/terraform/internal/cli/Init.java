package dev.waybill.terraform.internal.cli;

import dev.waybill.terraform.UnitException;
import dev.waybill.terraform.internal.description.BackendBlock;
import dev.waybill.terraform.internal.description.UnitDescription;
import dev.waybill.terraform.internal.workdir.ProviderCache;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Runs {@code init}, and keeps later commands in the unit's workspace. */
final class Init {
    private final Operation operation;
    private final UnitDescription settings;
    private final Processes processes;
    private final Commands commands;

    Init(Operation operation, Processes processes, Commands commands) {
        this.operation = operation;
        this.settings = operation.unit();
        this.processes = processes;
        this.commands = commands;
    }

    /** Points later commands at the workspace that {@link #run} selected, in this request or an earlier one. */
    void useWorkspace() throws IOException {
        processes.nameWorkspace(
                settings.backend().isCloud() || operation.backendType().equals(BackendBlock.CLOUD));
    }

    /** Initialises the module with the shared providers, and selects its workspace. */
    void run(Optional<Path> backendConfig) throws IOException {
        Scripts scripts = new Scripts(operation, processes);
        scripts.run("preinit");
        processes.enter("init");
        initialise(backendConfig);
        processes.enter("plan");
        scripts.run("postinit");
    }

    /** Installs the providers of the lock file into a module that was initialised elsewhere, and changes nothing else. */
    void installProviders() throws IOException {
        processes.announce("Installing providers");
        processes.enter("init");
        initWithSharedProviders(
                List.of("init", "-input=false", "-no-color", "-backend=false", "-get=false", "-lockfile=readonly"));
    }

    private void initialise(Optional<Path> backendConfig) throws IOException {
        processes.announce("Initialising");
        List<String> arguments = new ArrayList<>(List.of("init", "-input=false", "-no-color"));
        backendConfig.ifPresent(file -> arguments.add("-backend-config=" + file));
        if (settings.upgrade()) {
            arguments.add("-upgrade");
        }
        useWorkspace();
        try {
            initWithSharedProviders(arguments);
        } catch (UnitException e) {
            if (settings.isInDefaultWorkspace() || !KnownError.NO_DEFAULT_WORKSPACE.isIn(e)) {
                throw e;
            }
            // The backend picks workspaces by prefix or tag. A remote one is recorded despite the error; cloud is not.
            if (operation.backend().isPresent()) {
                selectWorkspace();
            } else {
                processes.nameWorkspace(true);
            }
            initWithSharedProviders(arguments);
        }
        useWorkspace();
        if (!settings.isInDefaultWorkspace() && !operation.backendType().equals(BackendBlock.CLOUD)) {
            selectWorkspace();
        }
    }

    private void initWithSharedProviders(List<String> arguments) throws IOException {
        ProviderCache providers = new ProviderCache(operation.host().directory().resolve("providers"));
        Path links = operation.directory().providerLinks();
        try {
            processes.run(commands.tool().program(), arguments, providers.lend(links), line -> {});
            providers.collect(links);
        } catch (UnitException e) {
            // A lock file made on another platform can vouch for a provider's archive, but not for an unpacked copy.
            if (!KnownError.WRONG_CHECKSUMS.isIn(e)) {
                throw e;
            }
            processes.run(commands.tool().program(), arguments, Map.of(), line -> {});
        }
    }

    private void selectWorkspace() throws IOException {
        commands.quietly(List.of("workspace", "select", "-or-create", settings.workspace()));
        // Left in the default workspace, the unit would be applied over another's state.
        Path selection = operation.module().resolve(".terraform/environment");
        if (!Files.exists(selection) || !Files.readString(selection).strip().equals(settings.workspace())) {
            throw commands.disagreement("workspace select", "the workspace is not selected");
        }
    }
}

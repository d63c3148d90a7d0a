package dev.waybill.terraform.internal.cli;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Json;
import dev.waybill.core.Source;
import dev.waybill.core.Value;
import dev.waybill.core.internal.Disk;
import dev.waybill.core.internal.SlashPaths;
import dev.waybill.core.internal.Text;
import dev.waybill.terraform.UnitException;
import dev.waybill.terraform.internal.description.Fingerprint;
import dev.waybill.terraform.internal.description.UnitDescription;
import dev.waybill.terraform.internal.module.ModuleCheckout;
import dev.waybill.terraform.internal.workdir.SourceTree;
import dev.waybill.terraform.internal.workdir.UnitDirectory;
import dev.waybill.terraform.internal.workdir.UnitMemory;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A unit's private copy of its source.
 *
 * <p>The source is checked out beside the copy and digested there, before Terraform can write to it. An identical tree
 * leaves the copy alone, so the files that a held plan generated are still there for its apply. A tree that differs
 * only outside the unit's modules replaces the copy but keeps what {@code init} installed. Anything else starts afresh.
 */
final class WorkingCopy implements Closeable {
    private static final Logger LOG = LoggerFactory.getLogger("dev.waybill.terraform.CliUnit");
    private static final String DATA = ".terraform";
    private static final String LOCK_FILE = ".terraform.lock.hcl";

    private final Operation operation;
    private final Source source;
    private final UnitDescription settings;
    private final UnitDirectory directory;
    private final Commands commands;
    private final Init init;
    private final Path module;
    private final GeneratedFiles generated;
    private boolean replaced;

    WorkingCopy(Operation operation, Source source, Commands commands, Init init) {
        this.init = init;
        this.operation = operation;
        this.source = source;
        this.commands = commands;
        settings = operation.unit();
        directory = operation.directory();
        module = operation.module();
        generated = new GeneratedFiles(operation);
    }

    /**
     * One revision of the source, not yet in use.
     *
     * @param path the module's directory, with links resolved
     * @param everyInput a digest of the settings, the tool and all of the tree that could bear on a plan
     */
    record Checkout(String revision, SourceTree tree, String path, String everyInput) {}

    Checkout checkOut() throws IOException {
        directory.rescueUnsavedState();
        if (Files.exists(directory.unsavedState())) {
            throw new UnitException("Unit " + Text.quote(settings.name()) + " applied changes that Terraform could not"
                    + " write to the backend. Push " + directory.unsavedState() + " with 'terraform state push',"
                    + " then delete it; planning without it would create those resources twice.");
        }

        Path incoming = Files.createDirectory(incoming());
        String revision = ModuleCheckout.of(
                source, incoming, settings.path(), settings.variableFiles().toArray(String[]::new));
        List<PathMatcher> notInputs =
                settings.notInputs().stream().map(UnitDescription::matcherOf).toList();
        SourceTree tree = SourceTree.read(incoming, file -> notInputs.stream().anyMatch(glob -> glob.matches(file)));
        String path = resolved(incoming, settings.path())
                .filter(real -> tree.holdsModule(real, true))
                .orElseThrow(() -> missing("no Terraform module at", settings.path(), revision));
        commands.chooseTool(incoming.resolve(path), tree.digest());
        if (!tree.holdsModule(path, commands.tool().isOpenTofu())) {
            throw missing("no Terraform module at", settings.path(), revision);
        }
        for (String file : settings.variableFiles()) {
            if (resolved(incoming, file).isEmpty() || !Files.isRegularFile(incoming.resolve(file))) {
                throw missing("no variable file", file, revision);
            }
        }
        setAsideLocalState(incoming.resolve(path));
        return new Checkout(revision, tree, path, digest(tree, List.of(".")));
    }

    /** Makes the checkout the working copy, initialised. Returns a digest of everything that a plan there rests on. */
    String adopt(Checkout checkout) throws IOException {
        Optional<Value> reusable = initialised();
        if (reusable.isPresent()) {
            String current =
                    moduleDigest(checkout, reusable.get().get("modules").asStringList());
            reusable = reusable.filter(record -> record.get("inputs").asString().equals(current));
        }
        String tree = checkout.tree().digest();
        // A script may edit the module, and expects to find it as the source has it.
        boolean scripted = !settings.hooks().scripts().isEmpty();
        replaced = scripted
                || reusable.filter(record -> record.get("tree").asString().equals(tree))
                        .isEmpty();
        boolean installs = scripted
                || reusable.isEmpty()
                || reusable.get().has(UnitMemory.LACKS_PROVIDERS)
                || (settings.upgrade() && hasDownloads());
        if (!replaced && !installs) {
            ready();
            return planDigest(reusable.orElseThrow());
        }
        directory.initialised().delete();
        if (reusable.isEmpty()) {
            directory.pendingPlan().discard();
        }
        if (replaced) {
            replaceTree(checkout, reusable.isPresent());
        }
        ready();
        Value record = (installs ? install(checkout) : reusable.orElseThrow()).with("tree", tree);
        if (reusable.isPresent() && !planDigest(reusable.get()).equals(planDigest(record))) {
            directory.pendingPlan().discard();
        }
        directory.initialised().write(record.asMap());
        return planDigest(record);
    }

    /** Whether {@link #adopt} removed the files that earlier plans generated. Another plan makes them again. */
    boolean wasReplaced() {
        return replaced;
    }

    /** Readies the copy as it stands, for applying the plan that was made in it. False if it is not fit for that. */
    boolean resume() throws IOException {
        Optional<Value> record = initialised();
        if (record.isEmpty()) {
            return false;
        }
        ready();
        if (record.get().has(UnitMemory.LACKS_PROVIDERS) && Files.exists(module.resolve(LOCK_FILE))) {
            try {
                init.installProviders();
            } catch (UnitException e) {
                // It may take a script's preparations, which only a whole init runs.
                LOG.debug("{} cannot have the providers of its held plan", settings.name(), e);
                return false;
            }
        }
        return true;
    }

    /** Readies the copy for a command that needs the backend but not the latest configuration. */
    void prepareForState() throws IOException {
        Optional<Value> current =
                initialised().filter(record -> record.get("access").asString().equals(settings.accessDigest()));
        if (current.isPresent()) {
            commands.chooseTool(module, current.get().get("tree").asString());
            ready();
        } else {
            adopt(checkOut());
        }
    }

    /** Where {@link #checkOut()} puts a state file that it finds beside the module. */
    Path stateFromSource() {
        return directory.scratch().resolve("source.tfstate");
    }

    private void ready() throws IOException {
        commands.hide(generated.write(commands.tool().isOpenTofu()));
        init.useWorkspace();
    }

    /** Whether {@code init} fetched any provider or module, of which there may be a newer one by now. */
    private boolean hasDownloads() {
        Path modules = module.resolve(DATA).resolve("modules");
        return Files.exists(module.resolve(LOCK_FILE))
                || (Files.isDirectory(modules) && Disk.list(modules).stream().anyMatch(Files::isDirectory));
    }

    private Optional<Value> initialised() throws IOException {
        return directory.initialised().read().filter(record -> Files.isDirectory(module.resolve(DATA)));
    }

    private Value install(Checkout checkout) throws IOException {
        Optional<Path> backendConfig = Optional.empty();
        if (!settings.backend().configFile().isEmpty()) {
            backendConfig = Optional.of(directory.scratch().resolve("config.tfbackend"));
            Files.writeString(backendConfig.get(), settings.backend().configFile());
        }
        init.run(backendConfig);
        refuseLocalState();
        refuseStateInWorkingCopy();
        List<String> localModules = localModules(checkout.path());
        Path downloads = Files.createDirectories(module.resolve(DATA).resolve("modules"));
        Path lockFile = module.resolve(LOCK_FILE);
        String installed = Fingerprint.of(
                SourceTree.read(downloads, file -> file.toString().equals("modules.json"))
                        .digestOfInputs(List.of(".")),
                Files.exists(lockFile) ? Files.readAllLines(lockFile) : List.of());
        String inputs = moduleDigest(checkout, localModules);
        String access = settings.accessDigest();
        return Value.of(Map.of("modules", localModules, "inputs", inputs, "installed", installed, "access", access));
    }

    private void refuseLocalState() throws IOException {

        if (operation.host().refusesLocalState() && List.of("local", "inmem").contains(operation.backendType())) {
            throw new InvalidInputException("Unit " + Text.quote(settings.name()) + " would keep its state on this"
                    + " machine alone, and lose it with the machine. Give it a remote backend.");
        }
    }

    private void refuseStateInWorkingCopy() throws IOException {
        String setting = settings.isInDefaultWorkspace() ? "config.path" : "config.workspace_dir";
        boolean durable = operation
                .backend()
                .filter(backend -> !backend.get("type").asString().equals("local")
                        || backend.find(setting)
                                .filter(path -> Path.of(path.asString()).isAbsolute())
                                .isPresent())
                .isPresent();
        if (!durable) {
            throw new InvalidInputException("Unit " + Text.quote(settings.name()) + " has no backend, or a local one"
                    + " with a relative path, so its state would be lost with its private working copy."
                    + " Give it one, such as Backend.local(file).");
        }
    }

    /** The directories of the source that the root calls as modules, as {@code init} listed them. */
    private List<String> localModules(String path) throws IOException {
        Path list = module.resolve(DATA).resolve("modules/modules.json");
        if (!Files.exists(list)) {
            return List.of();
        }
        return Json.parse(Files.readAllBytes(list), list.toString()).get("Modules").asList().stream()
                .map(entry -> entry.get("Dir").asString())
                .filter(dir -> !dir.startsWith(DATA + "/") && !dir.startsWith("/"))
                .map(dir -> SlashPaths.clean(path + "/" + dir))
                .distinct()
                .sorted()
                .toList();
    }

    private void replaceTree(Checkout checkout, boolean keepInstalled) throws IOException {
        Path next = incoming().resolve(checkout.path());
        Disk.deleteTree(next.resolve(DATA));
        if (keepInstalled) {
            for (String name : List.of(DATA, LOCK_FILE)) {
                if (Files.exists(module.resolve(name))) {
                    Files.move(module.resolve(name), next.resolve(name), StandardCopyOption.REPLACE_EXISTING);
                }
            }
        }
        generated.close();
        Disk.deleteTree(directory.tree());
        Files.move(incoming(), directory.tree());
    }

    /** Left in place, a developer's local state would make {@code init} ask to migrate it. */
    private void setAsideLocalState(Path next) throws IOException {
        Path state = settings.isInDefaultWorkspace()
                ? next.resolve("terraform.tfstate")
                : next.resolve("terraform.tfstate.d")
                        .resolve(settings.workspace())
                        .resolve("terraform.tfstate");
        if (Files.isRegularFile(state, LinkOption.NOFOLLOW_LINKS) && Files.size(state) > 0) {
            Files.copy(state, stateFromSource());
        }
        for (String name : List.of("terraform.tfstate", "terraform.tfstate.d", UnitDirectory.UNSAVED_STATE)) {
            Disk.deleteTree(next.resolve(name));
        }
    }

    private String moduleDigest(Checkout checkout, List<String> localModules) throws IOException {
        List<String> paths = new ArrayList<>(localModules);
        paths.add(checkout.path());
        paths.addAll(settings.variableFiles());
        return digest(checkout.tree(), paths);
    }

    private String digest(SourceTree tree, List<String> paths) throws IOException {
        return Fingerprint.of(
                settings.digestWith(operation.request().inputs()),
                commands.tool().toString(),
                tree.digestOfInputs(paths));
    }

    private static String planDigest(Value record) {
        return Fingerprint.of(record.get("inputs"), record.get("installed"));
    }

    private Path incoming() {
        return directory.scratch().resolve("source");
    }

    /** The path with links followed; empty if it does not exist or leaves the tree. */
    private static Optional<String> resolved(Path tree, String path) throws IOException {
        if (!Files.exists(tree.resolve(path))) {
            return Optional.empty();
        }
        Path top = tree.toRealPath();
        return Optional.of(tree.resolve(path).toRealPath())
                .filter(real -> real.startsWith(top))
                .map(real -> SlashPaths.clean(top.relativize(real).toString()));
    }

    private InvalidInputException missing(String what, String path, String revision) {
        return new InvalidInputException("The source of unit " + Text.quote(settings.name()) + " has " + what + " "
                + Text.quote(path) + " in revision " + revision + ". Correct the path, or add the files.");
    }

    @Override
    public void close() throws IOException {
        try (generated) {
            if (directory.rescueUnsavedState(module)) {
                LOG.error(
                        "{} is the only record of what {} has just applied. Keep it until it has been pushed with 'terraform state push'",
                        directory.unsavedState(),
                        settings.name());
            }
        }
    }
}

package dev.waybill.terraform.internal.workdir;

import dev.waybill.core.Value;
import dev.waybill.core.internal.Disk;
import dev.waybill.terraform.Plan;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Carries what a unit remembers from one machine's directory to another's. Use it only while no request runs. */
public final class UnitMemory {
    /** Marks the record of a working copy that arrived without its providers. */
    public static final String LACKS_PROVIDERS = "lacksProviders";

    private static final String SECRET_TRACES = "secretTraces";

    /** The working copy goes with a plan, since applying needs the files that planning made and the modules it fetched. */
    private static final List<String> HELD =
            List.of(UnitDirectory.PENDING, UnitDirectory.PENDING_FILE, UnitDirectory.INITIALISED, UnitDirectory.TREE);

    private final Path root;

    public UnitMemory(Path root) {
        this.root = root;
        Disk.createDirectories(root);
    }

    /** What is known of the state, as one value: where it was last seen, and which of its texts hold secrets. */
    public Optional<Value> exportStateRecords() throws IOException {
        Optional<Value> location = document(UnitDirectory.STATE_LOCATION).read();
        return document(UnitDirectory.SECRET_TRACES)
                .read()
                .map(traces -> location.orElse(Value.emptyMap()).with(SECRET_TRACES, traces))
                .or(() -> location);
    }

    /** Takes in what {@link #exportStateRecords} gave. */
    public void importStateRecords(Value records) {
        records.find(SECRET_TRACES)
                .ifPresent(traces -> document(UnitDirectory.SECRET_TRACES).write(traces.asMap()));
        if (records.has("location")) {
            document(UnitDirectory.STATE_LOCATION)
                    .write(records.without(SECRET_TRACES).asMap());
        }
    }

    private StoredDocument document(String name) {
        return new StoredDocument(root.resolve(name));
    }

    public Optional<Path> unsavedState() {
        return Optional.of(root.resolve(UnitDirectory.UNSAVED_STATE)).filter(Files::exists);
    }

    /**
     * Moves the held plan, if there is one, into a directory on the same disk. Providers stay behind: the lock file goes
     * along, and has the same ones installed again.
     *
     * @param path the root module's, within the source
     */
    public Optional<Plan> exportHeldPlan(String path, Path target) throws IOException {
        if (!isComplete(root)) {
            return Optional.empty();
        }
        Optional<Plan> plan = UnitDirectory.pendingPlan(root).read();
        Path installed = root.resolve(UnitDirectory.TREE).resolve(path).resolve(".terraform");
        Disk.deleteTree(installed.resolve("providers"));
        if (Files.isDirectory(installed.resolve("modules"))) {
            Disk.list(installed.resolve("modules")).stream()
                    .filter(Files::isDirectory)
                    .forEach(module -> Disk.deleteTree(module.resolve(".git")));
        }
        move(root, target);
        return plan;
    }

    /** Moves in what {@link #exportHeldPlan} made. */
    public void importHeldPlan(Path exported) throws IOException {
        if (isComplete(exported)) {
            move(exported, root);
            StoredDocument initialised = document(UnitDirectory.INITIALISED);
            Value record = initialised.read().orElseThrow();
            initialised.write(record.with(LACKS_PROVIDERS, true).asMap());
        }
    }

    private static boolean isComplete(Path directory) {
        return HELD.stream().map(directory::resolve).allMatch(Files::exists);
    }

    private static void move(Path from, Path to) throws IOException {
        Files.createDirectories(to);
        for (String name : HELD) {
            Files.move(from.resolve(name), to.resolve(name));
        }
    }
}

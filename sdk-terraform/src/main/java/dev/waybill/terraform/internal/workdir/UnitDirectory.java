package dev.waybill.terraform.internal.workdir;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.waybill.core.WaybillException;
import dev.waybill.core.internal.Digests;
import dev.waybill.core.internal.Disk;
import dev.waybill.core.internal.LockFile;
import dev.waybill.terraform.internal.process.Supervisor;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** One unit's private files, held by one operation at a time among all threads and processes. */
public final class UnitDirectory implements Closeable {
    /** Where Terraform leaves, beside the module, a state that it could not write to the backend. */
    public static final String UNSAVED_STATE = "errored.tfstate";

    static final String TREE = "tree";
    static final String INITIALISED = "init.json";
    static final String STATE_LOCATION = "backend.json";
    static final String SECRET_TRACES = "secrets.json";
    static final String PENDING = "pending.json";
    static final String PENDING_FILE = "pending.tfplan";

    private static final int LONGEST_READABLE_NAME = 80;

    private final Path root;
    private final LockFile lock;

    private UnitDirectory(Path root, LockFile lock) {
        this.root = root;
        this.lock = lock;
    }

    /** A file name that is recognisable, and distinct for each distinct name. */
    public static String fileNameOf(String unit) {
        String readable = unit.replaceAll("[^A-Za-z0-9_-]", "_");
        return readable.substring(0, Math.min(readable.length(), LONGEST_READABLE_NAME)) + "-"
                + Digests.sha256Hex(unit).substring(0, 12);
    }

    /** There once a manifest's state has matched it. It can be read and written without holding the directory. */
    public static StoredDocument settledMark(Path root) {
        return new StoredDocument(root.resolve("settled.json"));
    }

    /** Waits for the directory, creating it if need be. Empty if the operation was stopped first. */
    public static Optional<UnitDirectory> acquire(Path root, Supervisor.Watch watch) throws IOException {
        if (!Files.isDirectory(root)) {
            Files.createDirectories(root.getParent());
            Files.createDirectories(
                    root, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
            Disk.sync(root.resolve(".."));
            Disk.sync(root.resolve("../.."));
        }
        do {
            Optional<LockFile> lock = LockFile.tryAcquire(root.resolve("lock"));
            if (lock.isPresent()) {
                return Optional.of(enter(root, lock.get()));
            }
        } while (watch.pause());
        return Optional.empty();
    }

    private static UnitDirectory enter(Path root, LockFile lock) throws IOException {
        try {
            UnitDirectory directory = new UnitDirectory(root, lock);
            directory.refuseIfOrphanRuns();
            Disk.deleteTree(directory.scratch());
            Files.createDirectory(directory.scratch());
            return directory;
        } catch (IOException | RuntimeException | Error e) {
            lock.close();
            throw e;
        }
    }

    /** Emptied before and after every operation. */
    public Path scratch() {
        return root.resolve("scratch");
    }

    /** The working copy of the source. */
    public Path tree() {
        return root.resolve(TREE);
    }

    public Path providerLinks() {
        return root.resolve("providers");
    }

    /** State that Terraform could not write to its backend. */
    public Path unsavedState() {
        return root.resolve(UNSAVED_STATE);
    }

    /** Moves to {@link #unsavedState()} what Terraform left in a module. Returns whether there was any. */
    public boolean rescueUnsavedState(Path module) throws IOException {
        if (!Files.exists(module.resolve(UNSAVED_STATE))) {
            return false;
        }
        Disk.sync(module.resolve(UNSAVED_STATE));
        Files.move(module.resolve(UNSAVED_STATE), unsavedState());
        Disk.sync(root);
        return true;
    }

    /** The same after a process was killed, whose unit may have had another path. */
    public void rescueUnsavedState() throws IOException {
        if (!Files.isDirectory(tree())) {
            return;
        }
        List<Path> states;
        try (Stream<Path> files = Files.walk(tree())) {
            // A file of that name anywhere but where Terraform ran came with the source.
            states = files.filter(file ->
                            file.endsWith(UNSAVED_STATE) && Files.isDirectory(file.resolveSibling(".terraform")))
                    .toList();
        }
        for (Path state : states) {
            rescueUnsavedState(state.resolveSibling("."));
        }
    }

    /** What the working copy was initialised for. */
    public StoredDocument initialised() {
        return new StoredDocument(root.resolve(INITIALISED));
    }

    /** Where the unit's resources were last seen. */
    public StoredDocument stateLocation() {
        return new StoredDocument(root.resolve(STATE_LOCATION));
    }

    /** Digests of the state's texts in which a secret shows. */
    public StoredDocument secretTraces() {
        return new StoredDocument(root.resolve(SECRET_TRACES));
    }

    public PendingPlan pendingPlan() {
        return pendingPlan(root);
    }

    static PendingPlan pendingPlan(Path root) {
        return new PendingPlan(new StoredDocument(root.resolve(PENDING)), root.resolve(PENDING_FILE));
    }

    /** Deletes everything that can be made again, which {@link #unsavedState()} cannot. */
    public void clear() throws IOException {
        rescueUnsavedState();
        initialised().delete();
        pendingPlan().discard();
        stateLocation().delete();
        secretTraces().delete();
        settledMark(root).delete();
        Disk.deleteTree(tree());
        Disk.deleteTree(providerLinks());
    }

    /** Notes the running child in the lock file, where the next process finds it if this one is killed. */
    public void noteChild(ProcessHandle child) {
        try {
            lock.content().seek(0);
            lock.content().write((identityOf(child) + "\n").getBytes(US_ASCII));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void refuseIfOrphanRuns() throws IOException {
        String noted = lock.content().readLine();
        if (noted == null || !noted.matches("\\d{1,18} .*")) {
            return;
        }
        long pid = Long.parseLong(noted.substring(0, noted.indexOf(' ')));
        // A process that has ended but was never reaped has no command.
        if (ProcessHandle.of(pid)
                .filter(child ->
                        child.info().command().isPresent() && identityOf(child).equals(noted))
                .isPresent()) {
            throw new WaybillException("Terraform is still running in " + root + " as process " + pid
                    + ", left by a program that was killed. Let it finish, or send it one SIGTERM, then try again.");
        }
    }

    private static String identityOf(ProcessHandle process) {
        return process.pid() + " " + process.info().startInstant().orElse(Instant.EPOCH);
    }

    @Override
    public void close() throws IOException {
        try (lock) {
            Disk.deleteTree(scratch());
        }
    }
}

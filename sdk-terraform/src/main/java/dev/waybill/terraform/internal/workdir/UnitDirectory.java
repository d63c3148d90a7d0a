package dev.waybill.terraform.internal.workdir;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.waybill.core.WaybillException;
import dev.waybill.core.internal.Digests;
import dev.waybill.core.internal.Disk;
import dev.waybill.terraform.internal.process.Supervisor;
import java.io.Closeable;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.Optional;
import java.util.Set;

/** One unit's private files, held by one operation at a time among all threads and processes. */
public final class UnitDirectory implements Closeable {
    private static final int LONGEST_READABLE_NAME = 80;

    private final Path root;
    private final Set<Path> held;
    private final RandomAccessFile lock;

    private UnitDirectory(Path root, Set<Path> held, RandomAccessFile lock) {
        this.root = root;
        this.held = held;
        this.lock = lock;
    }

    /** A file name that is recognisable, and distinct for each distinct name. */
    public static String fileNameOf(String unit) {
        String readable = unit.replaceAll("[^A-Za-z0-9_-]", "_");
        return readable.substring(0, Math.min(readable.length(), LONGEST_READABLE_NAME)) + "-"
                + Digests.sha256Hex(unit).substring(0, 12);
    }

    /**
     * Waits for the directory, creating it if need be. Empty if the operation was stopped first.
     *
     * @param held the directories that this engine holds. Closing any descriptor of a file drops the whole process's
     *     lock on it, so threads queue here before they open the lock file.
     */
    public static Optional<UnitDirectory> acquire(Path root, Set<Path> held, Supervisor.Watch watch)
            throws IOException {
        Files.createDirectories(root.getParent());
        Files.createDirectories(
                root, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
        while (!held.add(root)) {
            if (!watch.pause()) {
                return Optional.empty();
            }
        }
        RandomAccessFile lock = null;
        boolean acquired = false;
        try {
            lock = new RandomAccessFile(root.resolve("lock").toFile(), "rw");
            while (!tryLock(lock)) {
                if (!watch.pause()) {
                    return Optional.empty();
                }
            }
            UnitDirectory directory = new UnitDirectory(root, held, lock);
            directory.refuseIfOrphanRuns();
            Disk.deleteTree(directory.scratch());
            Files.createDirectory(directory.scratch());
            acquired = true;
            return Optional.of(directory);
        } finally {
            if (!acquired) {
                if (lock != null) {
                    lock.close();
                }
                held.remove(root);
            }
        }
    }

    /** Emptied before and after every operation. */
    public Path scratch() {
        return root.resolve("scratch");
    }

    /** The working copy of the source. */
    public Path tree() {
        return root.resolve("tree");
    }

    public Path providerLinks() {
        return root.resolve("providers");
    }

    /** State that Terraform could not write to its backend. */
    public Path unsavedState() {
        return root.resolve("errored.tfstate");
    }

    /** What the working copy was initialised for. */
    public StoredDocument initialised() {
        return new StoredDocument(root.resolve("init.json"));
    }

    /** Where the unit's resources were last seen. */
    public StoredDocument stateLocation() {
        return new StoredDocument(root.resolve("backend.json"));
    }

    public PendingPlan pendingPlan() {
        return new PendingPlan(new StoredDocument(root.resolve("pending.json")), root.resolve("pending.tfplan"));
    }

    /** Deletes everything that can be made again, which {@link #unsavedState()} cannot. */
    public void clear() throws IOException {
        initialised().delete();
        pendingPlan().discard();
        stateLocation().delete();
        Disk.deleteTree(tree());
        Disk.deleteTree(providerLinks());
    }

    /** Notes the running child in the lock file, where the next process finds it if this one is killed. */
    public void noteChild(ProcessHandle child) {
        try {
            lock.seek(0);
            lock.write((identityOf(child) + "\n").getBytes(US_ASCII));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void refuseIfOrphanRuns() throws IOException {
        String noted = lock.readLine();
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

    private static boolean tryLock(RandomAccessFile lock) throws IOException {
        try {
            return lock.getChannel().tryLock() != null;
        } catch (OverlappingFileLockException heldByAnotherEngine) {
            return false;
        }
    }

    @Override
    public void close() throws IOException {
        try (lock) {
            Disk.deleteTree(scratch());
        } finally {
            held.remove(root);
        }
    }
}

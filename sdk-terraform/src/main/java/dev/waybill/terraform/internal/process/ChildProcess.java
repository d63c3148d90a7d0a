package dev.waybill.terraform.internal.process;

import dev.waybill.terraform.internal.process.Supervisor.Stop;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/**
 * Runs one command to its end on the calling thread.
 *
 * <p>Terraform answers a first signal by saving its state and releasing its lock, and a second by exiting at once. So
 * a stop is exactly one SIGTERM, a wait, and SIGKILL only when the grace period is over.
 */
public final class ChildProcess {
    private static final long POLL_MILLIS = 40;

    /** How long a child gets to say that whatever is ending the JVM has signalled it too. */
    private static final Duration ACKNOWLEDGEMENT = Duration.ofSeconds(1);

    /** How Terraform acknowledges a signal. The same words from a provisioner would come after its address. */
    private static final String SIGNALLED = "\"@message\":\"\\nInterrupt received.";

    private final Process process;
    private final OutputFile out;
    private final OutputFile err;
    private final Supervisor.Watch watch;
    private final BooleanSupplier wasSignalled;

    private ChildProcess(
            Process process, OutputFile out, OutputFile err, Supervisor.Watch watch, BooleanSupplier wasSignalled) {
        this.process = process;
        this.out = out;
        this.err = err;
        this.watch = watch;
        this.wasSignalled = wasSignalled;
    }

    /**
     * How a command ended.
     *
     * @param stop present if it was stopped, or never started
     * @param killed whether it outlasted the grace period
     */
    public record Exit(int code, Optional<Stop> stop, boolean killed) {}

    /**
     * Runs the command, handing on its output line by line.
     *
     * @param scratch a private directory
     * @param onStart told of the process as soon as it exists
     */
    public static Exit run(
            ProcessBuilder command,
            Path scratch,
            Supervisor.Watch watch,
            Consumer<ProcessHandle> onStart,
            Consumer<String> stdout,
            Consumer<String> stderr)
            throws IOException {
        if (!watch.mayStartChild()) {
            return new Exit(-1, watch.stop(), false);
        }
        boolean[] signalled = {false};
        Consumer<String> noticeSignal = line -> signalled[0] |= line.contains(SIGNALLED);
        try (OutputFile out = new OutputFile(scratch, noticeSignal.andThen(stdout));
                OutputFile err = new OutputFile(scratch, stderr)) {
            Process process = command.redirectOutput(out.redirect())
                    .redirectError(err.redirect())
                    .start();
            return new ChildProcess(process, out, err, watch, () -> signalled[0]).follow(onStart);
        }
    }

    private Exit follow(Consumer<ProcessHandle> onStart) throws IOException {
        try {
            process.getOutputStream().close();
            out.unlink();
            err.unlink();
            onStart.accept(process.toHandle());
            while (watch.stop().isEmpty() && !hasExited()) {
                out.read();
                err.read();
            }
            if (process.isAlive() && watch.stop().equals(Optional.of(Stop.JVM_SHUTDOWN))) {
                awaitAcknowledgement();
            }
        } catch (IOException | RuntimeException | Error e) {
            stopAndWait();
            throw e;
        }
        Optional<Stop> stop = process.isAlive() || wasSignalled.getAsBoolean() ? watch.stop() : Optional.empty();
        boolean killed = stopAndWait();
        out.readToEnd();
        err.readToEnd();
        return new Exit(killed ? -1 : process.exitValue(), stop, killed);
    }

    /** A terminal's Ctrl-C and a service manager signal the child along with the JVM; ours would be its second. */
    private void awaitAcknowledgement() throws IOException {
        long end = System.nanoTime() + ACKNOWLEDGEMENT.toNanos();
        while (!wasSignalled.getAsBoolean() && System.nanoTime() - end < 0 && !hasExited()) {
            out.read();
        }
    }

    /** Returns whether the child had to be killed. */
    private boolean stopAndWait() {
        if (!process.isAlive()) {
            return false;
        }
        // A provisioner's own children outlive it, and cannot be found once their parent is gone.
        Set<ProcessHandle> descendants = new HashSet<>(process.descendants().toList());
        if (!wasSignalled.getAsBoolean()) {
            process.toHandle().destroy();
        }
        long start = System.nanoTime();
        while (!hasExited() && watch.gracePeriod().compareTo(Duration.ofNanos(System.nanoTime() - start)) > 0) {
            process.descendants().forEach(descendants::add);
        }
        boolean killed = process.isAlive();
        if (killed) {
            process.toHandle().destroyForcibly();
            hasExited();
        }
        descendants.forEach(ProcessHandle::destroyForcibly);
        return killed;
    }

    private boolean hasExited() {
        try {
            return process.waitFor(POLL_MILLIS, TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            watch.noteInterrupt();
            return !process.isAlive();
        }
    }
}

package dev.waybill.terraform.internal.process;

import dev.waybill.terraform.internal.process.Supervisor.Stop;
import java.io.IOException;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/**
 * Runs one command to its end on the calling thread.
 *
 * <p>Terraform answers a first signal by saving its state and releasing its lock, and a second by exiting at once. So
 * a stop is exactly one SIGTERM, a wait, and SIGKILL only when the grace period is over. A wrapper is passed over:
 * signalled, it would end and leave Terraform to be killed, or to die of a broken pipe.
 */
public final class ChildProcess {
    private static final long POLL_MILLIS = 40;

    /** How long a child gets to say that whatever is ending the JVM has signalled it too. */
    private static final Duration ACKNOWLEDGEMENT = Duration.ofSeconds(1);

    private final Process process;
    private final List<String> arguments;
    private final OutputFile out;
    private final OutputFile err;
    private final Supervisor.Watch watch;

    private ChildProcess(
            Process process, List<String> arguments, OutputFile out, OutputFile err, Supervisor.Watch watch) {
        this.process = process;
        this.arguments = arguments;
        this.out = out;
        this.err = err;
        this.watch = watch;
    }

    /**
     * How a command ended.
     *
     * @param stop present if it was stopped, or never started
     * @param killed whether it outlasted the grace period
     */
    public record Exit(int code, Optional<Stop> stop, boolean killed) {}

    /**
     * Runs the command.
     *
     * @param arguments those of the command that are Terraform's, by which it is found behind a wrapper
     * @param onStart told of the process as soon as it exists
     */
    public static Exit run(
            ProcessBuilder command,
            List<String> arguments,
            Supervisor.Watch watch,
            Consumer<ProcessHandle> onStart,
            OutputFile out,
            OutputFile err)
            throws IOException {
        if (!watch.mayStartChild()) {
            return new Exit(-1, watch.stop(), false);
        }
        Process process = command.redirectOutput(out.redirect())
                .redirectError(err.redirect())
                .start();
        return new ChildProcess(process, arguments, out, err, watch).follow(onStart);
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
        Optional<Stop> stop = process.isAlive() || out.acknowledgesSignal() ? watch.stop() : Optional.empty();
        boolean killed = stopAndWait();
        out.readToEnd();
        err.readToEnd();
        return new Exit(killed ? -1 : process.exitValue(), stop, killed);
    }

    /** A terminal's Ctrl-C and a service manager signal the child along with the JVM; ours would be its second. */
    private void awaitAcknowledgement() throws IOException {
        long end = System.nanoTime() + ACKNOWLEDGEMENT.toNanos();
        while (!out.acknowledgesSignal() && System.nanoTime() - end < 0 && !hasExited()) {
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
        ProcessHandle signalled = wrapped().orElse(process.toHandle());
        if (!out.acknowledgesSignal()) {
            signalled.destroy();
        }
        long start = System.nanoTime();
        while (!hasExited() && watch.gracePeriod().compareTo(Duration.ofNanos(System.nanoTime() - start)) > 0) {
            process.descendants().forEach(descendants::add);
            if (!signalled.isAlive()) {
                // The wrapper may try again.
                signalled = wrapped().orElse(signalled);
                signalled.destroy();
            }
        }
        boolean killed = process.isAlive();
        if (killed) {
            process.toHandle().destroyForcibly();
            hasExited();
        }
        descendants.forEach(ProcessHandle::destroyForcibly);
        return killed;
    }

    private Optional<ProcessHandle> wrapped() {
        return Wrappers.wrappedBy(process.toHandle(), arguments);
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

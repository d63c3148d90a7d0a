package dev.waybill.gitstate.internal.transport;

import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;

/** A command on an SSH server, with a limit on silence. JGit's own limit reports an interrupt as a timeout, and loses it. */
final class GuardedCommand extends Process {
    private final Process command;
    private final Watchdog watchdog;

    GuardedCommand(Process command, Duration timeout) {
        this.command = command;
        this.watchdog = Watchdog.interrupting(timeout);
    }

    @Override
    public OutputStream getOutputStream() {
        return new Watchdog.GuardedOutput(command.getOutputStream(), watchdog::guard);
    }

    @Override
    public InputStream getInputStream() {
        return new Watchdog.GuardedInput(command.getInputStream(), watchdog::guard);
    }

    @Override
    public InputStream getErrorStream() {
        return command.getErrorStream();
    }

    @Override
    public int waitFor() throws InterruptedException {
        return command.waitFor();
    }

    @Override
    public int exitValue() {
        return command.exitValue();
    }

    @Override
    public void destroy() {
        command.destroy();
    }
}

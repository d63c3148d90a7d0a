package dev.waybill.terraform.internal.cli;

import dev.waybill.terraform.Diagnostic;
import dev.waybill.terraform.StateLockedException;
import java.lang.invoke.MethodHandles;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Lets the rooms make a {@link StateLockedException}, whose constructor is closed to users. */
public final class LockFailures {
    private static final AtomicReference<@Nullable Finder> FINDER = new AtomicReference<>();

    /** See {@link LockFailures#find}. */
    public interface Finder {
        Optional<StateLockedException> find(String unit, List<Diagnostic> diagnostics, Instant now);
    }

    private LockFailures() {}

    /** Called once, as {@link StateLockedException} is initialized. */
    public static void install(Finder finder) {
        FINDER.set(finder);
    }

    /**
     * The failure that a command's diagnostics describe, if someone else holds the state's lock.
     *
     * @param unit what the message calls the state's owner
     * @param now from which the lock's age is counted
     */
    public static Optional<StateLockedException> find(String unit, List<Diagnostic> diagnostics, Instant now) {
        try {
            MethodHandles.lookup().ensureInitialized(StateLockedException.class);
        } catch (IllegalAccessException impossible) {
            throw new AssertionError(impossible);
        }
        return Objects.requireNonNull(FINDER.get()).find(unit, diagnostics, now);
    }
}

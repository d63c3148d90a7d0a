package dev.waybill.tfe.internal.failure;

import dev.waybill.core.Value;
import dev.waybill.tfe.ApiError;
import dev.waybill.tfe.CircuitOpenException;
import dev.waybill.tfe.ConflictException;
import dev.waybill.tfe.ResponseException;
import dev.waybill.tfe.RunException;
import dev.waybill.tfe.TfeException;
import dev.waybill.tfe.TransportException;
import java.lang.invoke.MethodHandles;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Lets the rooms make the module's exceptions, whose constructors are closed to users. The exported package supplies
 * the one instance.
 */
public abstract class Failures {
    private static final AtomicReference<@Nullable Failures> INSTANCE = new AtomicReference<>();

    /** Called once, as {@link TfeException} is initialized. */
    public static void install(Failures instance) {
        INSTANCE.set(instance);
    }

    public static Failures get() {
        try {
            MethodHandles.lookup().ensureInitialized(TfeException.class);
        } catch (IllegalAccessException impossible) {
            throw new AssertionError(impossible);
        }
        return Objects.requireNonNull(INSTANCE.get());
    }

    public abstract TfeException failed(String operation, String problem, @Nullable Throwable cause);

    public abstract TransportException unanswered(String operation, String problem, @Nullable Throwable cause);

    public abstract CircuitOpenException circuitOpen(String operation);

    /** The exception for the refusal's status. Only a 429 has a use for {@code retryAfter}. */
    public abstract ResponseException refused(Refusal refusal, Duration retryAfter);

    public abstract ConflictException conflict(Refusal refusal, ConflictException.Reason reason, String remedy);

    public abstract ApiError error(Value attributes);

    public abstract void markMayHaveTakenEffect(TfeException failure);

    public abstract RunException runFailed(RunFailure failure, @Nullable Throwable cause);
}

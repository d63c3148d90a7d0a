package dev.waybill.terraform.internal.stepping;

import static java.util.Objects.requireNonNull;

import dev.waybill.core.internal.Deadline;
import dev.waybill.core.internal.Text;
import dev.waybill.terraform.ProgressEvent;
import dev.waybill.terraform.Unit;
import dev.waybill.terraform.UnitException;
import dev.waybill.terraform.UnitRequest;
import dev.waybill.terraform.UnitResult;
import dev.waybill.terraform.UnitStatus;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One request to one unit, taken a step at a time, to the end that {@link Unit#run} would reach. It is also the
 * request's listener, by which an engine {@linkplain #behind knows} that these steps stand in for a {@code run}.
 */
public final class UnitCall implements Consumer<ProgressEvent> {
    private static final Duration DEFAULT_PAUSE = Duration.ofSeconds(1);

    private final String name;
    private final Unit unit;
    private final Object progressLock;
    private final Consumer<ProgressEvent> listener;
    private final Consumer<UnitResult> ended;
    private final AtomicBoolean timeoutStarted = new AtomicBoolean();
    private UnitRequest request;
    private @Nullable Deadline deadline;

    UnitCall(String name, Unit unit, UnitRequest asked, Object progressLock, Consumer<UnitResult> ended) {
        this.name = name;
        this.unit = unit;
        this.progressLock = progressLock;
        this.ended = ended;
        listener = asked.listener();
        request = asked.withListener(this);
    }

    /** The call that a request belongs to; empty unless the unit is being driven by its steps. */
    public static Optional<UnitCall> behind(UnitRequest request) {
        return request.listener() instanceof UnitCall call && hasSteps(call.unit)
                ? Optional.of(call)
                : Optional.empty();
    }

    /** Whatever was thrown on a unit's behalf, as its result. Its caller waits for one, so errors count too. */
    public static UnitResult failed(String name, Throwable thrown) {
        return UnitResult.failed(
                thrown instanceof RuntimeException failure
                        ? failure
                        : new UnitException("Unit " + Text.quote(name) + " threw " + thrown, List.of(), thrown));
    }

    /** Whether the unit has a {@code step} of its own. The default is {@code run}, which blocks. */
    static boolean hasSteps(Unit unit) {
        try {
            return unit.getClass().getMethod("step", UnitRequest.class).getDeclaringClass() != Unit.class;
        } catch (NoSuchMethodException impossible) {
            throw new LinkageError("Unit has no step", impossible);
        }
    }

    /** True for the first to ask, with whose step the request's timeout starts, whatever a checkpoint says. */
    public boolean startTimeout() {
        return !timeoutStarted.getAndSet(true);
    }

    @Override
    public void accept(ProgressEvent event) {
        synchronized (progressLock) {
            listener.accept(event.withUnit(name));
        }
    }

    /** Takes a step, and returns the pause before the next, or nothing once the result has been handed over. */
    Optional<Duration> advance() {
        // Interrupted, run ends at once with the engine's own account of what goes on without it.
        boolean stepping = hasSteps(unit) && !Thread.currentThread().isInterrupted();
        UnitResult result;
        try {
            result = requireNonNull(stepping ? unit.step(request) : unit.run(request), "the unit's result");
        } catch (Throwable thrown) {
            result = failed(name, thrown);
        }
        if (!stepping || !result.status().equals(UnitStatus.RUNNING)) {
            ended.accept(result);
            return Optional.empty();
        }
        request = request.resuming(result);
        if (deadline == null) {
            deadline = Deadline.after(request.timeout(), InstantSource.system());
        }
        // The unit enforces the timeout, and must be asked in time to do so.
        Duration pause = result.retryAfter().orElse(DEFAULT_PAUSE);
        Duration left = deadline.remaining();
        return Optional.of(left.isZero() || pause.compareTo(left) < 0 ? pause : left);
    }
}

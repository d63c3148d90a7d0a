package dev.waybill.kubernetes.internal.hcp;

import dev.waybill.core.Value;
import dev.waybill.core.internal.Durations;
import dev.waybill.kubernetes.internal.pass.Pass;
import java.time.Duration;
import java.util.function.Supplier;

/**
 * Keeps a second controller off an object while the first changes the server for it, as when a leader does not know yet
 * that it has been replaced. The sync's state cannot: it says that a run is due both before the request for it has left,
 * and while that is on its way.
 */
final class ChangeClaim {
    private static final String SINCE = "changingSince";

    /** How long the claim of a controller that died holds up its successor. */
    private static final Duration LEASE = Duration.ofSeconds(30);

    private ChangeClaim() {}

    /** Either way in time, so that a controller whose clock ran ahead cannot hold the object for good. */
    static boolean isHeldByAnother(Pass pass) {
        return pass.state()
                .find(SINCE)
                .map(Value::asInstant)
                .filter(since -> Durations.areWithin(LEASE, since, pass.now()))
                .isPresent();
    }

    /** Throws, and makes no change, if another controller has claimed or saved since the pass began. */
    static <T> T during(Pass pass, Supplier<T> changes) {
        pass.saveState(pass.state().with(SINCE, pass.now()));
        T result;
        try {
            result = changes.get();
        } catch (RuntimeException failure) {
            try {
                release(pass);
            } catch (RuntimeException alsoFailed) {
                failure.addSuppressed(alsoFailed);
            }
            throw failure;
        }
        release(pass);
        return result;
    }

    private static void release(Pass pass) {
        pass.saveState(pass.state().without(SINCE));
    }
}

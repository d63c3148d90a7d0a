package dev.waybill.kubernetes.internal.hcp;

import dev.waybill.core.Value;
import dev.waybill.core.WaybillException;
import dev.waybill.core.internal.Durations;
import dev.waybill.kubernetes.internal.pass.Pass;
import java.time.Duration;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps a second controller off an object while the first changes the server for it, as when a leader does not know yet
 * that it has been replaced. The sync's state cannot: it says that a run is due both before the request for it has left,
 * and while that is on its way.
 *
 * <p>One request can outlast the lease, so a thread renews the claim, and interrupts the changes if it cannot.
 */
final class ChangeClaim {
    private static final Logger LOG = LoggerFactory.getLogger(ChangeClaim.class);
    private static final String SINCE = "changingSince";

    /** How long the claim of a controller that died holds up its successor. */
    private static final Duration LEASE = Duration.ofSeconds(30);

    private static final Duration RENEW_AFTER = Duration.ofSeconds(5);
    private static final Duration LOOK_AT_CLOCK = Duration.ofMillis(500);

    private final Pass pass;
    private final Thread changer = Thread.currentThread();
    private boolean ended;
    private @Nullable RuntimeException renewalFailure;

    private ChangeClaim(Pass pass) {
        this.pass = pass;
    }

    static boolean isHeld(Pass pass) {
        return isYoungerThan(LEASE, pass);
    }

    /**
     * Throws, and makes no change, if another controller has claimed or saved since the pass began. Changes that are
     * interrupted leave the claim to lapse, since a request of theirs may still be on its way.
     */
    static <T> T during(Pass pass, Supplier<T> changes) {
        ChangeClaim claim = new ChangeClaim(pass);
        claim.stamp();
        Thread renewer = new Thread(claim::renewUntilEnded, "waybill-claim");
        renewer.setDaemon(true);
        try {
            renewer.start();
            return changes.get();
        } finally {
            claim.end();
        }
    }

    /** Either way in time, so that a controller whose clock ran ahead cannot hold the object for good. */
    private static boolean isYoungerThan(Duration age, Pass pass) {
        return pass.state()
                .find(SINCE)
                .map(Value::asInstant)
                .filter(since -> Durations.areWithin(age, since, pass.now()))
                .isPresent();
    }

    private void stamp() {
        pass.editState(state -> state.with(SINCE, pass.now()));
    }

    private synchronized void renewUntilEnded() {
        try {
            while (!ended) {
                if (!isYoungerThan(RENEW_AFTER, pass)) {
                    stamp();
                }
                wait(LOOK_AT_CLOCK.toMillis());
            }
        } catch (RuntimeException failure) {
            renewalFailure = failure;
            changer.interrupt();
        } catch (InterruptedException stopped) {
            Thread.currentThread().interrupt();
        }
    }

    private synchronized void end() {
        ended = true;
        notifyAll();
        if (renewalFailure != null) {
            // The interruption was ours, and must not be taken for the end of the term.
            Thread.interrupted();
            throw new WaybillException(
                    "The changes were stopped, since the claim on them could not be renewed: "
                            + renewalFailure.getMessage(),
                    renewalFailure);
        }
        if (!changer.isInterrupted()) {
            release();
        }
    }

    /** How the changes ended matters more than a claim that will lapse by itself. */
    private void release() {
        try {
            pass.editState(state -> state.without(SINCE));
        } catch (WaybillException failure) {
            LOG.warn("The claim on {} is left to lapse: {}", pass, failure.getMessage());
        }
    }
}

package dev.waybill.gitstate.internal.git;

import dev.waybill.core.Sleeper;
import dev.waybill.core.internal.Backoff;
import dev.waybill.gitstate.GitException;
import java.time.Duration;

/** When a store's thread pauses: after a failed attempt, and now and then to let other writers in. */
public final class Pacing {
    private static final int TURN_ALONE = 64;
    private static final int TURN_AMONG_RIVALS = 10;
    private static final int PUSHES_TO_FORGET_A_RIVAL = 100;
    private static final int PUSH_TIMES_YIELDED = 10;
    private static final Duration LONGEST_YIELD = Duration.ofSeconds(5);
    private static final Backoff AFTER_RACE =
            Backoff.doubling(Duration.ofMillis(10), Duration.ofMillis(400)).withJitter(0.9);
    private static final Backoff AFTER_FAULT =
            Backoff.doubling(Duration.ofMillis(250), Duration.ofSeconds(10)).withJitter(0.5);

    private final Sleeper sleeper;
    private int races;
    private int faults;
    private int pushesInARow;
    private int waryPushesLeft;
    private long lastPushEnd = System.nanoTime();

    public Pacing(Sleeper sleeper) {
        this.sleeper = sleeper;
    }

    public void afterFailure(GitException failure) throws InterruptedException {
        pushesInARow = 0;
        boolean race = failure.reason().equals(GitException.Reason.BRANCH_MOVED);
        // A back-off cuts long pauses to exactly its longest, so counting stops while there is still jitter.
        races = Math.min(races + (race ? 1 : 0), 5);
        faults = Math.min(faults + (race ? 0 : 1), 5);
        sleeper.sleep(race ? AFTER_RACE.after(races) : AFTER_FAULT.after(faults));
    }

    /** While a server finishes work of its own. {@code times} counts from 1. */
    public void beforeAskingAgain(int times) throws InterruptedException {
        sleeper.sleep(AFTER_FAULT.after(times));
    }

    /** For a writer that has no rival to yield to. */
    public void afterSuccess() {
        races = 0;
        faults = 0;
    }

    /**
     * A writer that pushes without a break always wins, because the others must fetch first, and it cannot tell that
     * they are losing. So it leaves a gap long enough to retry, fetch and push. Its own deliveries gather meanwhile.
     * The gaps come more often for a while after another writer has used one.
     */
    public void afterPush(long startNanos, long endNanos, boolean rivalSeen) throws InterruptedException {
        afterSuccess();
        long took = endNanos - startNanos;
        pushesInARow = startNanos - lastPushEnd < took ? pushesInARow + 1 : 0;
        lastPushEnd = endNanos;
        waryPushesLeft = rivalSeen ? PUSHES_TO_FORGET_A_RIVAL : Math.max(0, waryPushesLeft - 1);
        if (pushesInARow >= (waryPushesLeft > 0 ? TURN_AMONG_RIVALS : TURN_ALONE)) {
            pushesInARow = 0;
            sleeper.sleep(Duration.ofNanos(Math.min(took * PUSH_TIMES_YIELDED, LONGEST_YIELD.toNanos())));
        }
    }
}

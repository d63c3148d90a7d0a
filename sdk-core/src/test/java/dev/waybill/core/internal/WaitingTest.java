package dev.waybill.core.internal;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.core.Sleeper;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class WaitingTest {
    private final List<Duration> slept = new ArrayList<>();
    private final Deadline deadline = Deadline.after(
            ofSeconds(5), () -> Instant.EPOCH.plus(slept.stream().reduce(Duration.ZERO, Duration::plus)));

    @Test
    void pausesDoubleUpToTheLongestHoweverManyAttemptsFail() {
        Backoff backoff = Backoff.doubling(ofMillis(250), ofSeconds(2));

        assertThat(IntStream.of(1, 2, 3, 4, 5, Integer.MAX_VALUE).mapToObj(backoff::after))
                .containsExactly(ofMillis(250), ofMillis(500), ofSeconds(1), ofSeconds(2), ofSeconds(2), ofSeconds(2));
    }

    @Test
    void jitterSpreadsAPauseWithinItsShare() {
        Backoff backoff = Backoff.doubling(ofSeconds(1), ofSeconds(60)).withJitter(0.25);

        assertThat(IntStream.range(0, 100).mapToObj(unused -> backoff.after(3)).distinct())
                .hasSizeGreaterThan(1)
                .allSatisfy(pause -> assertThat(pause).isBetween(ofSeconds(3), ofSeconds(5)));
    }

    @Test
    void theLastPauseEndsAtTheDeadline() {
        assertThat(IntStream.range(0, 3)
                        .mapToObj(unused -> deadline.pause(slept::add, ofSeconds(3), IllegalStateException::new)))
                .containsExactly(true, true, false);
        assertThat(slept).containsExactly(ofSeconds(3), ofSeconds(2));
        assertThat(deadline.hasPassed()).isTrue();
    }

    @Test
    void anInterruptedPauseKeepsTheFlag() {
        Sleeper interrupted = pause -> {
            throw new InterruptedException();
        };

        assertThatThrownBy(() -> deadline.pause(interrupted, ofSeconds(1), IllegalStateException::new))
                .hasCauseInstanceOf(InterruptedException.class);
        assertThat(Thread.interrupted()).isTrue();
    }
}

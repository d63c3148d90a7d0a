package dev.waybill.tfe.internal.transport;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PacerTest {
    private Duration elapsed = Duration.ZERO;
    private final Clock clock = ((InstantSource) () -> Instant.EPOCH.plus(elapsed)).withZone(ZoneOffset.UTC);

    @ParameterizedTest
    @CsvSource({"30, 30", "7, 30", "100, 30", "30, 6", "10, 6", "100, 6"})
    void noWindowHoldsMoreThanTheLimitWhereverItStarts(int limit, int bursts) {
        // So long that the real time which the test takes is nothing beside a turn.
        Duration window = Duration.ofDays(100);
        Pacer pacer = new Pacer(limit, window, bursts, Pacer.UNLIMITED, clock);
        List<Duration> turns =
                Stream.generate(() -> turn(pacer)).limit(5L * limit).toList();

        for (int first = 0; first + limit < turns.size(); first++) {
            assertThat(turns.get(first + limit).minus(turns.get(first))).isGreaterThan(window.minusMinutes(1));
        }
    }

    @Test
    void aLimitOf30IsUsedToMoreThan90Percent() {
        Pacer pacer = new Pacer(30, Duration.ofDays(1), 30, Pacer.UNLIMITED, clock);

        assertThat(Stream.generate(() -> turn(pacer)).takeWhile(wait -> wait.toDays() < 10))
                .hasSizeBetween(271, 300);
    }

    @Test
    void turnsFollowAClockThatRunsAhead() {
        Pacer pacer = new Pacer(2, Duration.ofDays(1), 30, Pacer.UNLIMITED, clock);

        IntStream.range(0, 11).forEach(i -> elapsed = elapsed.plus(turn(pacer)));
        assertThat(elapsed).isBetween(Duration.ofDays(9), Duration.ofDays(11));

        elapsed = elapsed.plusDays(100);
        assertThat(turn(pacer)).isZero();
        assertThat(turn(pacer)).isGreaterThan(Duration.ofHours(23));
    }

    @Test
    void followsTheAnnouncedLimitUpToTheCallersCeiling() {
        Pacer pacer = new Pacer(30, Duration.ofDays(1), 30, 3, clock);

        pacer.announceNone();
        turn(pacer);
        assertThat(turn(pacer)).isBetween(Duration.ofHours(11), Duration.ofHours(12));

        pacer.announce(2);
        pacer.announceNone();
        turn(pacer);
        assertThat(turn(pacer)).isBetween(Duration.ofHours(23), Duration.ofHours(24));
    }

    @Test
    void aCallerThatWillNotWaitTakesNoTurn() {
        Pacer pacer = new Pacer(2, Duration.ofDays(1), 30, Pacer.UNLIMITED, clock);
        turn(pacer);

        assertThat(Stream.generate(() -> pacer.reserve(Duration.ofHours(1))).limit(5))
                .containsOnly(Optional.empty());

        assertThat(turn(pacer)).isLessThanOrEqualTo(Duration.ofDays(1));
    }

    private static Duration turn(Pacer pacer) {
        return pacer.reserve(Duration.ofDays(1000)).orElseThrow();
    }
}

package dev.waybill.tfe;

import static dev.waybill.tfe.StubApi.page;
import static dev.waybill.tfe.StubApi.status;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RateLimitTest {
    @RegisterExtension
    final StubApi stub = new StubApi();

    @Test
    void waitsAsLongAsTheResetHeaderSaysAndRepeatsEvenAPost() {
        stub.reply(
                status(429).addHeader("X-RateLimit-Reset", "1.25"),
                status(429).addHeader("Retry-After", "7"),
                status(202));

        stub.client(builder -> builder.maxRetries(0)).runs().apply("run-1");

        assertThat(stub.waits()).containsExactly(Duration.ofMillis(1250), Duration.ofSeconds(7));
    }

    @ParameterizedTest
    @ValueSource(strings = {"soon", "-1", "NaN", "1e99", ""})
    void waitsASecondForAResetThatMakesNoSense(String reset) {
        stub.reply(status(429).addHeader("X-RateLimit-Reset", reset), status(204));

        stub.client().ping();

        assertThat(stub.waits()).containsExactly(Duration.ofSeconds(1));
    }

    @Test
    void givesUpWhenItsPatienceIsSpent() {
        stub.reply(3, status(429).addHeader("X-RateLimit-Reset", "4"));
        TfeClient tfe = stub.client(builder -> builder.maxRateLimitWait(Duration.ofSeconds(10)));

        RateLimitException failure =
                catchThrowableOfType(RateLimitException.class, () -> tfe.runs().apply("run-1"));

        assertThat(failure.retryAfter()).hasSeconds(4);
        assertThat(failure.mayHaveTakenEffect()).isFalse();
        assertThat(stub.waits()).hasSize(2);
    }

    @Test
    void runListsHaveALimitOfTheirOwnThatSparesOtherRequests() {
        TfeClient tfe = stub.client();
        stub.reply(7, page("").addHeader("X-RateLimit-Limit", "30"));

        IntStream.range(0, 5).forEach(i -> tfe.runs().list("ws-1").toList());
        tfe.workspaces().list("acme").toList();
        assertThat(stub.waits()).isEmpty();

        tfe.runs().listForOrganization("acme").toList();
        assertThat(stub.waits()).hasSize(1);
    }

    @Test
    void aServerThatAnnouncesNoLimitIsNotThrottled() {
        TfeClient tfe = stub.client();
        stub.reply(8, page(""));

        IntStream.range(0, 8).forEach(i -> tfe.runs().list("ws-1").toList());

        assertThat(stub.elapsed()).isZero();
    }

    @ParameterizedTest
    @CsvSource({"30, 30", "7, 30", "100, 30", "30, 6", "10, 6", "100, 6"})
    void noWindowHoldsMoreThanTheLimitWhereverItStarts(int limit, int bursts) {
        Api api = stub.client().api();
        // So long that the real time which the test takes is nothing beside a turn.
        Duration window = Duration.ofDays(100);
        Pacer pacer = new Pacer(limit, window, bursts, Pacer.UNLIMITED, api.clock());
        List<Duration> turns =
                Stream.generate(() -> turn(pacer)).limit(5L * limit).toList();

        for (int first = 0; first + limit < turns.size(); first++) {
            assertThat(turns.get(first + limit).minus(turns.get(first))).isGreaterThan(window.minusMinutes(1));
        }
    }

    @Test
    void aLimitOf30IsUsedToMoreThan90Percent() {
        Pacer pacer = new Pacer(
                30, Duration.ofDays(1), 30, Pacer.UNLIMITED, stub.client().api().clock());

        assertThat(Stream.generate(() -> turn(pacer)).takeWhile(wait -> wait.toDays() < 10))
                .hasSizeBetween(271, 300);
    }

    @Test
    void turnsFollowAClockThatRunsAhead() {
        Pacer pacer = new Pacer(
                2, Duration.ofDays(1), 30, Pacer.UNLIMITED, stub.client().api().clock());

        IntStream.range(0, 11).forEach(i -> stub.advance(turn(pacer)));
        assertThat(stub.elapsed()).isBetween(Duration.ofDays(9), Duration.ofDays(11));

        stub.advance(Duration.ofDays(100));
        assertThat(turn(pacer)).isZero();
        assertThat(turn(pacer)).isGreaterThan(Duration.ofHours(23));
    }

    @Test
    void followsTheAnnouncedLimitUpToTheCallersCeiling() {
        Pacer pacer =
                new Pacer(30, Duration.ofDays(1), 30, 3, stub.client().api().clock());

        pacer.announceNone();
        turn(pacer);
        assertThat(turn(pacer)).isBetween(Duration.ofHours(11), Duration.ofHours(12));

        pacer.announce(2);
        pacer.announceNone();
        turn(pacer);
        assertThat(turn(pacer)).isBetween(Duration.ofHours(23), Duration.ofHours(24));
    }

    @Test
    void a429HoldsBackTheOtherCallersToo() {
        List<Duration> sleeps = new ArrayList<>();
        TfeClient tfe = stub.client(builder -> builder.sleeper(sleeps::add));
        stub.reply(status(429).addHeader("X-RateLimit-Reset", "5"), status(204), status(204));
        tfe.ping();
        sleeps.clear();

        tfe.ping();

        assertThat(sleeps).containsExactly(Duration.ofSeconds(5));
    }

    @Test
    void aCallerThatWillNotWaitTakesNoTurn() {
        Pacer pacer = new Pacer(
                2, Duration.ofDays(1), 30, Pacer.UNLIMITED, stub.client().api().clock());
        turn(pacer);

        assertThat(Stream.generate(() -> pacer.reserve(Duration.ofHours(1))).limit(5))
                .containsOnly(Optional.empty());

        assertThat(turn(pacer)).isLessThanOrEqualTo(Duration.ofDays(1));
    }

    private static Duration turn(Pacer pacer) {
        return pacer.reserve(Duration.ofDays(1000)).orElseThrow();
    }
}

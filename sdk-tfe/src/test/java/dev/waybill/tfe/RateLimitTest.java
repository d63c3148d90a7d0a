package dev.waybill.tfe;

import static dev.waybill.tfe.StubApi.page;
import static dev.waybill.tfe.StubApi.status;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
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
        // Turns under the general limit are taken in real time, and add up to a few tenths of a second after a stall.
        assertThat(stub.elapsed()).isLessThan(Duration.ofSeconds(1));

        tfe.runs().listForOrganization("acme").toList();
        assertThat(stub.elapsed()).isGreaterThan(Duration.ofSeconds(1));
    }

    @Test
    void aServerThatAnnouncesNoLimitIsNotThrottled() {
        TfeClient tfe = stub.client();
        stub.reply(8, page(""));

        IntStream.range(0, 8).forEach(i -> tfe.runs().list("ws-1").toList());

        assertThat(stub.elapsed()).isZero();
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
}

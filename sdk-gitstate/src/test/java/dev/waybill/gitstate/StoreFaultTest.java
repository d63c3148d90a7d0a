package dev.waybill.gitstate;

import static dev.waybill.gitstate.Samples.commitOf;
import static dev.waybill.gitstate.Samples.id;
import static dev.waybill.gitstate.Samples.work;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.scheduling.Work;
import dev.waybill.testkit.GitFaults;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class StoreFaultTest extends StoreFixture {
    private final Work assets = work("assets", "mobile", "assets.tf", "one");

    private static void assertFails(GitException.Reason reason, Runnable call, String... words) {
        assertThatThrownBy(call::run)
                .isInstanceOfSatisfying(
                        GitException.class, e -> assertThat(e.reason()).isEqualTo(reason))
                .hasMessageContainingAll(words);
    }

    @Test
    void aPushCutBeforeTheServerAcceptsIsSentAgain() {
        remote.faults().cutNextPushBeforeAccepting();

        assertThat(dispatcher.deliver(assets).commits()).containsExactly(head());
        assertThat(remote.commits()).hasSize(1);
        assertThat(remote.pushCount()).isEqualTo(2);
    }

    @Test
    void aPushCutAfterTheServerAcceptsIsFoundToHaveLanded() {
        remote.faults().cutNextPushAfterAccepting();

        Delivery delivery = dispatcher.deliver(assets);

        assertThat(delivery.commits()).containsExactly(head());
        assertThat(delivery.changes()).hasSize(2);
        assertThat(remote.pushCount()).isEqualTo(1);
    }

    @Test
    void aLostReplyDoesNotUndoWhatAnotherWriterDidSince() {
        remote.commit("Start", "README.md", "hello");
        Dispatcher rival = another();
        Dispatcher unlucky = Samples.dispatcher(open(builder -> builder.sleeper(pause -> {
            rival.deliver(work("assets", "mobile", "assets.tf", "newer"));
            IntStream.range(0, 40).forEach(i -> remote.commit("Bury", "README.md", "line " + i));
        })));
        remote.faults().cutNextPushAfterAccepting();

        Delivery delivery = unlucky.deliver(assets);

        assertThat(commitOf(delivery)).isEqualTo(remote.commits().get(41).id());
        assertThat(content()).containsEntry("mobile/assets.tf", "newer");
    }

    @Test
    void aPushThatLandsOnlyAfterItsRetryHasStartedIsNotDuplicated() {
        remote.commit("Start", "README.md", "hello");
        String start = head();
        remote.faults().cutNextPushAfterAccepting();
        AtomicReference<String> late = new AtomicReference<>();
        Dispatcher unlucky = Samples.dispatcher(open(builder -> builder.sleeper(pause -> {
            if (late.compareAndSet(null, head())) {
                remote.setBranch("main", start);
                remote.faults().beforeNextPush(() -> remote.setBranch("main", late.get()));
            }
        })));

        assertThat(unlucky.deliver(assets).commits()).containsExactly(late.get());
        assertThat(remote.commits()).hasSize(2);
    }

    @Test
    void saysSoWhenItCannotFindOutWhetherAPushLanded() {
        Dispatcher once = Samples.dispatcher(open(builder -> builder.maxRetries(0)));
        remote.faults().cutNextPushAfterAccepting();

        assertFails(GitException.Reason.UNAVAILABLE, () -> once.deliver(assets), "may have landed");
        assertThat(commitOf(once.deliver(assets))).isEqualTo(head());
        assertThat(remote.commits()).hasSize(1);
    }

    @Test
    void losingRacesUsesNoAttemptsAndNeverForces() {
        Dispatcher once = Samples.dispatcher(open(builder -> builder.maxRetries(0)));
        IntStream.range(0, 8)
                .forEach(i -> remote.faults().beforeNextPush(() -> remote.commit("Race", "race-" + i, "x")));

        once.deliver(assets);

        assertThat(content()).hasSize(9);
        assertThat(pauses).hasSize(8).allMatch(pause -> pause.toMillis() <= 400);
        assertThat(Set.copyOf(pauses)).hasSizeGreaterThan(3);
    }

    @Test
    void schedulesAndChecksOwnershipAgainAfterLosingARace() {
        Dispatcher rival = another();
        remote.faults().beforeNextPush(() -> rival.deliver(work("assets", "web", "assets.tf", "first")));
        assertThatThrownBy(() -> dispatcher.deliver(assets)).hasMessageContaining("is in destination web");

        remote.faults().beforeNextPush(() -> rival.deliver(work("logs", "mobile", "main.tf", "first")));
        assertThatThrownBy(() -> dispatcher.deliver(work("site", "mobile", "main.tf", "second")))
                .hasMessageContaining("belongs to " + id("logs"));

        assertThat(content()).isEqualTo(Map.of("web/assets.tf", "first", "mobile/main.tf", "first"));
    }

    @Test
    void aDeclinedPushIsAFailureInTheServersWordsAndIsNotRetried() {
        remote.faults().rejectNextPush("main is frozen");

        assertFails(GitException.Reason.PUSH_REJECTED, () -> dispatcher.deliver(assets), "main is frozen");

        assertThat(remote.pushCount()).isEqualTo(1);
        assertThat(dispatcher.placements()).isEmpty();
        assertThat(dispatcher.deliver(assets).commits()).hasSize(1);
    }

    @Test
    void wrongCredentialsFailAtOnceAndAnOutageAfterItsAttempts() {
        IntStream.range(0, 5).forEach(unused -> remote.faults().failNextRequest(503));
        assertFails(GitException.Reason.UNAVAILABLE, () -> dispatcher.deliver(assets), "503");
        assertThat(pauses).hasSize(4);

        remote.requireCredentials("robot", "password");
        assertFails(GitException.Reason.AUTHENTICATION, () -> dispatcher.deliver(assets), "401");
        assertThat(remote.requestCount()).isEqualTo(6);
    }

    @Test
    void aCallThatTimesOutBeforeItIsStagedIsDropped() {
        GitStateStore impatient = open(builder -> builder.timeout(Duration.ofMillis(200)));
        try (GitFaults.Stall ignored = remote.faults().stallNextRequest()) {
            assertFails(
                    GitException.Reason.TIMED_OUT,
                    () -> Samples.dispatcher(impatient).deliver(assets),
                    "200ms");
        }
        impatient.close();

        assertThat(remote.head()).isEmpty();
    }

    @Test
    void anInterruptedCallerLeavesTheStoreUsable() {
        Thread.currentThread().interrupt();

        assertFails(GitException.Reason.INTERRUPTED, () -> dispatcher.deliver(assets), "Interrupted");

        assertThat(Thread.interrupted()).isTrue();
        assertThat(dispatcher.deliver(assets).commits()).hasSize(1);
    }
}

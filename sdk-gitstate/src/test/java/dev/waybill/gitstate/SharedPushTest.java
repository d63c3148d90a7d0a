package dev.waybill.gitstate;

import static dev.waybill.gitstate.DeliveryRefusedException.Reason.QUEUE_FULL;
import static dev.waybill.gitstate.Samples.DEFAULTS;
import static dev.waybill.gitstate.Samples.commitOf;
import static dev.waybill.gitstate.Samples.id;
import static dev.waybill.gitstate.Samples.work;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.gitstate.internal.git.Pacing;
import dev.waybill.gitstate.internal.store.Futures;
import dev.waybill.scheduling.Work;
import dev.waybill.testkit.GitCommit;
import dev.waybill.testkit.GitFaults;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SharedPushTest extends StoreFixture {
    private static Work numbered(int i) {
        return work("bucket-" + i, "mobile", i + ".tf", "bucket " + i);
    }

    /** Makes calls while the server holds an earlier push, so that they are all waiting together. */
    private <T> T whileAPushIsHeld(Dispatcher through, Supplier<T> calls) {
        CompletableFuture<Delivery> first;
        T result;
        try (GitFaults.Stall stall = remote.faults().stallNextPush()) {
            first = through.deliverAsync(work("first", "web", "first.tf", "first"), DEFAULTS);
            stall.awaitReached();
            result = calls.get();
        }
        first.join();
        return result;
    }

    private List<CompletableFuture<Delivery>> deliverTogether(List<Work> works) {
        return works.stream()
                .map(work -> dispatcher.deliverAsync(work, DEFAULTS))
                .toList();
    }

    @Test
    void aBurstSharesOnePushWithACommitAndAResultEach() {
        List<Delivery> deliveries = Futures.all(whileAPushIsHeld(
                        dispatcher,
                        () -> deliverTogether(IntStream.range(0, 100)
                                .mapToObj(SharedPushTest::numbered)
                                .toList())))
                .join();

        assertThat(remote.pushCount()).isEqualTo(2);
        Map<String, GitCommit> commits =
                remote.commits().stream().collect(Collectors.toMap(GitCommit::id, commit -> commit));
        assertThat(commits).hasSize(101);
        for (int i = 0; i < 100; i++) {
            assertThat(commits.get(commitOf(deliveries.get(i))).changedPaths())
                    .filteredOn(path -> path.endsWith(".tf"))
                    .containsExactly("mobile/" + i + ".tf");
        }
    }

    @Test
    void aRefusedDeliveryDoesNotFailItsNeighbours() {
        List<CompletableFuture<Delivery>> results = whileAPushIsHeld(
                dispatcher,
                () -> deliverTogether(List.of(
                        numbered(0),
                        work("thief", "mobile", "+.tf", "half", "0.tf", "x"),
                        work("lost", "nobody", "a.tf", "x"),
                        numbered(0),
                        numbered(1))));

        assertThat(results.get(4).join().commits()).containsExactly(head());
        assertThatThrownBy(results.get(1)::join).hasCauseInstanceOf(DeliveryRefusedException.class);
        assertThatThrownBy(results.get(2)::join).hasCauseInstanceOf(DeliveryRefusedException.class);
        assertThat(commitOf(results.get(3).join()))
                .isEqualTo(commitOf(results.get(0).join()));
        assertThat(content()).containsOnlyKeys("web/first.tf", "mobile/0.tf", "mobile/1.tf");
    }

    @Test
    void aRefusalThatRestedOnADeclinedCommitIsWithdrawn() {
        List<CompletableFuture<Delivery>> results = whileAPushIsHeld(dispatcher, () -> {
            remote.faults().rejectNextPush("policy");
            return deliverTogether(
                    List.of(work("declined", "mobile", "main.tf", "1"), work("next", "mobile", "main.tf", "2")));
        });

        assertThatThrownBy(results.get(0)::join).hasMessageContaining("policy");
        assertThat(results.get(1).join().commits()).hasSize(1);
        assertThat(content()).containsEntry("mobile/main.tf", "2");
    }

    @Test
    void aCommitThatTheServerDeclinesIsSingledOut() {
        List<CompletableFuture<Delivery>> results = whileAPushIsHeld(dispatcher, () -> {
            // As a hook would that objects to the first of eight: it declines eight, four, two, and that one alone.
            IntStream.range(0, 4).forEach(unused -> remote.faults().rejectNextPush("holds a secret"));
            return deliverTogether(
                    IntStream.range(0, 8).mapToObj(SharedPushTest::numbered).toList());
        });

        assertThatThrownBy(results.get(0)::join).hasMessageContaining("holds a secret");
        assertThat(Futures.all(results.subList(1, 8)).join())
                .allMatch(delivery -> delivery.commits().size() == 1);
        assertThat(content()).hasSize(8).doesNotContainKey("mobile/0.tf");
    }

    @Test
    void aFileThatTheServerWillNotUnpackFailsOnlyItsOwnDelivery() {
        GitCli.git(remote.directory(), "config", "receive.fsckObjects", "true");
        Work malformed = work("malformed", "mobile", ".gitmodules", "[submodule \"a\"]\npath = -a\n");

        List<CompletableFuture<Delivery>> results = whileAPushIsHeld(
                dispatcher,
                () -> deliverTogether(List.of(numbered(0), numbered(1), malformed, numbered(2), numbered(3))));
        results.get(4).join();

        assertThatThrownBy(results.get(2)::join)
                .hasMessageContaining("declined the files")
                .hasMessageNotContaining("may have landed");
        assertThat(content())
                .containsOnlyKeys("web/first.tf", "mobile/0.tf", "mobile/1.tf", "mobile/2.tf", "mobile/3.tf");
    }

    @Test
    void aPushTooLargeForTheServerIsSplit() {
        List<CompletableFuture<Delivery>> results = whileAPushIsHeld(dispatcher, () -> {
            remote.faults().stallNextRequest().close();
            remote.faults().failNextRequest(413);
            return deliverTogether(List.of(numbered(0), numbered(1)));
        });

        assertThat(Futures.all(results).join())
                .allMatch(delivery -> delivery.commits().size() == 1);
    }

    @Test
    void aWholeBatchSurvivesALostReplyInOrder() {
        List<CompletableFuture<Delivery>> results = whileAPushIsHeld(dispatcher, () -> {
            remote.faults().cutNextPushAfterAccepting();
            return List.of(
                    dispatcher.deliverAsync(work("a", "mobile", "a.tf", "1"), DEFAULTS),
                    dispatcher.deliverAsync(work("a", "mobile", "a.tf", "1"), DEFAULTS),
                    dispatcher.withdrawAsync(id("b"), DEFAULTS),
                    dispatcher.deliverAsync(work("a", "mobile", "a.tf", "2"), DEFAULTS),
                    dispatcher.deliverAsync(work("b", "mobile", "b.tf", "3"), DEFAULTS));
        });

        assertThat(Futures.all(results).join())
                .extracting(delivery -> delivery.commits().size())
                .containsExactly(1, 0, 0, 1, 1);
        assertThat(content()).containsEntry("mobile/a.tf", "2").containsEntry("mobile/b.tf", "3");
        assertThat(remote.commits()).hasSize(4);
    }

    @Test
    void theQueueIsBoundedAndACancelledDeliveryIsDropped() {
        GitStateStore small = open(builder -> builder.queueCapacity(2));
        Dispatcher bounded = Samples.dispatcher(small);

        CompletableFuture<Delivery> overflow = whileAPushIsHeld(bounded, () -> {
            bounded.deliverAsync(numbered(0), DEFAULTS).cancel(false);
            return bounded.deliverAsync(numbered(1), DEFAULTS);
        });
        bounded.deliver(numbered(2));

        assertThatThrownBy(overflow::join)
                .cause()
                .isInstanceOfSatisfying(
                        DeliveryRefusedException.class,
                        e -> assertThat(e.reason()).isEqualTo(QUEUE_FULL));
        assertThat(content()).containsOnlyKeys("web/first.tf", "mobile/2.tf");
    }

    @Test
    void aCallbackMayCallTheStore() {
        CompletableFuture<Delivery> chained = whileAPushIsHeld(
                dispatcher,
                () -> dispatcher
                        .deliverAsync(numbered(0), DEFAULTS)
                        .thenApply(delivery -> dispatcher.deliver(numbered(1))));

        assertThat(chained.join().commits()).containsExactly(head());
    }

    @Test
    void closingFinishesWhatWasQueuedAndRefusesMore() {
        List<CompletableFuture<Delivery>> results = deliverTogether(
                IntStream.range(0, 20).mapToObj(SharedPushTest::numbered).toList());

        store.close();

        assertThat(results).allMatch(result -> result.isDone() && !result.isCompletedExceptionally());
        assertThat(content()).hasSize(20);
        assertThatThrownBy(() -> dispatcher.deliver(numbered(0))).hasMessageContaining("closed");
    }

    @Test
    void aWriterThatNeverRestsLeavesGapsForOthers() throws InterruptedException {
        Pacing pacing = new Pacing(pauses::add);
        long now = System.nanoTime();
        for (int push = 0; push < 100; push++, now += 5_000_000) {
            pacing.afterPush(now, now + 1_000_000, false);
        }
        assertThat(pauses).isEmpty();

        for (int push = 0; push < 100; push++, now += 1_000_000) {
            pacing.afterPush(now, now + 1_000_000, false);
        }
        assertThat(pauses).containsExactly(Duration.ofMillis(10));

        pauses.clear();
        for (int push = 0; push < 30; push++, now += 1_000_000) {
            pacing.afterPush(now, now + 1_000_000, push == 0);
        }
        assertThat(pauses).hasSize(3);
    }
}

package dev.waybill.gitstate;

import static dev.waybill.gitstate.DeliveryRefusedException.Reason.MISPLACED;
import static dev.waybill.gitstate.DeliveryRefusedException.Reason.NOT_OWNER;
import static dev.waybill.gitstate.Samples.MOVE;
import static dev.waybill.gitstate.Samples.assertRefused;
import static dev.waybill.gitstate.Samples.files;
import static dev.waybill.gitstate.Samples.team;
import static dev.waybill.gitstate.Samples.tree;
import static dev.waybill.gitstate.Samples.work;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Yaml;
import dev.waybill.gitstate.internal.store.Futures;
import dev.waybill.scheduling.Destination;
import dev.waybill.scheduling.Scheduler;
import dev.waybill.scheduling.Work;
import dev.waybill.scheduling.WorkId;
import dev.waybill.testkit.GitRemote;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class SeveralStoresTest extends StoreFixture {
    private final GitRemote second = GitRemote.create();
    private final GitStateStore secondStore =
            GitStateStore.builder(second.httpUrl()).sleeper(pauses::add).build();
    private final Scheduler scheduler = Scheduler.of(List.of(
            team("mobile").stateStore("first").build(),
            team("web").stateStore("second").build(),
            team("orphan").stateStore("third").strictMatchLabels(true).build()));
    private final Dispatcher both = Dispatcher.builder()
            .scheduler(scheduler)
            .store("first", store)
            .store("second", secondStore)
            .build();
    private final Work everywhere = Work.builder()
            .id(WorkId.dependency("s3", "setup"))
            .files(files("provider.tf", "aws"))
            .build();

    @AfterEach
    void closeSecond() {
        secondStore.close();
        second.close();
    }

    @Test
    void oneDeliveryIsOneCommitInEachStore() {
        assertThat(both.preview(everywhere).changes()).hasSize(4);
        assertThat(second.head()).isEmpty();

        Delivery delivery = both.deliver(everywhere);

        assertThat(delivery.commits()).containsExactly(head(), second.head().orElseThrow());
        assertThat(delivery.placements()).extracting(StoredPlacement::store).containsExactly(store, secondStore);
        assertThat(both.placements(everywhere.id())).isEqualTo(delivery.placements());
        assertThat(both.withdraw(everywhere.id()).commits()).hasSize(2);
        assertThat(tree(second)).isEmpty();
    }

    @Test
    void aRefusalInTheLastStoreWritesNothingInTheFirst() {
        second.commit("By hand", "web/provider.tf", "mine");

        assertRefused(remote, NOT_OWNER, () -> both.deliver(everywhere));
    }

    @Test
    void aMoveThatFailsHalfWayLeavesACopyAndIsFinishedByRepeatingIt() {
        both.deliver(work("assets", "mobile", "assets.tf", "one"));
        Work moved = work("assets", "web", "assets.tf", "one");
        assertRefused(second, MISPLACED, () -> both.deliver(moved));
        remote.faults().rejectNextPush("frozen");

        assertThatThrownBy(() -> both.deliver(moved, MOVE)).hasMessageContaining("frozen");
        assertThat(both.placements()).hasSize(2);

        both.deliver(moved, MOVE);
        assertThat(both.placements()).extracting(StoredPlacement::destination).containsExactly("web");
        assertThat(tree(remote)).isEmpty();
    }

    @Test
    void plansAgainWhenAStoreChangesUnderThePlan() {
        Dispatcher rival = another();
        remote.faults().beforeNextPush(() -> rival.deliver(work("assets", "nested", "assets.tf", "first")));

        assertThatThrownBy(() -> both.deliver(work("assets", "mobile", "assets.tf", "second")))
                .hasMessageContaining("is in destination nested");
    }

    @Test
    void asynchronousCallsForOneWorkKeepTheirOrder() {
        List<CompletableFuture<Delivery>> results = IntStream.range(0, 6)
                .mapToObj(i ->
                        both.deliverAsync(work("assets", i % 2 == 0 ? "mobile" : "web", "assets.tf", "v" + i), MOVE))
                .toList();

        Futures.all(results).join();

        assertThat(tree(remote)).isEmpty();
        assertThat(Samples.content(second)).isEqualTo(Map.of("web/assets.tf", "v5"));
    }

    @Test
    void aDestinationWithNoStoreIsRefusedByName() {
        assertThatThrownBy(() -> both.deliver(work("assets", "orphan", "a.tf", "x")))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContainingAll("orphan", "store(\"third\", store)");
    }

    @Test
    void aDestinationInABucketIsNeverCommittedToGit() {
        Destination inBucket = Destination.fromManifest(Yaml.standard().parse("""
                apiVersion: platform.kratix.io/v1alpha1
                kind: Destination
                metadata: {name: mobile, labels: {team: mobile}}
                spec: {path: mobile, stateStoreRef: {kind: BucketStateStore, name: default}}
                """, "destination"));
        Dispatcher inGit = Samples.dispatcher(store, inBucket.toBuilder());

        assertThatThrownBy(() -> inGit.deliver(work("assets", "mobile", "a.tf", "x")))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContainingAll("mobile", "BucketStateStore");
        assertThat(inGit.prepare()).isEmpty();
        assertThat(remote.head()).isEmpty();
    }
}

package dev.waybill.gitstate;

import static dev.waybill.gitstate.DeliveryRefusedException.Reason.NOT_OWNER;
import static dev.waybill.gitstate.Samples.DEFAULTS;
import static dev.waybill.gitstate.Samples.assertRefused;
import static dev.waybill.gitstate.Samples.files;
import static dev.waybill.gitstate.Samples.id;
import static dev.waybill.gitstate.Samples.request;
import static dev.waybill.gitstate.Samples.team;
import static dev.waybill.gitstate.Samples.tree;
import static dev.waybill.gitstate.Samples.work;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.core.InvalidInputException;
import dev.waybill.pipeline.DestinationSelector;
import dev.waybill.scheduling.FilepathMode;
import dev.waybill.scheduling.Scheduler;
import dev.waybill.scheduling.Work;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OwnershipTest extends StoreFixture {
    private static final DeliveryOptions OVERWRITE =
            DeliveryOptions.builder().overwriteUnowned(true).build();

    @Test
    void anotherRequestsFileIsRefusedByTheOwnersNameWhateverTheOptions() {
        dispatcher.deliver(work("assets", "mobile", "main.tf", "one"));

        assertRefused(
                        remote,
                        NOT_OWNER,
                        () -> another().deliver(work("logs", "mobile", "logs.tf", "x", "main.tf", "one"), OVERWRITE))
                .hasMessageContainingAll("mobile/main.tf", id("assets").toString());
    }

    @Test
    void aFileThatAPersonDeletedStillBelongsToItsRequest() {
        dispatcher.deliver(work("assets", "mobile", "main.tf", "one"));
        remote.delete("Oops", "mobile/main.tf");

        assertRefused(remote, NOT_OWNER, () -> dispatcher.deliver(work("logs", "mobile", "main.tf", "two")));
    }

    @Test
    void aNameIsFreeAgainOnceItsOwnerDropsIt() {
        dispatcher.deliver(work("assets", "mobile", "main.tf", "one"));
        dispatcher.deliver(work("assets", "mobile", "assets.tf", "one"));
        dispatcher.deliver(work("logs", "mobile", "main.tf", "two"));
        dispatcher.withdraw(id("assets"));

        assertThat(content()).isEqualTo(Map.of("mobile/main.tf", "two"));
    }

    @Test
    void aPersonsFileIsRefusedEvenIfIdenticalUnlessOverwritingIsChosen() {
        remote.commit("Add", "mobile/backend.tf", "same");
        Work work = work("assets", "mobile", "backend.tf", "same");

        assertRefused(remote, NOT_OWNER, () -> dispatcher.deliver(work))
                .hasMessageContainingAll("a person", "overwriteUnowned");

        dispatcher.deliver(work, OVERWRITE);
        dispatcher.withdraw(work.id());
        assertThat(tree(remote)).isEmpty();
    }

    @Test
    void aFileThatWasReplacedAfterItsStateFileWentIsNoLongerOurs() {
        dispatcher.deliver(work("assets", "mobile", "a.tf", "ours", "b.tf", "ours"));
        remote.delete("Detach", "mobile/.kratix");
        remote.commit("Mine now", "mobile/a.tf", "theirs");

        dispatcher.withdraw(id("assets"));

        assertThat(content()).isEqualTo(Map.of("mobile/a.tf", "theirs"));
    }

    @Test
    void filesAndDirectoriesNeverReplaceSomeoneElses() {
        remote.commit("Add", files("mobile/modules/vpc.tf", "x", "mobile/notes", "x", "nested", "x"));

        assertRefused(remote, NOT_OWNER, () -> dispatcher.deliver(work("assets", "mobile", "modules", "y"), OVERWRITE));
        assertRefused(
                remote, NOT_OWNER, () -> dispatcher.deliver(work("assets", "mobile", "notes/a.tf", "y"), OVERWRITE));
        assertRefused(remote, NOT_OWNER, () -> dispatcher.deliver(work("assets", "nested", "a.tf", "y"), OVERWRITE));
    }

    @ParameterizedTest
    @ValueSource(strings = {"mobile", "nested"})
    void aRequestMayTurnItsOwnFileIntoADirectoryAndBack(String team) {
        dispatcher.deliver(work("assets", team, "net", "1"));
        dispatcher.deliver(work("assets", team, "net/vpc.tf", "2"));
        Delivery last = dispatcher.deliver(work("assets", team, "net", "3"));

        assertThat(content()).isEqualTo(Map.of(last.placements().get(0).directory() + "/net", "3"));
    }

    @Test
    void aFileMayPassBetweenGroupsOfOneWork() {
        Map<String, String> mobile = Map.of("team", "mobile");
        Work.Builder work = request("assets", "mobile", "main.tf", "1", "edge/cdn.tf", "2");
        dispatcher.deliver(work.build());
        dispatcher.deliver(
                work.selectors(List.of(DestinationSelector.of(mobile), DestinationSelector.of("edge", mobile)))
                        .build());
        assertThat(content()).containsOnlyKeys("mobile/main.tf", "mobile/edge/cdn.tf");

        dispatcher.withdraw(id("assets"));
        assertThat(tree(remote)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {".kratix/other.yaml", ".waybill/version", "a/.KRATIX/b"})
    void outputCannotForgeTheStoresOwnFiles(String path) {
        Dispatcher atRoot = Samples.dispatcher(store, team("mobile").path("."));

        assertThatThrownBy(() -> atRoot.deliver(work("assets", "mobile", path, "x"), OVERWRITE))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining(path);
        assertThat(remote.head()).isEmpty();
    }

    @Test
    void aPathThatNobodyCouldCheckOutIsRefused() {
        for (String path :
                List.of("é".repeat(128), "a/".repeat(20_000) + "b", ("a".repeat(200) + "/").repeat(15) + "b")) {
            assertThatThrownBy(() -> dispatcher.deliver(work("assets", "mobile", path, "x")))
                    .isInstanceOf(InvalidInputException.class)
                    .hasMessageContaining("too long");
        }
        assertThat(dispatcher
                        .deliver(work("assets", "mobile", "a".repeat(255), "x"))
                        .commits())
                .hasSize(1);
    }

    @Test
    void requestsOfOneNameUnderAPipelineNamespaceDoNotEraseEachOther() {
        Work.Builder work = request("assets", "nested", "a.tf", "first").pipelineNamespace("pipelines");
        dispatcher.deliver(work.build());
        Work namesake =
                work.resource("other", "assets").files(files("a.tf", "second")).build();

        assertRefused(remote, NOT_OWNER, () -> another().deliver(namesake))
                .hasMessageContaining(id("assets").toString());
        assertThat(store.delete(Samples.destinations().get(2), namesake, ".", DEFAULTS)
                        .commits())
                .isEmpty();
        assertThat(content().values()).containsExactly("first");
    }

    @Test
    void anAggregatedFileThatTheRecordDoesNotAccountForIsRefused() {
        remote.commit("Kratix", "joined/aggregated.yaml", "kind: Other\n");
        assertRefused(remote, NOT_OWNER, () -> dispatcher.deliver(work("assets", "joined", "a.yaml", "a"), OVERWRITE))
                .hasMessageContaining("cannot be taken over");

        remote.delete("Clear", "joined");
        dispatcher.deliver(work("assets", "joined", "a.yaml", "a\n---\nstill a"));
        another().deliver(work("logs", "joined", "b.yaml", "b"));
        another().withdraw(id("assets"));
        assertThat(content()).isEqualTo(Map.of("joined/aggregated.yaml", "b"));

        remote.commit("Edit", "joined/aggregated.yaml", "c");
        assertRefused(remote, NOT_OWNER, () -> dispatcher.withdraw(id("logs"))).hasMessageContaining("repair()");
    }

    @Test
    void nestedDestinationsAreRefusedOnlyWhereTheyWouldCollide() {
        Dispatcher nested =
                Samples.dispatcher(store, team("mobile").path("/"), team("web").path("teams//web/"));
        nested.deliver(work("assets", "mobile", "assets.tf", "1", "teams/webby/a.tf", "2"));
        nested.deliver(work("site", "web", "site.tf", "3"));

        assertRefused(remote, NOT_OWNER, () -> nested.deliver(work("logs", "mobile", "teams/web/logs.tf", "x")))
                .hasMessageContaining("destination web");
        assertThatThrownBy(() -> Samples.dispatcher(
                        store,
                        team("mobile").filepathMode(FilepathMode.NESTED_BY_METADATA),
                        team("web").path("mobile/resources/default")))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContainingAll("web", "mobile");
    }

    @Test
    void destinationsOfTwoStoresOnOneBranchCannotShareADirectory() {
        Dispatcher.Builder builder = Dispatcher.builder()
                .scheduler(Scheduler.of(List.of(
                        team("mobile").path("live/a").stateStore("one").build(),
                        team("web").path("a/").stateStore("two").build())))
                .store("one", store)
                .store("two", open(other -> other.path("live")));

        assertThatThrownBy(builder::build)
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining("live/a");
    }

    @Test
    void aModeThatIsNotKnownIsRefusedByName() {
        Dispatcher future = Samples.dispatcher(store, team("mobile").filepathMode(FilepathMode.of("sideways")));

        assertThatThrownBy(() -> future.deliver(work("assets", "mobile", "a.tf", "1")))
                .hasMessageContaining("sideways");
        assertThat(remote.head()).isEmpty();
    }
}

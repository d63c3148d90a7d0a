package dev.waybill.gitstate;

import static dev.waybill.gitstate.DeliveryRefusedException.Reason.EMPTY_WORK;
import static dev.waybill.gitstate.DeliveryRefusedException.Reason.MISPLACED;
import static dev.waybill.gitstate.DeliveryRefusedException.Reason.UNSCHEDULED;
import static dev.waybill.gitstate.Samples.DEFAULTS;
import static dev.waybill.gitstate.Samples.KEEP;
import static dev.waybill.gitstate.Samples.MOVE;
import static dev.waybill.gitstate.Samples.assertRefused;
import static dev.waybill.gitstate.Samples.commitOf;
import static dev.waybill.gitstate.Samples.files;
import static dev.waybill.gitstate.Samples.id;
import static dev.waybill.gitstate.Samples.request;
import static dev.waybill.gitstate.Samples.team;
import static dev.waybill.gitstate.Samples.tree;
import static dev.waybill.gitstate.Samples.work;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.pipeline.DestinationSelector;
import dev.waybill.scheduling.Destination;
import dev.waybill.scheduling.ScheduleStatus;
import dev.waybill.scheduling.Scheduler;
import dev.waybill.scheduling.Work;
import dev.waybill.scheduling.WorkId;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DispatcherTest extends StoreFixture {
    @Test
    void createsTheFirstCommitOfAnEmptyRepositoryInTheTeamsDirectory() {
        Delivery delivery = dispatcher.deliver(work("assets", "mobile", "assets.tf", "one"));

        StoredPlacement placement = delivery.placements().get(0);
        assertThat(content()).isEqualTo(Map.of("mobile/assets.tf", "one"));
        assertThat(delivery.commits()).containsExactly(head());
        assertThat(placement.commit()).contains(head());
        assertThat(placement.store()).isSameAs(store);
        assertThat(placement.destination()).isEqualTo("mobile");
        assertThat(placement.directory()).isEqualTo("mobile");
        assertThat(placement.files()).containsExactly("mobile/assets.tf");
        assertThat(delivery.schedule().orElseThrow().status()).isEqualTo(ScheduleStatus.SCHEDULED);
        assertThat(remote.commits().get(0).message()).isEqualTo("Update from: " + placement.name() + "\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"mobile", "nested", "joined"})
    void anUnchangedDeliveryCommitsNothingAndNamesTheCommitThatLastChangedIt(String team) {
        Work work = work("assets", team, "assets.tf", "one");
        String commit = commitOf(dispatcher.deliver(work));
        dispatcher.deliver(work("logs", team, "logs.tf", "two"));
        String tip = remote.commit("Explain", "README.md", "hello");

        for (Dispatcher process : List.of(dispatcher, another())) {
            Delivery again = process.deliver(work);
            assertThat(commitOf(again)).isEqualTo(commit);
            assertThat(again.commits()).isEmpty();
            assertThat(again.changes()).isEmpty();
        }
        assertThat(head()).isEqualTo(tip);
    }

    @Test
    void severalGroupsShareOneCommitAndEachKeepsItsOwnLastChange() {
        String first = dispatcher.deliver(twoGroups("one")).commits().get(0);
        Delivery second = dispatcher.deliver(twoGroups("two"));

        assertThat(remote.commits()).hasSize(2);
        assertThat(second.placements())
                .extracting(placement ->
                        placement.destination() + placement.commit().orElseThrow())
                .containsExactlyInAnyOrder("web" + first, "mobile" + head());

        Delivery third = dispatcher.deliver(work("assets", "mobile", "main.tf", "two"));
        assertThat(third.removed()).extracting(StoredPlacement::group).containsExactly("edge");
        assertThat(content()).isEqualTo(Map.of("mobile/main.tf", "two"));
    }

    private static Work twoGroups(String text) {
        return request("assets", "mobile", "main.tf", text, "edge/cdn.tf", "cdn")
                .selectors(List.of(
                        DestinationSelector.of(Map.of("team", "mobile")),
                        DestinationSelector.of("edge", Map.of("team", "web"))))
                .build();
    }

    @Test
    void aPreviewShowsWhatTheDeliveryThenDoes() {
        dispatcher.deliver(work("assets", "mobile", "a.tf", "1", "b.tf", "1"));
        String before = head();
        Work next = work("assets", "mobile", "b.tf", "2", "c.tf", "2");

        Delivery preview = dispatcher.preview(next);

        assertThat(head()).isEqualTo(before);
        assertThat(preview.commits()).isEmpty();
        assertThat(preview.placements().get(0).commit()).isEmpty();
        assertThat(preview.changes())
                .extracting(FileChange::toString)
                .contains("removed mobile/a.tf", "modified mobile/b.tf", "added mobile/c.tf");
        assertThat(dispatcher.deliver(next).changes()).isEqualTo(preview.changes());

        Delivery withdrawal = dispatcher.previewWithdrawal(id("assets"), DEFAULTS);
        assertThat(content()).hasSize(2);
        assertThat(dispatcher.withdraw(id("assets")).changes())
                .isEqualTo(withdrawal.changes())
                .hasSize(3);
    }

    @Test
    void anUnscheduledGroupStopsEverythingUnlessPartialDeliveryIsChosen() {
        Dispatcher withoutWeb = Samples.dispatcher(store, team("mobile"));

        assertRefused(remote, UNSCHEDULED, () -> withoutWeb.deliver(twoGroups("one")))
                .hasMessageContaining("edge");
        assertRefused(remote, UNSCHEDULED, () -> withoutWeb.preview(twoGroups("one")));

        withoutWeb.deliver(
                twoGroups("one"), DeliveryOptions.builder().allowPartial(true).build());
        assertThat(content()).containsOnlyKeys("mobile/main.tf");
    }

    @Test
    void aRequestThatChangesTeamIsRefusedKeptOrMoved() {
        dispatcher.deliver(work("assets", "mobile", "assets.tf", "one"));
        Work changed = work("assets", "web", "assets.tf", "two");

        assertRefused(remote, MISPLACED, () -> another().deliver(changed)).hasMessageContaining("mobile");
        assertRefused(remote, MISPLACED, () -> dispatcher.deliver(work("assets", "nobody", "assets.tf", "two"), MOVE));

        dispatcher.deliver(changed, KEEP);
        assertThat(content()).isEqualTo(Map.of("mobile/assets.tf", "two"));

        Delivery moved = dispatcher.deliver(changed, MOVE);
        assertThat(content()).isEqualTo(Map.of("web/assets.tf", "two"));
        assertThat(moved.removed().get(0).commit()).contains(head());
        assertThat(remote.commits()).hasSize(3);
    }

    @Test
    void aDestinationWhosePathChangesIsAMoveButRespellingItIsNot() {
        Work work = work("assets", "mobile", "assets.tf", "one");
        dispatcher.deliver(work);
        assertThat(Samples.dispatcher(store, team("mobile").path("./mobile/"))
                        .deliver(work)
                        .commits())
                .isEmpty();
        Dispatcher relocated = Samples.dispatcher(store, team("mobile").path("teams/mobile"));

        assertRefused(remote, MISPLACED, () -> relocated.deliver(work)).hasMessageContaining("teams/mobile");
        assertThat(relocated.deliver(work, KEEP).commits()).isEmpty();
        relocated.deliver(work, MOVE);

        assertThat(tree(remote).keySet()).hasSize(2).allMatch(path -> path.startsWith("teams/mobile/"));
    }

    @Test
    void aNewProcessKeepsARequestWhereItWasAmongSeveralMatches() {
        Work anywhere =
                Work.builder().id(id("assets")).files(files("assets.tf", "one")).build();
        Scheduler scheduler = Scheduler.of(Samples.destinations());
        for (int choice = 0; choice < 4; choice++) {
            Destination preferred = Samples.destinations().get(choice);
            Dispatcher process = Dispatcher.builder()
                    .scheduler(scheduler.withChooser(candidates -> preferred))
                    .store(open(UnaryOperator.identity()))
                    .build();
            assertThat(process.deliver(anywhere).placements())
                    .extracting(StoredPlacement::destination)
                    .containsExactly("mobile");
        }
        assertThat(remote.commits()).hasSize(1);
    }

    @Test
    void aDependencyGoesEverywhereAndGainsNewDestinations() {
        Work providers = Work.builder()
                .id(WorkId.dependency("s3", "setup"))
                .files(files("provider.tf", "aws"))
                .build();
        Samples.dispatcher(store, team("mobile")).deliver(providers);
        dispatcher.deliver(providers);

        assertThat(content())
                .containsOnlyKeys(
                        "mobile/provider.tf",
                        "web/provider.tf",
                        "joined/aggregated.yaml",
                        "nested/dependencies/s3/setup/5058f/provider.tf");
        assertThat(another().placements())
                .extracting(StoredPlacement::destination)
                .containsExactlyInAnyOrder("mobile", "web", "joined", "nested");
    }

    @Test
    void workThatLostAllItsFilesIsRefusedUnlessAllowed() {
        Work empty = work("assets", "mobile");
        assertThat(dispatcher.deliver(empty).commits()).isEmpty();
        dispatcher.deliver(work("assets", "mobile", "assets.tf", "one"));

        assertRefused(remote, EMPTY_WORK, () -> dispatcher.deliver(empty)).hasMessageContaining("withdraw");

        dispatcher.deliver(empty, DeliveryOptions.builder().allowEmpty(true).build());
        assertThat(tree(remote)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"mobile", "nested", "joined"})
    void withdrawsBeforeTheFirstWriteAndAfterTheDestinationIsGone(String team) {
        assertThat(dispatcher.withdraw(id("assets")).commits()).isEmpty();
        assertThat(remote.head()).isEmpty();
        dispatcher.deliver(work("assets", team, "assets.tf", "one"));

        Delivery withdrawal =
                Samples.dispatcher(open(UnaryOperator.identity()), team("web")).withdraw(id("assets"));

        assertThat(withdrawal.removed())
                .extracting(StoredPlacement::destination)
                .containsExactly(team);
        assertThat(tree(remote)).isEmpty();
        assertThat(store.placements()).isEmpty();
        assertThat(remote.commits().get(0).message()).startsWith("Delete from: ");
        assertThat(dispatcher.withdraw(id("assets")).commits()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"mobile", "nested", "joined"})
    void filesKeptOnWithdrawalSurviveAnotherWithdrawal(String team) {
        Work work = work("assets", team, "assets.tf", "one");
        dispatcher.deliver(work);
        Map<String, String> delivered = content();

        dispatcher.withdraw(
                id("assets"), DeliveryOptions.builder().keepFiles(true).build());
        another().withdraw(id("assets"));

        assertThat(tree(remote)).isEqualTo(delivered);
        assertThat(dispatcher.placements()).isEmpty();
        dispatcher.deliver(
                work, DeliveryOptions.builder().overwriteUnowned(true).build());
        assertThat(content()).isEqualTo(delivered);
        dispatcher.withdraw(id("assets"));
        assertThat(tree(remote)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"/infra/live/", "infra//live", "./infra/live"})
    void everySpellingOfTheStorePathMeansOneDirectory(String path) {
        Samples.dispatcher(open(builder -> builder.path(path))).deliver(work("assets", "mobile", "assets.tf", "one"));
        assertThat(remote.files().paths())
                .contains("infra/live/mobile/assets.tf")
                .allMatch(file -> file.startsWith("infra/live/"));

        Samples.dispatcher(open(builder -> builder.path("infra/live"))).withdraw(id("assets"));
        assertThat(tree(remote)).isEmpty();
    }

    @Test
    void ignoreRulesAndAttributesDoNotAffectWhatIsWritten() {
        remote.commit("Ignore", files(".gitignore", "*.tfvars\n", ".gitattributes", "* text eol=lf\n"));
        dispatcher.deliver(work("assets", "mobile", "assets.tfvars", "a\r\nb"));
        assertThat(content()).containsEntry("mobile/assets.tfvars", "a\r\nb");
    }
}

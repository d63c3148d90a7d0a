package dev.waybill.gitstate;

import static dev.waybill.gitstate.DeliveryRefusedException.Reason.AMBIGUOUS_TAKEOVER;
import static dev.waybill.gitstate.DeliveryRefusedException.Reason.MISPLACED;
import static dev.waybill.gitstate.DeliveryRefusedException.Reason.NOT_OWNER;
import static dev.waybill.gitstate.Samples.MOVE;
import static dev.waybill.gitstate.Samples.assertRefused;
import static dev.waybill.gitstate.Samples.commitOf;
import static dev.waybill.gitstate.Samples.files;
import static dev.waybill.gitstate.Samples.id;
import static dev.waybill.gitstate.Samples.request;
import static dev.waybill.gitstate.Samples.tree;
import static dev.waybill.gitstate.Samples.work;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.core.InvalidInputException;
import dev.waybill.gitstate.internal.record.WorkName;
import dev.waybill.scheduling.Work;
import dev.waybill.scheduling.WorkId;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TakeoverTest extends StoreFixture {
    private static final String STATE = "mobile/.kratix/default-s3-assets-configure-9c1e7.mobile-5058f.yaml";
    private static final String LONG_NAME = "a-request-with-a-name-that-is-far-too-long-for-a-stem-";

    private void kratixWrote(String state) {
        remote.commit(
                "Kratix",
                files(STATE, state, "mobile/assets.tf", "old", "mobile/stale.tf", "old", "assets.tf", "unrelated"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "files:\n- mobile/assets.tf\n- mobile/stale.tf\n",
                "files:\n- /mobile/assets.tf\n- /mobile/stale.tf\n",
                "files:\n- assets.tf\n- stale.tf\n",
                "\uFEFF# edited\r\nfiles:\r\n  - \"mobile/assets.tf\"\r\n  - mobile/stale.tf # why\r\n",
                "files:\n- assets.tf\n- stale.tf\n- ../assets.tf\n- a/../../assets.tf\n"
            })
    void updatesAndThenDeletesAPlacementInEitherForm(String state) {
        kratixWrote(state);

        Delivery delivery = dispatcher.deliver(work("assets", "mobile", "assets.tf", "new"));

        assertThat(delivery.placements().get(0).name()).isEqualTo("s3-assets-configure-9c1e7.mobile-5058f");
        assertThat(tree(remote))
                .isEqualTo(Map.of(
                        STATE, "files:\n- mobile/assets.tf\n", "mobile/assets.tf", "new", "assets.tf", "unrelated"));
        another().withdraw(id("assets"));
        assertThat(tree(remote)).containsOnlyKeys("assets.tf");
    }

    @ParameterizedTest
    @ValueSource(strings = {"files:\n- mobile/assets.tf\n- mobile/stale.tf\n", "files:\n- assets.tf\n- stale.tf\n"})
    void withdrawsWhatWasNeverDeliveredHere(String state) {
        kratixWrote(state);

        assertThat(dispatcher.withdraw(id("assets")).removed()).hasSize(1);
        assertThat(tree(remote)).containsOnlyKeys("assets.tf");
    }

    @Test
    void aRequestThatKratixPlacedElsewhereIsMisplacedRatherThanDuplicated() {
        dispatcher.deliver(work("logs", "mobile", "logs.tf", "seen before Kratix pushed"));
        kratixWrote("files:\n- mobile/assets.tf\n");

        assertRefused(remote, MISPLACED, () -> dispatcher.deliver(work("assets", "web", "assets.tf", "new")));
        dispatcher.deliver(work("assets", "web", "assets.tf", "new"), MOVE);

        assertThat(tree(remote)).containsKey("web/assets.tf").doesNotContainKeys(STATE, "mobile/assets.tf");
    }

    @Test
    void findsNestedGroupsThatTheWorkNoLongerHas() {
        String directory = "nested/resources/default/s3/assets/configure/";
        remote.commit(
                "Kratix",
                files(
                        directory + "5058f/a.tf",
                        "1",
                        directory + "09039/edge/b.tf",
                        "2",
                        "nested/resources/default/s3/assets/other/5058f/c.tf",
                        "3"));

        Delivery delivery = dispatcher.deliver(work("assets", "nested", "a.tf", "1"));

        assertThat(delivery.removed()).extracting(StoredPlacement::group).containsExactly("edge");
        assertThat(content().values()).containsExactly("1", "3");
    }

    @Test
    void staticDependenciesAreToldApartFromAPipelinesBesideThem() {
        remote.commit(
                "Kratix",
                files(
                        "nested/dependencies/s3/5058f/static/a.yaml",
                        "1",
                        "nested/dependencies/s3/setup/5058f/b.yaml",
                        "2"));

        dispatcher.withdraw(WorkId.staticDependencies("s3"));

        assertThat(content().values()).containsExactly("2");
    }

    @Test
    void takingOverUnchangedFilesOnlyRecordsThem() {
        kratixWrote("files:\n- mobile/assets.tf\n");
        Work work = work("assets", "mobile", "assets.tf", "old");

        Delivery first = dispatcher.deliver(work);

        assertThat(first.changes()).isEmpty();
        assertThat(remote.commits().get(0).changedPaths()).allMatch(path -> path.startsWith(".waybill/"));
        assertThat(commitOf(dispatcher.deliver(work)))
                .isEqualTo(commitOf(first))
                .isEqualTo(head());
    }

    @Test
    void aFileThatTwoOfKratixsPlacementsListOutlivesTheFirst() {
        kratixWrote("files:\n- mobile/assets.tf\n");
        remote.commit("Kratix", STATE.replace("assets", "logs"), "files:\n- mobile/assets.tf\n");

        assertRefused(remote, NOT_OWNER, () -> dispatcher.deliver(work("assets", "mobile", "assets.tf", "new")))
                .hasMessageContaining("default-s3-logs-configure-9c1e7");
        dispatcher.deliver(work("assets", "mobile", "assets.tf", "old"));
        dispatcher.withdraw(id("assets"));
        assertThat(content()).containsEntry("mobile/assets.tf", "old");

        dispatcher.withdraw(id("logs"));
        assertThat(content()).doesNotContainKey("mobile/assets.tf");
    }

    @Test
    void aStemThatAnotherRequestCouldHaveIsNotTakenWithoutEvidence() {
        remote.commit(
                "Kratix",
                files(
                        "mobile/.kratix/default-s3-eu-logs-configure-9c1e7.mobile-5058f.yaml",
                        "files:\n- mobile/logs.tf\n",
                        "mobile/logs.tf",
                        "of Promise s3-eu"));
        Work.Builder work = request("eu-logs", "mobile", "eu-logs.tf", "of Promise s3");
        String ownName = work.build().name();

        assertRefused(remote, AMBIGUOUS_TAKEOVER, () -> dispatcher.deliver(work.build()))
                .hasMessageContainingAll("s3-eu-logs-configure-9c1e7", ownName);

        dispatcher.deliver(work.kratixName(ownName).build());
        assertThat(content()).containsOnlyKeys("mobile/logs.tf", "mobile/eu-logs.tf");
    }

    @Test
    void ourOwnRequestsWithOneStemNeverTakeEachOtherOver() {
        dispatcher.deliver(work(LONG_NAME + "one", "mobile", "one.tf", "1"));
        another().deliver(work(LONG_NAME + "two", "mobile", "two.tf", "2"));
        assertThat(another().withdraw(id(LONG_NAME + "three")).commits()).isEmpty();
        another().withdraw(id(LONG_NAME + "one"));

        assertThat(content()).containsOnlyKeys("mobile/two.tf");
    }

    @Test
    void requestsWhoseWholeNamesCoincideGetDifferentOnes() {
        Map<String, String> byName = new HashMap<>();
        String first = null;
        String second = null;
        for (int i = 0; first == null; i++) {
            second = LONG_NAME + i;
            first = byName.put(Work.builder().id(id(second)).build().name(), second);
        }
        dispatcher.deliver(work(first, "mobile", "one.tf", "1"));
        dispatcher.deliver(work(second, "mobile", "two.tf", "2"));
        dispatcher.withdraw(id(first));

        assertThat(tree(remote)).hasSize(2).containsKey("mobile/two.tf");
    }

    @Test
    void cutStemsAreToldApartByTheirFiles() {
        String stem = "mobile/.kratix/default-"
                + WorkName.withoutSuffix(work(LONG_NAME + "one", "mobile").name());
        String one = LONG_NAME + "one.tf";
        remote.commit(
                "Kratix",
                files(
                        stem + "-11111.mobile-5058f.yaml",
                        "files:\n- mobile/" + one + "\n",
                        "mobile/" + one,
                        "1",
                        stem + "-22222.mobile-5058f.yaml",
                        "files:\n- mobile/main.tf\n",
                        "mobile/main.tf",
                        "2"));

        assertRefused(remote, AMBIGUOUS_TAKEOVER, () -> dispatcher.withdraw(id(LONG_NAME + "one")));
        dispatcher.deliver(work(LONG_NAME + "one", "mobile", one, "new"));
        assertRefused(
                remote,
                AMBIGUOUS_TAKEOVER,
                () -> dispatcher.deliver(work(LONG_NAME + "six", "mobile", "main.tf", "6")));

        assertThat(tree(remote)).hasSize(4).containsEntry("mobile/" + one, "new");
    }

    @Test
    void anUnreadableStateFileStopsOnlyItsOwnRequest() {
        kratixWrote("files: [unclosed\n");

        assertThatThrownBy(() -> dispatcher.withdraw(id("assets")))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining(STATE);
        assertRefused(remote, NOT_OWNER, () -> dispatcher.deliver(work("logs", "mobile", "assets.tf", "x")));
        assertThat(dispatcher.deliver(work("logs", "mobile", "logs.tf", "x")).commits())
                .hasSize(1);
    }
}

package dev.waybill.gitstate;

import static dev.waybill.gitstate.DeliveryRefusedException.Reason.NOT_OWNER;
import static dev.waybill.gitstate.Samples.assertRefused;
import static dev.waybill.gitstate.Samples.commitOf;
import static dev.waybill.gitstate.Samples.files;
import static dev.waybill.gitstate.Samples.id;
import static dev.waybill.gitstate.Samples.request;
import static dev.waybill.gitstate.Samples.team;
import static dev.waybill.gitstate.Samples.tree;
import static dev.waybill.gitstate.Samples.work;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.core.FileSet;
import dev.waybill.core.WaybillException;
import dev.waybill.core.internal.Digests;
import dev.waybill.gitstate.internal.git.GitDraft;
import dev.waybill.gitstate.internal.record.StoreRecord;
import dev.waybill.scheduling.Work;
import dev.waybill.testkit.GitCommit;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class StoreRecordTest extends StoreFixture {
    private static final String SHARD = fileOf("work s3/configure/default/assets");

    private final Work assets = work("assets", "mobile", "assets.tf", "one\n");

    private static String fileOf(String key) {
        return Digests.sha256Hex(key).replaceFirst("(.)(.)(.{30}).*", ".waybill/$1/$2/$3.record");
    }

    @Test
    void eachKeyOfANewStoreHasAFileOfItsOwn() {
        dispatcher.deliver(assets);

        String name = "name default-" + assets.name();
        FileSet record = remote.files().filter(path -> path.startsWith(".waybill/"));
        assertThat(record.paths()).containsExactlyInAnyOrder(SHARD, fileOf(name), ".waybill/version");
        assertThat(record.text(".waybill/version")).isEqualTo("2\n");
        assertThat(record.text(fileOf(name))).isEqualTo(name + "\t\"s3/configure/default/assets\"\n");
        assertThat(record.text(SHARD))
                .startsWith("work s3/configure/default/assets\t{")
                .hasLineCount(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"mobile", "nested"})
    void namesakesChangeNoFileInCommon(String team) {
        dispatcher.deliver(assets);
        for (int i = 0; i < 4; i++) {
            dispatcher.deliver(request("db", team, i + ".tf", "x")
                    .resource("team" + i, "db")
                    .build());
        }

        assertThat(remote.commits()).flatMap(GitCommit::changedPaths).doesNotHaveDuplicates();
    }

    @Test
    void aVersionOneStoreThatLostItsVersionFileIsStillRead() {
        remote.commit("Start", ".waybill/version", "1\n");
        dispatcher.deliver(assets);
        remote.delete("Tidy", ".waybill/version");

        assertThat(store.placements(assets.id())).hasSize(1);
    }

    @Test
    void aBorrowedDirectoryAndAWithdrawalOutliveTheMigration() {
        remote.commit("Start", ".waybill/version", "1\n");
        Work borrower = request("db", "nested", "a.tf", "x")
                .resource("one", "db")
                .pipelineNamespace("default")
                .build();
        dispatcher.deliver(borrower);
        dispatcher.deliver(assets);
        List<StoredPlacement> removed = dispatcher.withdraw(assets.id()).removed();

        assertThat(store.migrate().commit()).contains(head());

        assertThat(dispatcher.withdraw(assets.id()).removed()).isEqualTo(removed);
        Work usual = work("db", "nested", "b.tf", "y");
        assertRefused(remote, NOT_OWNER, () -> dispatcher.deliver(usual));
        dispatcher.withdraw(borrower.id());
        dispatcher.deliver(usual);
        assertRefused(remote, NOT_OWNER, () -> dispatcher.deliver(borrower));
    }

    @Test
    void aVersionOneStoreIsWrittenAsVersionOne() {
        remote.commit("Start", ".waybill/version", "1\n");
        String shared =
                Digests.sha256Hex("s3-assets-configure").replaceFirst("(.)(.)(.).*", ".waybill/$1/$2/$3.record");

        dispatcher.deliver(assets);

        FileSet record = remote.files().filter(path -> path.startsWith(".waybill/"));
        assertThat(record.paths()).containsExactlyInAnyOrder(shared, ".waybill/version");
        assertThat(record.text(".waybill/version")).isEqualTo("1\n");
        assertThat(record.text(shared)
                        .replaceFirst("\"mark\":\"[0-9a-f]{20}\"", "MARK")
                        .lines())
                .containsExactly(
                        "name default-" + assets.name() + "\t\"s3/configure/default/assets\"",
                        "work s3/configure/default/assets\t{\"namespace\":\"default\",\"name\":\"" + assets.name()
                                + "\",\"placements\":[{\"group\":\".\",\"destination\":\"mobile\",\"path\":\"mobile\",\"mode\":\"none\","
                                + "\"files\":{\"assets.tf\":\"5626abf0f72e58d7a153368ba57db4c673c0e171\"},MARK}]}");
    }

    @Test
    void aNewerVersionIsRefusedByEveryCall() {
        String head = remote.commit("Upgrade", ".waybill/version", "3\n");
        List<Runnable> calls = List.of(
                () -> dispatcher.deliver(assets),
                () -> dispatcher.withdraw(assets.id()),
                store::placements,
                store::drift,
                dispatcher::prepare,
                () -> store.writeCanaries(team("web").build()));

        assertThat(calls)
                .allSatisfy(call -> assertThatThrownBy(call::run).hasMessageContainingAll("'3'", "Upgrade Waybill"));
        assertThat(head()).isEqualTo(head);
    }

    @Test
    void readsTheSameAfterAnEditorHasSavedIt() {
        String commit = commitOf(dispatcher.deliver(assets));
        remote.commit(
                "Save",
                files(
                        SHARD,
                        "\uFEFF" + remote.files().text(SHARD).replace("\n", "\r\n\r\n"),
                        ".waybill/version",
                        "\uFEFF2\r\n"));

        Delivery again = dispatcher.deliver(assets);

        assertThat(again.commits()).isEmpty();
        assertThat(commitOf(again)).isEqualTo(commit);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "work s3|<<<<<<< HEAD",
                "\"path\":\"mobile\"|\"path\":\"../web\"",
                "\"assets.tf\"|\"../web/site.tf\"",
                "\"namespace\":\"default\"|\"namespace\":\"../..\"",
                "\"placements\"|\"other\"",
                "5626abf0|oops"
            })
    void damageIsReportedWithItsFileAndStopsNoOtherWork(String good, String bad) {
        dispatcher.deliver(assets);
        String text = remote.files().text(SHARD);
        String head = remote.commit("Damage", SHARD, bad.startsWith("<") ? bad + "\n" + text : text.replace(good, bad));

        assertThatThrownBy(() -> dispatcher.withdraw(assets.id()))
                .isInstanceOf(WaybillException.class)
                .hasMessageContaining(SHARD);
        assertThat(head()).isEqualTo(head);
        assertThat(dispatcher.deliver(work("site", "web", "site.tf", "x")).commits())
                .hasSize(1);
    }

    @Test
    void anyMutationIsReadOrRefusedAndNeverCrashes() {
        dispatcher.deliver(assets);
        byte[] good = remote.files().bytes(SHARD);
        Random random = new Random(7);
        int refused = 0;
        for (int run = 0; run < 2000; run++) {
            byte[] mutated = good.clone();
            mutated[random.nextInt(mutated.length)] = (byte) random.nextInt(256);
            GitDraft draft = new GitDraft(id -> null, null);
            draft.put(SHARD, mutated);
            try {
                assertThat(new StoreRecord(draft, "").works()).hasSizeLessThanOrEqualTo(1);
            } catch (WaybillException e) {
                assertThat(e).hasMessageContaining(SHARD);
                refused++;
            }
        }
        assertThat(refused).isGreaterThan(1000);
    }

    @Test
    void aStoreCanBeMovedToAnotherPath() {
        dispatcher.deliver(assets);
        dispatcher.deliver(work("app", "joined", "app.yaml", "app"));
        FileSet.Builder moved = FileSet.builder();
        FileSet files = remote.files();
        files.paths().forEach(path -> moved.add("live/" + path, files.bytes(path)));
        remote.setBranch("main", remote.commitTo("moved", "Move", moved.build()));
        GitStateStore live = open(builder -> builder.path("live"));

        assertThat(live.drift()).isEmpty();
        Samples.dispatcher(live).withdraw(assets.id());
        Samples.dispatcher(live).withdraw(id("app"));
        assertThat(tree(remote)).isEmpty();
    }
}

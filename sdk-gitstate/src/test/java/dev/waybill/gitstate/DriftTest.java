package dev.waybill.gitstate;

import static dev.waybill.gitstate.Samples.DEFAULTS;
import static dev.waybill.gitstate.Samples.commitOf;
import static dev.waybill.gitstate.Samples.files;
import static dev.waybill.gitstate.Samples.id;
import static dev.waybill.gitstate.Samples.tree;
import static dev.waybill.gitstate.Samples.work;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.scheduling.Work;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class DriftTest extends StoreFixture {
    private static final String NESTED = "nested/resources/default/s3/site/configure/5058f/";

    @Test
    void reportsAndRepairsEveryKindInEveryModeFromANewProcess() {
        Work assets = work("assets", "mobile", "a.tf", "a", "b.tf", "b");
        dispatcher.deliver(assets);
        dispatcher.deliver(work("site", "nested", "site.tf", "site"));
        dispatcher.deliver(work("app", "joined", "app.yaml", "app"));
        String untouched = commitOf(dispatcher.deliver(work("logs", "web", "logs.tf", "logs")));
        remote.commit("Not drift", "mobile/by-hand.tf", "mine");
        assertThat(store.drift()).isEmpty();
        Map<String, String> delivered = tree(remote);

        remote.delete("Remove", "mobile/a.tf", "mobile/.kratix");
        remote.commit(
                "Edit",
                files("mobile/b.tf", "edited", NESTED + "extra.tf", "extra", "joined/aggregated.yaml", "edited"));
        IntStream.range(0, 40).forEach(i -> remote.commit("Bury", "log.txt", "line " + i));
        remote.delete("Tidy", "log.txt");
        GitStateStore fresh = open(UnaryOperator.identity());

        List<Drift> drift = fresh.drift();
        assertThat(drift)
                .extracting(Drift::toString)
                .containsExactly(
                        "modified joined/aggregated.yaml",
                        "missing mobile/.kratix/default-" + assets.name() + ".mobile-5058f.yaml",
                        "missing mobile/a.tf",
                        "modified mobile/b.tf",
                        "unexpected " + NESTED + "extra.tf");
        assertThat(drift.get(2).work()).contains(id("assets"));

        Repair repair = fresh.repair(DEFAULTS);
        assertThat(repair.repaired()).isEqualTo(drift);
        assertThat(repair.commit()).contains(head());
        assertThat(tree(remote)).isEqualTo(delivered);
        assertThat(store.placements())
                .extracting(placement -> placement.commit().orElseThrow())
                .containsExactly(head(), head(), untouched, head());
        assertThat(store.repair(DEFAULTS).commit()).isEmpty();
    }

    @Test
    void deliveringAgainAlsoRepairsAndIsTheCommitToFollow() {
        Work work = work("assets", "mobile", "a.tf", "a");
        dispatcher.deliver(work);
        remote.commit("Edit", "mobile/a.tf", "edited");

        assertThat(commitOf(dispatcher.deliver(work))).isEqualTo(head());
        assertThat(content()).containsEntry("mobile/a.tf", "a");
    }

    @Test
    void leavesWhatHistoryHasLostOrAnotherOwnerHasTaken() {
        dispatcher.deliver(work("assets", "mobile", "a.tf", "a"));
        dispatcher.deliver(work("site", "web", "site.tf", "site"));
        remote.delete("Detach", "mobile", "web/site.tf");
        remote.setBranch("main", remote.commitTo("squashed", "Squash", remote.files()));
        dispatcher.deliver(work("logs", "mobile", "a.tf", "taken", "copy.tf", "a"));

        Repair repair = open(UnaryOperator.identity()).repair(DEFAULTS);

        assertThat(repair.commit()).isEmpty();
        assertThat(repair.remaining()).extracting(Drift::path).hasSize(3).contains("mobile/a.tf", "web/site.tf");
        dispatcher.withdraw(id("assets"));
        assertThat(content()).containsEntry("mobile/a.tf", "taken");
    }
}

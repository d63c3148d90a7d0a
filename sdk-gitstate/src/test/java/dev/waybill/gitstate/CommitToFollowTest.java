package dev.waybill.gitstate;

import static dev.waybill.gitstate.GitCli.git;
import static dev.waybill.gitstate.Samples.DEFAULTS;
import static dev.waybill.gitstate.Samples.commitOf;
import static dev.waybill.gitstate.Samples.id;
import static dev.waybill.gitstate.Samples.team;
import static dev.waybill.gitstate.Samples.work;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.scheduling.Work;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The commit that a placement names, when people have had a hand in the history, and when a call is repeated. */
class CommitToFollowTest extends StoreFixture {
    @TempDir
    Path clone;

    @ParameterizedTest
    @CsvSource({"mobile,1,true", "mobile,2,false", "nested,2,true", "joined,2,true"})
    void aRevertIsTheCommitThatLastChangedTheFiles(String team, String version, boolean filters) {
        git(remote.directory(), "config", "uploadpack.allowFilter", String.valueOf(filters));
        remote.commit("Start", ".waybill/version", version + "\n");
        Work small = work("db", team, "db.tf", "small");
        dispatcher.deliver(small);
        dispatcher.deliver(work("db", team, "db.tf", "large"));
        git(clone, "clone", "--branch=main", remote.httpUrl(), ".");
        git(clone, "revert", "--no-edit", "HEAD");
        git(clone, "push");
        String revert = head();
        dispatcher.deliver(work("site", "web", "site.tf", "x"));
        remote.commit("Unrelated", "README.md", "hello");

        assertThat(commitOf(dispatcher.deliver(small))).isEqualTo(revert);
        store.migrate();
        assertThat(commitOf(another().preview(small))).isEqualTo(revert);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void anEditThatIsUndoneCountsThoughItIsDeepInTheHistory(boolean servesCommitsById) {
        git(remote.directory(), "config", "uploadpack.allowFilter", "true");
        git(remote.directory(), "config", "uploadpack.allowAnySHA1InWant", String.valueOf(servesCommitsById));
        Work work = work("db", "mobile", "db.tf", "small");
        dispatcher.deliver(work);
        remote.commit("Try", "mobile/db.tf", "large");
        String undone = remote.commit("Undo", "mobile/db.tf", "small");
        IntStream.range(0, 40).forEach(i -> remote.commit("Later", "mobile/log.txt", "line " + i));

        assertThat(commitOf(another().deliver(work))).isEqualTo(undone);
    }

    @Test
    void aSquashStaysTheCommitAsTheBranchMovesOn() {
        Work work = work("db", "mobile", "db.tf", "small");
        dispatcher.deliver(work);
        String squash = remote.commitTo("squashed", "Squash", remote.files());
        remote.setBranch("main", squash);
        dispatcher.deliver(work("site", "mobile", "site.tf", "x"));

        assertThat(commitOf(dispatcher.deliver(work))).isEqualTo(squash);
    }

    @ParameterizedTest
    @CsvSource({"mobile,1", "mobile,2", "nested,2", "joined,2"})
    void aRepeatedWithdrawalNamesWhatTheFirstRemoved(String team, String version) {
        remote.commit("Start", ".waybill/version", version + "\n");
        Work work = work("db", team, "db.tf", "small");
        dispatcher.deliver(work);
        List<StoredPlacement> removed = dispatcher.withdraw(work.id()).removed();
        dispatcher.deliver(work("successor", team, "db.tf", "other"));

        Delivery again = dispatcher.withdraw(work.id());

        assertThat(again.removed()).hasSize(1).isEqualTo(removed);
        assertThat(again.commits()).isEmpty();
        assertThat(again.changes()).isEmpty();
        assertThat(dispatcher.previewWithdrawal(work.id(), DEFAULTS).removed()).isEqualTo(removed);
        assertThat(store.delete(team(team).build(), work, ".", DEFAULTS).removed())
                .isEqualTo(removed);
    }

    @Test
    void aWithdrawalIsForgottenOnceTheWorkIsDeliveredAgain() {
        dispatcher.deliver(work("db", "mobile", "db.tf", "one"));
        dispatcher.withdraw(id("db"));
        dispatcher.deliver(work("db", "web", "db.tf", "two"));
        dispatcher.withdraw(id("db"));

        assertThat(dispatcher.withdraw(id("db")).removed())
                .extracting(StoredPlacement::destination)
                .containsExactly("web");
    }
}

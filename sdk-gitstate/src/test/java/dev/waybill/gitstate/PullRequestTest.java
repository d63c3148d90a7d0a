package dev.waybill.gitstate;

import static dev.waybill.gitstate.PullRequest.State.CLOSED;
import static dev.waybill.gitstate.PullRequest.State.MERGED;
import static dev.waybill.gitstate.PullRequest.State.WAITING;
import static dev.waybill.gitstate.Samples.DEFAULTS;
import static dev.waybill.gitstate.Samples.id;
import static dev.waybill.gitstate.Samples.work;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.core.FileSet;
import dev.waybill.core.Secret;
import dev.waybill.scheduling.Scheduler;
import dev.waybill.scheduling.Work;
import dev.waybill.testkit.GitPullRequest;
import dev.waybill.testkit.GitRemote;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PullRequestTest {
    private static final Work ONE = work("assets", "mobile", "assets.tf", "one\n");
    private static final Work TWO = work("assets", "mobile", "assets.tf", "two\n");

    private final GitRemote remote = GitRemote.create();
    private final List<GitStateStore> stores = new ArrayList<>();
    private final String start = remote.commit("Start", "README.md", "state");
    private final Dispatcher dispatcher = another();

    @AfterEach
    void closeAll() {
        stores.forEach(GitStateStore::close);
        remote.close();
    }

    private GitStateStore open(PullRequests settings) {
        stores.add(GitStateStore.builder(remote.giteaUrl())
                .pullRequests(settings)
                .sleeper(pause -> {})
                .build());
        return stores.get(stores.size() - 1);
    }

    private Dispatcher another() {
        return Samples.dispatcher(open(PullRequests.of(Forge.GITEA)));
    }

    static PullRequest expect(PullRequest.State state, int number, Delivery delivery) {
        PullRequest pull = delivery.pullRequest().orElseThrow();
        assertThat(pull.state()).isEqualTo(state);
        assertThat(pull.number()).isEqualTo(number);
        return pull;
    }

    private String branch(int number) {
        return remote.pullRequests().get(number - 1).branch();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aRequestWaitsIsUpdatedAndIsMergedAndSoIsItsWithdrawal(boolean squash) {
        Delivery first = dispatcher.deliver(ONE);
        expect(WAITING, 1, first);
        assertThat(first.placements().get(0).commit()).isEmpty();
        assertThat(first.commits()).isEmpty();
        assertThat(remote.head()).contains(start);

        expect(WAITING, 1, another().deliver(TWO));
        expect(WAITING, 1, dispatcher.deliver(TWO));
        assertThat(remote.pushCount()).isEqualTo(2);

        String merge = squash ? remote.squashPullRequest(1) : remote.mergePullRequest(1);
        Delivery placed = dispatcher.deliver(TWO);
        assertThat(expect(MERGED, 1, placed).commit()).contains(merge);
        assertThat(Samples.commitOf(placed)).isEqualTo(merge);
        assertThat(remote.files().text("mobile/assets.tf")).isEqualTo("two\n");

        Delivery leaving = dispatcher.withdraw(id("assets"));
        expect(WAITING, 2, leaving);
        assertThat(leaving.removed().get(0).commit()).isEmpty();
        String removal = remote.squashPullRequest(2);
        Delivery gone = another().withdraw(id("assets"));
        expect(MERGED, 2, gone);
        assertThat(gone.removed().get(0).commit()).contains(removal);
        expect(WAITING, 3, another().deliver(TWO));
    }

    @Test
    void aClosedOneAnswersOnlyForItsOwnChangeAndALongSeriesIsFoundAfresh() {
        dispatcher.deliver(ONE);
        remote.closePullRequest(1);
        expect(CLOSED, 1, another().deliver(ONE));
        expect(WAITING, 2, dispatcher.deliver(TWO));
        for (int number = 2; number < 7; number++) {
            remote.closePullRequest(number);
            expect(
                    WAITING,
                    number + 1,
                    another()
                            .deliver(
                                    TWO,
                                    DeliveryOptions.builder().proposeAgain(true).build()));
        }
        assertThat(remote.pullRequests()).filteredOn(GitPullRequest::isOpen).hasSize(1);
    }

    @Test
    void oneThatIsNoLongerAskedForIsClosedAndDoesNotCountAsDeclined() {
        dispatcher.deliver(ONE);
        assertThat(dispatcher.withdraw(id("assets")).pullRequest()).isEmpty();
        assertThat(remote.pullRequests().get(0).isOpen()).isFalse();
        expect(WAITING, 2, dispatcher.deliver(ONE));
    }

    @Test
    void aRefusedDeliveryLeavesTheOpenOneAlone() {
        dispatcher.deliver(ONE);
        assertThatThrownBy(() -> dispatcher.deliver(work("assets", "nobody", "assets.tf", "x")))
                .isInstanceOf(DeliveryRefusedException.class);
        assertThat(remote.pullRequests().get(0).isOpen()).isTrue();
    }

    @Test
    void aBranchCatchesUpOnlyOnAConflict() {
        Work joined = work("b", "joined", "b.yaml", "kind: B\n");
        dispatcher.deliver(ONE);
        dispatcher.deliver(work("a", "joined", "a.yaml", "kind: A\n"));
        dispatcher.deliver(joined);
        remote.mergePullRequest(2);
        assertThatThrownBy(() -> remote.mergePullRequest(3)).hasMessageContaining("conflicts");

        expect(WAITING, 1, another().deliver(ONE));
        assertThat(remote.pushCount()).isEqualTo(3);
        expect(WAITING, 3, another().deliver(joined));
        remote.mergePullRequest(3);
        remote.mergePullRequest(1);
        assertThat(dispatcher.placements()).hasSize(3);
        assertThat(stores.get(0).drift()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aPersonsCommitIsNeitherOverwrittenNorMergedByUs(boolean amended) {
        dispatcher.deliver(ONE);
        String message = remote.commits(branch(1)).get(0).message();
        FileSet files = remote.files(branch(1)).filter(path -> !path.equals("README.md"));
        if (amended) {
            remote.setBranch(branch(1), start);
        }
        FileSet.Builder edited = FileSet.builder().add("NOTES.md", "mine");
        files.paths().forEach(path -> edited.add(path, files.bytes(path)));
        String theirs = remote.commitTo(branch(1), message, edited.build());

        expect(
                WAITING,
                1,
                Samples.dispatcher(open(PullRequests.builder(Forge.GITEA)
                                .merge(MergeMethod.MERGE)
                                .build()))
                        .deliver(ONE));
        assertThatThrownBy(() -> dispatcher.deliver(TWO))
                .isInstanceOf(DeliveryRefusedException.class)
                .hasMessageContaining("someone else's commit");
        remote.closePullRequest(1);
        expect(WAITING, 2, dispatcher.deliver(TWO));
        assertThat(remote.head(branch(1))).contains(theirs);
    }

    @Test
    void aFileThatTwoWaitingRequestsWroteAlikeOutlivesTheFirstToLeave() {
        dispatcher.deliver(ONE);
        dispatcher.deliver(work("twin", "mobile", "assets.tf", "one\n"));
        remote.mergePullRequest(1);
        remote.mergePullRequest(2);
        dispatcher.withdraw(id("twin"));
        remote.mergePullRequest(3);
        assertThat(remote.files().paths()).contains("mobile/assets.tf");
    }

    @Test
    void aSharedFileGoesWithTheLastOfSeveralWaitingWithdrawals() {
        List<String> twins = List.of("a", "b", "c");
        twins.forEach(twin -> dispatcher.deliver(work(twin, "mobile", "shared.tf", "alike\n")));
        IntStream.rangeClosed(1, 3).forEach(remote::mergePullRequest);
        dispatcher.withdraw(id("a"));
        dispatcher.withdraw(id("b"));
        Work without = work("c", "mobile", "own.tf", "own\n");
        dispatcher.deliver(without);

        remote.mergePullRequest(4);
        assertThatThrownBy(() -> remote.mergePullRequest(5)).hasMessageContaining("conflicts");
        expect(WAITING, 5, another().withdraw(id("b")));
        remote.squashPullRequest(5);
        assertThatThrownBy(() -> remote.mergePullRequest(6)).hasMessageContaining("conflicts");
        assertThat(remote.files().paths()).contains("mobile/shared.tf");
        expect(WAITING, 6, dispatcher.deliver(without));
        remote.mergePullRequest(6);

        assertThat(remote.files().paths())
                .noneMatch(path -> remote.files().text(path).contains("heirs "));
        assertThat(Samples.content(remote)).containsOnlyKeys("README.md", "mobile/own.tf");
    }

    @Test
    void fiftyUnrelatedOnesMergeInAnyOrder() {
        IntStream.range(0, 50)
                .forEach(i -> dispatcher.deliver(work("r" + i, i % 2 == 0 ? "mobile" : "nested", i + ".tf", "x" + i)));
        List<GitPullRequest> open = new ArrayList<>(remote.pullRequests());
        Collections.shuffle(open, new Random(1));
        List<String> merges = open.stream()
                .map(pull -> pull.number() % 3 == 0
                        ? remote.squashPullRequest(pull.number())
                        : remote.mergePullRequest(pull.number()))
                .toList();

        assertThat(dispatcher.placements())
                .extracting(placement -> placement.commit().orElseThrow())
                .hasSize(50)
                .containsExactlyInAnyOrderElementsOf(merges);
        assertThat(stores.get(0).drift()).isEmpty();
    }

    @Test
    void racingCallersOpenOne() {
        List<Dispatcher> callers = List.of(dispatcher, another(), another());
        callers.stream()
                .map(caller -> caller.deliverAsync(ONE, DEFAULTS))
                .toList()
                .forEach(result -> expect(WAITING, 1, result.join()));
        assertThat(remote.pullRequests()).hasSize(1);
    }

    @Test
    void aRefusalIsALostRaceIfItsBranchMovedHoweverItIsWorded() {
        dispatcher.deliver(ONE);
        String first = remote.head(branch(1)).orElseThrow();
        dispatcher.deliver(TWO);
        // Credentials are asked for before each transfer, so this rival moves between the refusal and the next fetch.
        GitAccess racing = GitAccess.builder()
                .credentials(() -> {
                    if (remote.pushCount() == 3) {
                        remote.setBranch(branch(1), first);
                    }
                    return GitCredentials.token(Secret.of("any"));
                })
                .build();
        remote.faults().rejectNextPush("TF401028: The reference has already been updated by another client");

        try (GitStateStore store = GitStateStore.builder(remote.giteaUrl())
                .access(racing)
                .pullRequests(PullRequests.of(Forge.GITEA))
                .build()) {
            expect(WAITING, 1, Samples.dispatcher(store).deliver(ONE));
        }
        assertThat(remote.files(branch(1)).text("mobile/assets.tf")).isEqualTo("one\n");
    }

    @Test
    void aRefusalThatOnlySoundsLikeARaceIsNotRetriedForEver() {
        remote.setBranch("waybill", start);

        assertThatThrownBy(() -> dispatcher.deliver(ONE))
                .isInstanceOfSatisfying(
                        GitException.class, e -> assertThat(e.reason()).isEqualTo(GitException.Reason.PUSH_REJECTED));
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 3})
    void aBranchCatchesUpWhenGitWouldTakeItsDirectoryForRenamed(int mergedFirst) {
        Work logs = work("logs", "mobile", "logs.tf", "logs\n");
        Work moved = work("assets", "web", "assets.tf", "one\n");
        dispatcher.deliver(ONE);
        remote.mergePullRequest(1);
        dispatcher.deliver(logs);
        dispatcher.deliver(moved, Samples.MOVE);
        remote.squashPullRequest(mergedFirst);
        int waiting = mergedFirst == 2 ? 3 : 2;
        String[] trialMerge = {"merge-tree", "--write-tree", "main", branch(waiting)};
        assertThat(GitCli.attempt(remote.directory(), trialMerge).output()).contains("CONFLICT (file location)");

        Work work = waiting == 2 ? logs : moved;
        expect(WAITING, waiting, (waiting == 2 ? another() : dispatcher).deliver(work, Samples.MOVE));
        dispatcher.deliver(work, Samples.MOVE);

        GitCli.git(remote.directory(), trialMerge);
        assertThat(remote.pushCount()).isEqualTo(4);
    }

    @Test
    void aDeliveryThatOvertakesTheMigrationIsNotOverlooked() {
        remote.commit("Old", ".waybill/version", "1\n");
        stores.get(0).migrate();
        try (GitStateStore pushing = GitStateStore.builder(remote.url()).build()) {
            Samples.dispatcher(pushing).deliver(work("assets", "joined", "a.yaml", "kind: A\n"));
        }
        remote.squashPullRequest(1);

        assertThatThrownBy(() -> dispatcher.withdraw(id("assets"))).hasMessageContaining("migrate() again");
        stores.get(0).migrate();
        remote.squashPullRequest(2);
        assertThat(dispatcher.withdraw(id("assets")).removed()).hasSize(1);
    }

    @Test
    void aRequestsTextStaysInsideItsFenceAndWithinTheLimit() {
        String text = "@all\r/merge\n````\n[x](y) fixes #7, GL-8\n" + "`".repeat(100_000);
        dispatcher.deliver(
                ONE, DeliveryOptions.builder().describe("Request", text).build());

        String description = remote.pullRequests().get(0).description();
        assertThat(description)
                .hasSizeLessThan(65_536)
                .contains("### Destination", "mobile", "more characters are left out")
                .doesNotContain("#7", "GL-8", "\r");
        List<String> lines = description
                .substring(description.indexOf("### Request"))
                .lines()
                .toList();
        assertThat(lines.subList(3, 6)).containsExactly("  @all", "  /merge", "  ````");
        assertThat(lines.get(8) + "text").isEqualTo(lines.get(2));
        assertThat(lines.get(8).length()).isGreaterThan(lines.get(7).length());
    }

    @Test
    void aRecordOfVersionOneIsRefusedUntilItsMigrationIsMerged() {
        remote.commit("Old", ".waybill/version", "1\n");
        assertThatThrownBy(() -> dispatcher.deliver(ONE)).hasMessageContaining("migrate()");
        assertThat(stores.get(0).migrate().pullRequest().orElseThrow().state()).isEqualTo(WAITING);
        String merge = remote.squashPullRequest(1);
        assertThat(stores.get(0).migrate().pullRequest().orElseThrow().commit()).contains(merge);
        expect(WAITING, 2, dispatcher.deliver(ONE));
    }

    @Test
    void whatAPullRequestCannotCarrySafelyIsRefused() {
        GitStateStore store = stores.get(0);
        assertThatThrownBy(() -> store.write(
                        Samples.team("mobile").build(), ONE, ONE.groups().get(0), DEFAULTS))
                .hasMessageContaining("Use a Dispatcher");
        try (GitStateStore pushing =
                GitStateStore.builder(remote.url()).branch("other").build()) {
            Dispatcher.Builder two = Dispatcher.builder()
                    .scheduler(Scheduler.of(Samples.destinations()))
                    .store(store)
                    .store("other", pushing);
            assertThatThrownBy(two::build).hasMessageContaining("only one");
        }
    }

    @Test
    void aPreviewIsAUnifiedDiffAndOpensNothing() {
        Dispatcher merging = Samples.dispatcher(
                open(PullRequests.builder(Forge.GITEA).merge(MergeMethod.SQUASH).build()));
        assertThat(merging.preview(ONE).diff())
                .contains("new file mode 100644\n--- /dev/null\n+++ b/mobile/assets.tf\n@@ -0,0 +1 @@\n+one\n");
        assertThat(remote.pullRequests()).isEmpty();
        Delivery made = merging.deliver(ONE);
        assertThat(made.commits()).containsExactly(remote.head().orElseThrow());
        assertThatThrownBy(made::diff).hasMessageContaining("preview");

        assertThat(merging.preview(TWO).diff()).isEqualTo("""
                diff --git a/mobile/assets.tf b/mobile/assets.tf
                --- a/mobile/assets.tf
                +++ b/mobile/assets.tf
                @@ -1 +1 @@
                -one
                +two
                """);
        assertThat(merging.preview(work("big", "web", "a.bin", "\0", "big.txt", "line\n".repeat(200_000)))
                        .diff())
                .contains("Binary files /dev/null and b/web/a.bin differ")
                .endsWith("Left out for their size: 1 of 3 files\n");
    }
}

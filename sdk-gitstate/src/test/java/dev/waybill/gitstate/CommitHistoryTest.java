package dev.waybill.gitstate;

import static dev.waybill.gitstate.GitCli.git;
import static dev.waybill.gitstate.Samples.DEFAULTS;
import static dev.waybill.gitstate.Samples.commitOf;
import static dev.waybill.gitstate.Samples.files;
import static dev.waybill.gitstate.Samples.team;
import static dev.waybill.gitstate.Samples.work;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.core.FileSet;
import dev.waybill.core.InvalidInputException;
import dev.waybill.scheduling.Work;
import dev.waybill.testkit.GitCommit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CommitHistoryTest extends StoreFixture {
    private final Work assets = work("assets", "mobile", "assets.tf", "one");

    @Test
    void messageTrailersAndAuthorAreChosenForEachDelivery() {
        Dispatcher styled = Samples.dispatcher(open(builder -> builder.author("Platform", "platform@example.com")
                .commitMessage("chore({destinations}): {action} {namespace}/{resource}")));

        styled.deliver(assets);
        styled.withdraw(
                assets.id(),
                DeliveryOptions.builder()
                        .commitMessage("Retire {promise} {pipeline} for $1")
                        .trailer("Reason", "two\nlines {name}")
                        .trailer("Ticket", "OPS-1")
                        .author("Mobile team", "mobile@example.com")
                        .build());

        assertThat(remote.commits())
                .extracting(GitCommit::message)
                .containsExactly(
                        "Retire s3 configure for $1\n\nReason: two\\nlines {name}\nTicket: OPS-1\n",
                        "chore(mobile): Update default/assets\n");
        assertThat(remote.commits())
                .extracting(GitCommit::authorEmail)
                .containsExactly("mobile@example.com", "platform@example.com");
    }

    @Test
    void theStoresTemplateAlsoCoversCanariesAndRepairs() {
        GitStateStore styled = open(builder -> builder.commitMessage("ci: {name}"));
        Samples.dispatcher(styled).deliver(assets);
        styled.writeCanaries(team("web").build());
        Samples.dispatcher(styled).prepare();
        remote.commit("ci: edit", "mobile/assets.tf", "edited");
        styled.repair(DEFAULTS);

        assertThat(remote.commits())
                .hasSize(5)
                .allMatch(commit -> commit.message().startsWith("ci: "));
    }

    @Test
    void textThatWouldBreakACommitIsRefusedAtOnce() {
        DeliveryOptions.Builder options = DeliveryOptions.builder();
        GitStateStore.Builder builder = GitStateStore.builder(remote.url());
        List<Runnable> mistakes = List.of(
                () -> options.commitMessage("Update {nmae}"),
                () -> options.commitMessage(" "),
                () -> options.trailer("Two words", "x"),
                () -> options.author("A\ncommitter B", ""),
                () -> builder.author("A", "a> 0 +0000"),
                () -> builder.branch("a..b"),
                () -> builder.path("../outside"),
                () -> builder.path("a/.git"),
                () -> builder.path(".waybill"),
                () -> builder.timeout(Duration.ZERO),
                () -> builder.queueCapacity(0),
                () -> store.contains("main", "abc123"));

        assertThat(mistakes)
                .allSatisfy(mistake -> assertThatThrownBy(mistake::run).isInstanceOf(InvalidInputException.class));
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void findsCommitsDeepInTheHistoryWhetherOrNotTheServerFilters(boolean filters) {
        git(remote.directory(), "config", "uploadpack.allowFilter", String.valueOf(filters));
        String delivered = commitOf(dispatcher.deliver(assets));
        List<String> later = IntStream.range(0, 70)
                .mapToObj(i -> remote.commit("Later", "log.txt", "line " + i))
                .toList();
        GitStateStore fresh = open(UnaryOperator.identity());

        assertThat(fresh.contains(later.get(5), delivered)).isTrue();
        assertThat(fresh.contains(delivered, later.get(5))).isFalse();
        assertThat(fresh.contains(delivered, delivered)).isTrue();
        assertThat(fresh.head()).contains(later.get(69));
        assertThat(commitOf(another().deliver(assets))).isEqualTo(delivered);
    }

    @Test
    void aCommitOfAnotherBranchIsNotContainedAndContainsNothingKnown() {
        String delivered = commitOf(dispatcher.deliver(assets));
        String elsewhere = remote.commitTo("other", "Elsewhere", files("a", "a"));

        assertThat(store.contains(delivered, elsewhere)).isFalse();
        assertThatThrownBy(() -> store.contains(elsewhere, delivered))
                .isInstanceOfSatisfying(
                        GitException.class,
                        e -> assertThat(e.reason()).isEqualTo(GitException.Reason.REVISION_NOT_FOUND));
    }

    @Test
    void aSquashedTipIsAnsweredForByTheCommitThatHasItsFiles() {
        remote.commit("Start", "README.md", "hello");
        String start = remote.head().orElseThrow();
        String delivered = commitOf(dispatcher.deliver(assets));
        String tip = remote.commit("Later", "log.txt", "line");
        assertThat(store.contains(tip, delivered)).isTrue();
        FileSet files = remote.files();
        remote.setBranch("main", start);
        String squashed = remote.commit("Squashed", files);
        String next = remote.commit("Next", "log.txt", "another");

        assertThat(store.contains(tip, squashed)).isTrue();
        assertThat(store.contains(tip, next)).isFalse();
        assertThatThrownBy(() -> store.contains(delivered, squashed)).isInstanceOf(GitException.class);
    }

    @Test
    void followsAMergeThatPutsTheDeliveryOnTheSecondParent(@TempDir Path clone) throws IOException {
        remote.commit("Start", "README.md", "hello");
        git(clone, "clone", "--branch=main", remote.httpUrl(), ".");
        Files.writeString(clone.resolve("README.md"), "edited");
        git(clone, "commit", "-am", "Edit");
        String edit = git(clone, "rev-parse", "HEAD");
        String delivered = commitOf(dispatcher.deliver(assets));
        git(clone, "pull", "--no-rebase", "--no-edit");
        git(clone, "push");

        assertThat(commitOf(dispatcher.deliver(assets))).isEqualTo(delivered);
        assertThat(commitOf(another().deliver(assets))).isEqualTo(delivered);
        assertThat(store.contains(head(), delivered)).isTrue();
        assertThat(store.contains(edit, delivered)).isFalse();
    }

    @Test
    void deliversAgainWhatARewindDropped() {
        String start = remote.commit("Start", "README.md", "hello");
        dispatcher.deliver(assets);
        remote.setBranch("main", start);

        assertThat(dispatcher.deliver(assets).commits()).containsExactly(head());
        assertThat(content()).containsOnlyKeys("README.md", "mobile/assets.tf");
    }

    @Test
    void afterASquashTheCommitToFollowIsOneThatIsOnTheBranch() {
        String dropped = commitOf(dispatcher.deliver(assets));
        remote.setBranch("main", remote.commitTo("squashed", "Squash", remote.files()));

        Delivery again = dispatcher.deliver(assets);

        assertThat(again.commits()).isEmpty();
        assertThat(commitOf(again)).isEqualTo(head());
        assertThat(store.contains(head(), dropped)).isFalse();
    }

    @Test
    void aMissingBranchIsCreatedOnlyWhenAsked() {
        remote.commit("Start", "README.md", "hello");

        assertThatThrownBy(() -> Samples.dispatcher(open(builder -> builder.branch("mian")))
                        .deliver(assets))
                .isInstanceOf(GitException.class)
                .hasMessageContainingAll("mian", "'main'", "createBranch");
        Samples.dispatcher(open(builder -> builder.branch("state/live").createBranch(true)))
                .deliver(assets);

        assertThat(remote.head("mian")).isEmpty();
        assertThat(remote.files("state/live").contains("mobile/assets.tf")).isTrue();
    }
}

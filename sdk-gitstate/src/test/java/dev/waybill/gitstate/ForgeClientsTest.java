package dev.waybill.gitstate;

import static dev.waybill.gitstate.PullRequest.State.CLOSED;
import static dev.waybill.gitstate.PullRequest.State.MERGED;
import static dev.waybill.gitstate.PullRequest.State.WAITING;
import static dev.waybill.gitstate.PullRequestTest.expect;
import static dev.waybill.gitstate.Samples.id;
import static dev.waybill.gitstate.Samples.work;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.core.Secret;
import dev.waybill.gitstate.internal.pulls.ForgeAddress;
import dev.waybill.gitstate.internal.transport.GitUrl;
import dev.waybill.scheduling.Work;
import dev.waybill.testkit.GitPullRequest;
import dev.waybill.testkit.GitRemote;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The GitHub and GitLab clients against stubs. */
class ForgeClientsTest {
    private static final Work ONE = work("assets", "mobile", "assets.tf", "one");
    private static final Work TWO = work("assets", "mobile", "assets.tf", "two");

    @RegisterExtension
    final GitRemote remote = GitRemote.create();

    private final List<Duration> pauses = new CopyOnWriteArrayList<>();

    private GitStateStore open(String token, ForgeStub stub, PullRequests.Builder settings) {
        remote.commit("Start", "README.md", token);
        return GitStateStore.builder(remote.giteaUrl())
                .access(GitAccess.builder()
                        .credentials(GitCredentials.token(Secret.of(token)))
                        .build())
                .pullRequests(settings.apiAddress(stub.address()).build())
                .sleeper(pauses::add)
                .build();
    }

    @ParameterizedTest
    @CsvSource({"github, behind", "gitlab, need_rebase"})
    void aWholeLifeWithALostReplyAndARateLimit(String name, String outdated) throws IOException {
        Forge forge = Forge.parse(name);
        try (ForgeStub stub = new ForgeStub(forge, remote);
                GitStateStore store = open("s3cret", stub, PullRequests.builder(forge))) {
            Dispatcher dispatcher = Samples.dispatcher(store);
            stub.losesNextCreation = true;
            stub.limitsNextCall = true;
            assertThat(expect(WAITING, 1, dispatcher.deliver(ONE)).commit()).isEmpty();
            assertThat(stub.calls).containsOnlyOnce("POST ");
            assertThat(pauses).anyMatch(pause -> pause.toSeconds() > 20);

            stub.calls.clear();
            remote.commit("Other", "other.txt", "text");
            dispatcher.deliver(ONE);
            assertThat(stub.calls).containsExactly("GET ", "GET /1");
            assertThat(stub.answeredNotModified).isTrue();
            assertThat(remote.pushCount()).isOne();
            stub.mergeStatus = outdated;
            dispatcher.deliver(ONE);
            dispatcher.deliver(ONE);
            assertThat(remote.pushCount()).isEqualTo(2);

            stub.titles.compute(1, (number, title) -> "Draft: " + title);
            dispatcher.deliver(
                    TWO,
                    DeliveryOptions.builder().describe("Request", "size: two").build());
            assertThat(stub.descriptions.get(1)).contains("size: two");
            assertThat(stub.titles.get(1)).isEqualTo("Draft: Deliver " + id("assets"));
            String merge = remote.squashPullRequest(1);
            assertThat(expect(MERGED, 1, dispatcher.deliver(TWO)).commit()).contains(merge);

            expect(WAITING, 2, dispatcher.withdraw(id("assets")));
            remote.closePullRequest(2);
            assertThat(expect(CLOSED, 2, dispatcher.withdraw(id("assets"))).commit())
                    .isEmpty();
            expect(WAITING, 3, dispatcher.deliver(ONE));
            dispatcher.deliver(TWO);
            assertThat(remote.pullRequests()).noneMatch(GitPullRequest::isOpen);
        }
    }

    @ParameterizedTest
    @CsvSource({"github, blocked, clean", "gitlab, not_approved, mergeable"})
    void itMergesOnceTheServerAllows(String name, String blocked, String allowed) throws IOException {
        Forge forge = Forge.parse(name);
        try (ForgeStub stub = new ForgeStub(forge, remote);
                GitStateStore store =
                        open("s3cret", stub, PullRequests.builder(forge).merge(MergeMethod.SQUASH))) {
            stub.mergeStatus = blocked;
            expect(WAITING, 1, Samples.dispatcher(store).deliver(ONE));
            stub.mergeStatus = allowed;
            assertThat(expect(MERGED, 1, Samples.dispatcher(store).deliver(ONE)).commit())
                    .isEqualTo(remote.head());
        }
    }

    @Test
    void ofTwoThatAServerOpensAtOnceTheLaterGivesWay() throws IOException {
        try (ForgeStub stub = new ForgeStub(Forge.GITLAB, remote);
                GitStateStore store = open("s3cret", stub, PullRequests.builder(Forge.GITLAB))) {
            stub.doublesNextCreation = true;
            expect(WAITING, 1, Samples.dispatcher(store).deliver(ONE));
            assertThat(remote.pullRequests()).map(GitPullRequest::isOpen).containsExactly(true, false);

            remote.closePullRequest(1);
            expect(CLOSED, 1, Samples.dispatcher(store).deliver(ONE));
        }
    }

    @Test
    void aWithdrawalThatAMergeOvertakesIsNotReportedAsDone() throws IOException {
        try (ForgeStub stub = new ForgeStub(Forge.GITLAB, remote);
                GitStateStore store = open("s3cret", stub, PullRequests.builder(Forge.GITLAB))) {
            Samples.dispatcher(store).deliver(ONE);
            stub.mergesInPlaceOfClosing = true;

            Delivery leaving = Samples.dispatcher(store).withdraw(id("assets"));

            expect(WAITING, 2, leaving);
            assertThat(leaving.removed()).hasSize(1);
        }
    }

    @Test
    void aRefusedTokenIsNotShown() throws IOException {
        try (ForgeStub stub = new ForgeStub(Forge.GITHUB, remote);
                GitStateStore store = open("wrong-token", stub, PullRequests.builder(Forge.GITHUB))) {
            assertThatThrownBy(() -> Samples.dispatcher(store).deliver(ONE))
                    .isInstanceOfSatisfying(
                            GitException.class,
                            e -> assertThat(e.reason()).isEqualTo(GitException.Reason.AUTHENTICATION))
                    .hasMessageNotContaining("wrong-token");
            assertThat(remote.pushCount()).isZero();
        }
    }

    /** Only text is derived here. Nothing is contacted. */
    @ParameterizedTest
    @CsvSource({
        "github, git@github.com:acme/state.git, , https://api.github.com, acme/state",
        "github, https://git.example/acme/state/, , https://git.example/api/v3, acme/state",
        "gitlab, ssh://git@git.example:2222/a/b/state.git, , https://git.example/api/v4, a/b/state",
        "gitlab, https://git.example/lab/a/state.git, https://git.example/lab/api/v4/, https://git.example/lab/api/v4, a/state",
        "gitea, http://me:pw@git.example:3000/tea/acme/state.git, , http://git.example:3000/tea/api/v1, acme/state"
    })
    void theApisAddressFollowsFromTheUrl(String forge, String url, URI given, String api, String repository) {
        assertThat(ForgeAddress.of(Forge.parse(forge), GitUrl.parse(url), given))
                .isEqualTo(new ForgeAddress(api, repository));
    }
}

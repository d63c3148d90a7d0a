package dev.waybill.flow;

import static dev.waybill.flow.World.expect;
import static dev.waybill.flow.World.request;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.gitstate.Dispatcher;
import dev.waybill.gitstate.Forge;
import dev.waybill.gitstate.GitStateStore;
import dev.waybill.gitstate.PullRequests;
import dev.waybill.scheduling.Destination;
import dev.waybill.scheduling.FilepathMode;
import dev.waybill.scheduling.Scheduler;
import dev.waybill.testing.Gitea;
import dev.waybill.testing.Needs;
import dev.waybill.testkit.FakeTfe;
import dev.waybill.tfe.TfeClient;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class PullRequestFlowTest {
    private static GitStateStore open(String url) {
        return GitStateStore.builder(url)
                .pullRequests(PullRequests.of(Forge.GITEA))
                .build();
    }

    private static Flow.Builder flow(GitStateStore store, FilepathMode mode, Runner runner) {
        Destination mobile = Destination.builder("mobile")
                .label("workspace", "mobile")
                .filepathMode(mode)
                .build();
        return Flow.builder("database")
                .pipeline("configure", World.database().build())
                .dispatcher(Dispatcher.builder()
                        .scheduler(Scheduler.of(List.of(mobile)))
                        .store(store)
                        .build())
                .runner(runner)
                .pollInterval(Duration.ofMillis(200));
    }

    @Test
    void aClosedPullRequestRefusesTheRequestAndAskingAgainOpensAnother() {
        try (World world = World.scripted(World::echo);
                GitStateStore store = open(world.remote.giteaUrl())) {
            Flow flow = flow(store, FilepathMode.NONE, Runner.workspaces(world.tfe, "acme"))
                    .build();
            Intent apply = Intent.apply(request("orders", "small"));
            RequestStatus waiting = expect(RequestPhase.AWAITING_APPROVAL, flow.run(apply));
            expect(RequestPhase.AWAITING_APPROVAL, flow.step(apply.resuming(waiting)));
            expect(RequestPhase.AWAITING_APPROVAL, flow.run(apply.resuming(waiting)));
            world.remote.closePullRequest(1);
            RequestStatus refused = expect(RequestPhase.REFUSED, flow.run(apply.resuming(waiting)));

            waiting = expect(RequestPhase.AWAITING_APPROVAL, flow.run(apply.resuming(refused)));
            String merge = world.remote.mergePullRequest(2);
            assertThat(expect(RequestPhase.READY, flow.run(apply.resuming(waiting)))
                            .commits())
                    .containsExactly(merge);

            Intent delete = Intent.delete(request("orders", "small"));
            waiting = expect(RequestPhase.AWAITING_APPROVAL, flow.run(delete));
            world.remote.squashPullRequest(3);
            expect(RequestPhase.DELETED, flow.run(delete.resuming(waiting)));
            assertThat(world.rootFiles()).noneMatch(path -> path.contains("orders"));
        }
    }

    @Test
    void aRootOfTheRequestsOwnIsNotDestroyedAheadOfReview() {
        try (World world = World.scripted(World::echo);
                GitStateStore store = open(world.remote.giteaUrl())) {
            Runner runner = Runner.workspacePerRequest(world.tfe, "acme");
            expect(
                    RequestPhase.READY,
                    flow(world.store, FilepathMode.NESTED_BY_METADATA, runner)
                            .check(false)
                            .build()
                            .apply(request("orders", "small")));
            RequestStatus status = flow(store, FilepathMode.NESTED_BY_METADATA, runner)
                    .check(false)
                    .build()
                    .delete(request("orders", "small"));
            assertThat(expect(RequestPhase.REFUSED, status).message()).contains("Give the flow an approval");
        }
    }

    @Nested
    class OnGitea {
        @RegisterExtension
        final Gitea gitea = new Gitea();

        @Test
        void aRequestGoesFromItsPlanThroughAMergeToItsOutputs() {
            gitea.commit("modules/database/main.tf", World.MODULE);
            gitea.protectMain();
            try (FakeTfe fake = FakeTfe.builder()
                            .terraform(Needs.program("terraform"))
                            .environment(Map.of("CHECKPOINT_DISABLE", "1"))
                            .watchInterval(Duration.ofMillis(500))
                            .start();
                    TfeClient tfe = TfeClient.builder()
                            .address(fake.address())
                            .token(fake.token())
                            .build();
                    GitStateStore store = open(gitea.urlWithCredentials().toString())) {
                String token = fake.connectRepository("acme/state", gitea.urlWithCredentials());
                fake.createWorkspace(
                        "mobile",
                        Map.of(
                                "auto-apply",
                                true,
                                "queue-all-runs",
                                true,
                                "working-directory",
                                "mobile",
                                "vcs-repo",
                                Map.of("identifier", "acme/state", "oauth-token-id", token)));
                fake.pollRepositories();
                Flow.Builder flow = flow(store, FilepathMode.NONE, Runner.workspaces(tfe, "acme"));
                Intent apply = Intent.apply(request("orders", "small"));

                RequestStatus waiting =
                        expect(RequestPhase.AWAITING_APPROVAL, flow.build().run(apply));
                assertThat(waiting.url())
                        .contains(
                                URI.create(gitea.pullRequest(1).get("html_url").asString()));
                assertThat(gitea.pullRequest(1).get("body").asString())
                        .contains("size: small", World.address("orders"), "### Destination");

                gitea.merge(1, "squash");
                RequestStatus ready = expect(RequestPhase.READY, flow.build().run(apply.resuming(waiting)));
                assertThat(ready.outputs().get("host").text()).isEqualTo("db-small");
                assertThat(ready.commits()).containsExactly(gitea.head());
            }
        }
    }
}

package dev.waybill.gitstate;

import static dev.waybill.gitstate.PullRequestTest.expect;
import static dev.waybill.gitstate.Samples.id;
import static dev.waybill.gitstate.Samples.work;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.core.Json;
import dev.waybill.core.Secret;
import dev.waybill.core.Value;
import dev.waybill.scheduling.Work;
import dev.waybill.testkit.GitRemote;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.eclipse.jgit.api.Git;
import org.junit.jupiter.api.Test;

/** Opens what an earlier release left on a server. The samples stand for users' data, and are never edited. */
class FrozenSamplesTest {
    private static final Path SAMPLES =
            Path.of("../sdk-examples/src/test/formats").toAbsolutePath().normalize();

    /** The bundle has the base and the pull request's branch, and the document is what opened it. */
    @Test
    void aPullRequestOfVersionOneIsStillOurs() throws Exception {
        Work one = work("assets", "mobile", "assets.tf", "one\n");
        Work two = work("assets", "mobile", "assets.tf", "two\n");
        try (GitRemote remote = GitRemote.create();
                GitStateStore store = GitStateStore.builder(remote.giteaUrl())
                        .path("state")
                        .pullRequests(PullRequests.of(Forge.GITEA))
                        .build()) {
            restorePullRequest(remote);
            Dispatcher dispatcher = Samples.dispatcher(store);

            expect(PullRequest.State.WAITING, 1, dispatcher.deliver(one));
            assertThat(remote.pushCount()).as("its branch is found by name").isZero();

            expect(PullRequest.State.WAITING, 1, dispatcher.deliver(two));
            assertThat(remote.pushCount()).as("its seal lets it be replaced").isOne();
        }
    }

    @Test
    void aClosedPullRequestOfVersionOneStillAnswersForItsChange() throws Exception {
        try (GitRemote remote = GitRemote.create();
                GitStateStore store = GitStateStore.builder(remote.giteaUrl())
                        .path("state")
                        .pullRequests(PullRequests.of(Forge.GITEA))
                        .build()) {
            restorePullRequest(remote);
            remote.closePullRequest(1);

            expect(
                    PullRequest.State.CLOSED,
                    1,
                    Samples.dispatcher(store).deliver(work("assets", "mobile", "assets.tf", "one\n")));
        }
    }

    /** The writer died after its journal and one edit, while it changed one file, added one and removed one. */
    @Test
    void aBucketWithAJournalOfVersionOneIsCompleted() throws IOException {
        Value objects = Json.parse(Files.readString(SAMPLES.resolve("bucket-1.json")));
        try (TestBucket bucket = new TestBucket()) {
            objects.asStringMap()
                    .forEach((key, text) ->
                            bucket.put(key, text.replace("\"path\":\"state/", "\"path\":\"" + bucket.path + "/")));
            BucketStateStore store = bucket.open();
            Dispatcher dispatcher = Samples.dispatcher(store);

            assertThatThrownBy(() -> dispatcher.deliver(work("other", "mobile", "kept.tf", "mine")))
                    .isInstanceOf(DeliveryRefusedException.class)
                    .hasMessageContaining(id("kept").toString());
            dispatcher.withdraw(id("kept"));

            assertThat(bucket.content()).isEqualTo(Map.of("mobile/a.tf", "new", "mobile/b.tf", "new"));
            assertThat(store.placements()).extracting(StoredPlacement::work).containsExactly(id("assets"));
            assertThat(store.drift()).isEmpty();
        }
    }

    /** A flow with several stores finds a checkpoint's by this text. Nothing is contacted. */
    @Test
    void aStoreHasTheNameThatCheckpointsHold() {
        GitStateStore.Builder git = GitStateStore.builder("https://user:token@git.invalid/state.git");
        BucketStateStore.Builder bucket =
                BucketStateStore.builder("state").region("eu-west-1").credentials("key", Secret.of("secret"));

        assertNamed(git.build(), "branch main of https://git.invalid/state.git");
        assertNamed(git.branch("live").path("a/b").build(), "a/b on branch live of https://git.invalid/state.git");
        assertNamed(
                GitStateStore.builder("git@git.invalid:team/state.git").build(),
                "branch main of git@git.invalid:team/state.git");
        assertNamed(bucket.build(), "bucket state");
        assertNamed(
                bucket.path("a/b").endpoint(URI.create("https://s3.invalid")).build(),
                "a/b on bucket state at https://s3.invalid");
    }

    private static void assertNamed(StateStore store, String name) {
        try (store) {
            assertThat(store).hasToString(name);
        }
    }

    private static void restorePullRequest(GitRemote remote) throws Exception {
        try (Git git = Git.open(remote.directory().toFile())) {
            git.fetch()
                    .setRemote(SAMPLES.resolve("pull-request-1/branches.bundle").toString())
                    .setRefSpecs("refs/heads/*:refs/heads/*")
                    .call();
        }
        URI repository = URI.create(remote.giteaUrl());
        HttpRequest open = HttpRequest.newBuilder(repository.resolve(
                        "/api/v1/repos" + repository.getPath().replace(".git", "/pulls")))
                .POST(HttpRequest.BodyPublishers.ofFile(SAMPLES.resolve("pull-request-1/pull.json")))
                .version(HttpClient.Version.HTTP_1_1)
                .build();
        assertThat(HttpClient.newHttpClient()
                        .send(open, HttpResponse.BodyHandlers.discarding())
                        .statusCode())
                .isEqualTo(201);
    }
}

package dev.waybill.gitstate;

import static dev.waybill.gitstate.PullRequest.State.CLOSED;
import static dev.waybill.gitstate.PullRequest.State.MERGED;
import static dev.waybill.gitstate.PullRequest.State.WAITING;
import static dev.waybill.gitstate.PullRequestTest.expect;
import static dev.waybill.gitstate.Samples.DEFAULTS;
import static dev.waybill.gitstate.Samples.id;
import static dev.waybill.gitstate.Samples.work;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.core.Value;
import dev.waybill.gitstate.internal.store.Futures;
import dev.waybill.scheduling.Work;
import dev.waybill.testing.Gitea;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Pull requests against a protected branch of the real Gitea. */
class GiteaPullRequestTest {
    private static final List<String> STYLES = List.of("merge", "squash", "rebase");

    @RegisterExtension
    final Gitea gitea = new Gitea();

    private GitStateStore open(PullRequests.Builder settings) {
        return GitStateStore.builder(gitea.httpUrl())
                .access(GitAccess.builder()
                        .credentials(GitCredentials.token(gitea.newToken("write:repository")))
                        .build())
                .pullRequests(settings.build())
                .timeout(Duration.ofMinutes(15))
                .build();
    }

    @Test
    @Timeout(value = 15, unit = TimeUnit.MINUTES)
    void severalAreOpenAtOnceAndMergeInAnyOrder() {
        // Gitea takes seconds for each, so the build merges one in each style. PullRequestTest merges fifty.
        int count = Integer.getInteger("waybill.pullRequests", STYLES.size());
        gitea.protectMain();
        List<Work> works = IntStream.range(0, count)
                .mapToObj(i -> work("r" + i, List.of("mobile", "web", "nested").get(i % 3), i + ".tf", "bucket " + i))
                .toList();
        try (GitStateStore store = open(PullRequests.builder(Forge.GITEA))) {
            Dispatcher dispatcher = Samples.dispatcher(store);
            List<Delivery> opened = Futures.all(works.stream()
                            .map(work -> dispatcher.deliverAsync(work, DEFAULTS))
                            .toList())
                    .join();
            IntStream.range(0, count).forEach(i -> expect(WAITING, i + 1, opened.get(i)));

            List<Integer> order =
                    new ArrayList<>(IntStream.range(0, count).boxed().toList());
            Collections.shuffle(order, new Random(1));
            Map<Integer, String> merges = new HashMap<>();
            for (int i : order) {
                gitea.merge(i + 1, STYLES.get(merges.size() % 3));
                merges.put(i, gitea.head());
            }

            for (int i = 0; i < count; i++) {
                Delivery placed = dispatcher.deliver(works.get(i));
                assertThat(expect(MERGED, i + 1, placed).commit()).contains(merges.get(i));
                assertThat(Samples.commitOf(placed)).isEqualTo(merges.get(i));
            }
            assertThat(store.placements()).hasSize(count);
            assertThat(store.drift()).isEmpty();
        }
    }

    @Test
    void oneIsUpdatedCatchesUpForProtectionAndIsFollowedByOthers() {
        Work one = work("assets", "mobile", "assets.tf", "one");
        Work two = work("assets", "mobile", "assets.tf", "two");
        try (GitStateStore store = open(PullRequests.builder(Forge.GITEA));
                GitStateStore other = GitStateStore.builder(
                                gitea.urlWithCredentials().toString())
                        .pullRequests(PullRequests.of(Forge.GITEA))
                        .build()) {
            Dispatcher dispatcher = Samples.dispatcher(store);
            expect(WAITING, 1, dispatcher.deliver(one));
            expect(WAITING, 1, Samples.dispatcher(other).deliver(two));
            Value head = gitea.pullRequest(1).get("head.sha");
            gitea.commit("other.txt", "text");
            dispatcher.deliver(two);
            assertThat(gitea.pullRequest(1).get("head.sha")).isEqualTo(head);

            Gitea.call(
                    "POST",
                    "/repos" + gitea.path() + "/branch_protections",
                    Map.of("rule_name", "main", "block_on_outdated_branch", true));
            dispatcher.deliver(two);
            assertThat(gitea.pullRequest(1).get("head.sha")).isNotEqualTo(head);
            gitea.merge(1, "rebase");
            assertThat(expect(MERGED, 1, dispatcher.deliver(two)).commit()).contains(gitea.head());

            expect(WAITING, 2, dispatcher.deliver(one));
            Gitea.call("PATCH", "/repos" + gitea.path() + "/pulls/2", Map.of("state", "closed"));
            expect(CLOSED, 2, dispatcher.deliver(one));
            expect(WAITING, 3, Samples.dispatcher(other).withdraw(id("assets")));
            // The open one is found beyond the gap that an administrator leaves.
            Gitea.call("DELETE", "/repos" + gitea.path() + "/issues/2", Map.of());
            dispatcher.deliver(two);
            assertThat(gitea.pullRequest(3).get("state").asString()).isEqualTo("closed");
        }
    }

    @Test
    void itMergesWhenAskedTo() throws InterruptedException {
        gitea.protectMain();
        try (GitStateStore store = open(PullRequests.builder(Forge.GITEA).merge(MergeMethod.SQUASH))) {
            Work work = work("assets", "mobile", "assets.tf", "one");
            Delivery delivery = Samples.dispatcher(store).deliver(work);
            while (delivery.pullRequest().orElseThrow().state().equals(WAITING)) {
                Thread.sleep(200);
                delivery = Samples.dispatcher(store).deliver(work);
            }
            assertThat(expect(MERGED, 1, delivery).commit()).contains(gitea.head());
            assertThat(Samples.commitOf(delivery)).isEqualTo(gitea.head());
        }
    }
}

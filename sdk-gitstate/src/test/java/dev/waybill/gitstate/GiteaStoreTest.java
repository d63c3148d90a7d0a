package dev.waybill.gitstate;

import static dev.waybill.gitstate.Samples.DEFAULTS;
import static dev.waybill.gitstate.Samples.commitOf;
import static dev.waybill.gitstate.Samples.work;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.gitstate.internal.store.Futures;
import dev.waybill.scheduling.Work;
import dev.waybill.testing.Gitea;
import java.io.IOException;
import java.util.Base64;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import javax.net.ServerSocketFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The store against the real {@code git}, behind Gitea. */
class GiteaStoreTest {
    @RegisterExtension
    final Gitea gitea = new Gitea();

    private GitStateStore overHttp() {
        return GitStateStore.builder(gitea.httpUrl())
                .access(GiteaAccess.byPassword().build())
                .build();
    }

    @Test
    void twoStoresRaceOverHttpAndSshAndAThirdFindsEveryCommit() throws IOException {
        try (GitStateStore http = overHttp();
                GitStateStore ssh = GitStateStore.builder(gitea.sshUrl())
                        .access(GiteaAccess.bySsh().build())
                        .build();
                GitStateStore later = overHttp()) {
            List<Dispatcher> writers = List.of(Samples.dispatcher(http), Samples.dispatcher(ssh));
            List<Delivery> deliveries = Futures.all(IntStream.range(0, 80)
                            .mapToObj(i -> writers.get(i % 2)
                                    .deliverAsync(
                                            work("r" + i, WriterProcess.team(i / 2), i + ".tf", "bucket " + i),
                                            DEFAULTS))
                            .toList())
                    .join();
            List<String> commits = deliveries.stream().map(Samples::commitOf).toList();

            assertThat(commits).doesNotHaveDuplicates().contains(gitea.head());
            for (GitStateStore reader : List.of(later, ssh)) {
                assertThat(reader.placements())
                        .extracting(placement -> placement.commit().orElseThrow())
                        .containsExactlyInAnyOrderElementsOf(commits);
            }
            assertThat(later.drift()).isEmpty();
            assertThat(http.contains(gitea.head(), commits.get(0))).isTrue();
            assertThat(commitOf(writers.get(1).deliver(work("r0", "mobile", "0.tf", "bucket 0"))))
                    .isEqualTo(commits.get(0));
        }
    }

    @Test
    void anothersLargeFileIsNotDownloadedAndOneOfTheStoresIsWhenRead() throws IOException {
        byte[] noise = new byte[1 << 20];
        new Random(1).nextBytes(noise);
        gitea.commit("assets/noise.txt", Base64.getEncoder().encodeToString(noise));
        String large = "# padding\n".repeat(110_000);
        try (LoopbackRelay relay = new LoopbackRelay(gitea.httpUrl(), ServerSocketFactory.getDefault());
                GitStateStore writer = overHttp();
                GitStateStore reader = GitStateStore.builder(relay.url("http://127.0.0.1"))
                        .access(GiteaAccess.byPassword().build())
                        .build()) {
            Samples.dispatcher(writer).deliver(work("a", "mobile", "a.tf", large));
            Work smaller = work("a", "mobile", "a.tf", "small");

            assertThat(Samples.dispatcher(reader).preview(smaller).changes())
                    .singleElement()
                    .matches(change -> change.before().orElseThrow().length == large.length());
            assertThat(commitOf(Samples.dispatcher(reader).deliver(smaller))).isEqualTo(gitea.head());
            assertThat(relay.bytesDownloaded()).isBetween(1L, 100_000L);
        }
    }

    @Test
    void aProtectedBranchFailsTheDeliveryAndStillAllowsAPreview() {
        gitea.protectMain();
        String head = gitea.head();
        Work work = work("assets", "mobile", "assets.tf", "one");
        try (GitStateStore store = overHttp()) {
            assertThatThrownBy(() -> Samples.dispatcher(store).deliver(work))
                    .isInstanceOfSatisfying(
                            GitException.class,
                            e -> assertThat(e.reason()).isEqualTo(GitException.Reason.PUSH_REJECTED))
                    .hasMessageContaining("protected")
                    .hasMessageNotContaining("may have landed");
            assertThat(Samples.dispatcher(store).preview(work).changes()).hasSize(2);
        }
        assertThat(gitea.head()).isEqualTo(head);
    }
}

package dev.waybill.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.core.FileSet;
import dev.waybill.testing.Needs;
import dev.waybill.testkit.GitRemote;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class RouteTest {
    @RegisterExtension
    final GitRemote remote = GitRemote.create();

    @TempDir
    Path folder;

    private String store = remote.url();

    @BeforeEach
    void aPipelineHasRun() {
        String destination = """
                apiVersion: platform.kratix.io/v1alpha1
                kind: Destination
                metadata: {name: TEAM, labels: {team: TEAM}}
                spec: {path: TEAM, filepath: {mode: none}, stateStoreRef: {name: default, kind: GitStateStore}}
                """;
        FileSet.builder()
                .add("destinations/web.yaml", destination.replace("TEAM", "web"))
                .add("destinations/data.yaml", destination.replace("TEAM", "data"))
                .add("request.yaml", "metadata: {name: orders}")
                .add("output/orders.tf", "# orders")
                .add("metadata/destination-selectors.yaml", "- matchLabels: {team: data}")
                .add("elsewhere/output/orders.tf", "# orders")
                .build()
                .writeTo(folder);
    }

    @Test
    void previewsDeliversAndWithdrawsAFolder() {
        assertThat(route("--output", folder.resolve("output"), "--dry-run").output())
                .contains("data/orders.tf");
        assertThat(remote.files().paths()).doesNotContain("data/orders.tf");

        assertThat(route("--output", folder.resolve("output")).output()).contains("Committed");
        assertThat(remote.files().paths()).contains("data/orders.tf").doesNotContain("web/orders.tf");

        assertThat(route("--delete").exit()).isZero();
        assertThat(remote.files().paths()).doesNotContain("data/orders.tf");
    }

    @Test
    void anOutputWithoutItsMetadataIsNotSentJustAnywhere() {
        Invocation refused = route("--output", folder.resolve("elsewhere/output"));

        assertThat(refused.exit()).isOne();
        assertThat(refused.output()).contains("Give --metadata");
    }

    @Test
    void aPullRequestExitsThreeWhileItWaitsOneIfClosedAndZeroOnceMerged() {
        remote.commit("Start", "README.md", "state");
        store = remote.giteaUrl();
        Object[] proposing = {"--output", folder.resolve("output"), "--pull-requests", "gitea"};
        Invocation waiting = route(proposing);
        assertThat(waiting.exit()).isEqualTo(3);
        assertThat(waiting.output()).contains("/test/state/pulls/1");

        remote.closePullRequest(1);
        assertThat(route(proposing).exit()).isOne();
        assertThat(route("--output", folder.resolve("output"), "--pull-requests", "gitea", "--propose-again")
                        .exit())
                .isEqualTo(3);
        remote.mergePullRequest(2);
        assertThat(route(proposing).exit()).isZero();
    }

    @Test
    void deliversToABucketAndWithdraws() {
        Map<String, String> aws = Map.of(
                "AWS_ENDPOINT_URL", Needs.service("WAYBILL_S3_ENDPOINT"),
                "AWS_ACCESS_KEY_ID", Needs.service("AWS_ACCESS_KEY_ID"),
                "AWS_SECRET_ACCESS_KEY", Needs.service("AWS_SECRET_ACCESS_KEY"));
        String path = "route-" + UUID.randomUUID();
        String bucket = "s3://" + Needs.service("WAYBILL_S3_BUCKET") + "/" + path;
        Path output = folder.resolve("output");

        assertThat(routeTo(bucket, aws, "--output", output).output()).contains("Written to", path + "/data/orders.tf");
        assertThat(routeTo(bucket, aws, "--output", output).output()).contains("Nothing to commit");
        assertThat(routeTo(bucket, aws, "--delete", "--branch", "other").output())
                .contains("no branch");
        Invocation deleted = routeTo(bucket, aws, "--delete");

        assertThat(deleted.exit()).isZero();
        assertThat(deleted.output()).contains("removed  " + path + "/data/orders.tf");
    }

    private Invocation routeTo(String url, Map<String, String> environment, Object... more) {
        List<Object> arguments = new ArrayList<>(List.of("route", "--promise", "db", "--store", url));
        arguments.addAll(
                List.of("--request", folder.resolve("request.yaml"), "--destinations", folder.resolve("destinations")));
        arguments.addAll(List.of(more));
        return Invocation.in(environment, arguments.toArray());
    }

    private Invocation route(Object... more) {
        return routeTo(store, Map.of(), more);
    }
}

package dev.waybill.examples.founding;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.cli.internal.route.StoreOptions;
import dev.waybill.core.Value;
import dev.waybill.flow.Flow;
import dev.waybill.flow.Runner;
import dev.waybill.gitstate.Dispatcher;
import dev.waybill.gitstate.GitStateStore;
import dev.waybill.pipeline.Resource;
import dev.waybill.scheduling.Destination;
import dev.waybill.scheduling.FilepathMode;
import dev.waybill.testing.Gitea;
import dev.waybill.testing.Needs;
import dev.waybill.testkit.FakeTfe;
import dev.waybill.tfe.TfeClient;
import dev.waybill.tfe.sync.VersionControlSpec;
import java.io.PrintWriter;
import java.io.Writer;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Real Gitea, the fake server running real Terraform, the real AWS provider, and moto for S3. */
class BucketsEndToEndTest {
    private static final String MOTO_SETTINGS = """
            provider "aws" {
              s3_use_path_style           = true
              skip_credentials_validation = true
              skip_requesting_account_id  = true
              skip_metadata_api_check     = true
            }
            """;

    @RegisterExtension
    final Gitea gitea = new Gitea();

    private final String moto = Needs.service("WAYBILL_MOTO_ENDPOINT");
    private final String namespace = "n" + UUID.randomUUID();
    private final List<Destination> destinations = Stream.of("mobile", "backend")
            .map(team -> Destination.builder(team)
                    .label("workspace", team)
                    .filepathMode(FilepathMode.NONE)
                    .build())
            .toList();

    @Test
    @Timeout(value = 15, unit = TimeUnit.MINUTES)
    void twoRequestsOfOneTeamGetAndLoseTheirOwnBuckets() throws Exception {
        PrintWriter out = new PrintWriter(Writer.nullWriter());
        try (GitStateStore store = new StoreOptions()
                        .open(
                                gitea.httpUrl(),
                                Map.of(
                                        "GIT_USERNAME",
                                        Gitea.user(),
                                        "GIT_PASSWORD",
                                        Gitea.password().reveal()));
                FakeTfe fake = FakeTfe.builder()
                        .terraform(Needs.program("terraform"))
                        .environment(awsEnvironment())
                        .start();
                TfeClient tfe = TfeClient.builder()
                        .address(fake.address())
                        .token(fake.token())
                        .build()) {
            Dispatcher dispatcher = Router.dispatcher(destinations, store, Cloud.AWS);
            TeamWorkspaces workspaces = new TeamWorkspaces(tfe, fake.organization(), out);
            Guide guide = Guide.of(
                    Flow.builder(Bucket.PROMISE)
                            .dispatcher(dispatcher)
                            .runner(Runner.workspaces(tfe, fake.organization()))
                            // Each plan loads the AWS provider for many seconds, and other tests cover the check.
                            .check(false)
                            .pollInterval(Duration.ofMillis(500)),
                    Cloud.AWS,
                    out);
            dispatcher.prepare();
            pointTheProviderAtMoto();
            workspaces.declare(
                    destinations,
                    VersionControlSpec.of(
                            "acme/state", fake.connectRepository("acme/state", gitea.urlWithCredentials())));

            for (String name : List.of("assets", "logs")) {
                assertThat(guide.request(request(name)).get("outputs"))
                        .isEqualTo(Value.of(Map.of("arn", "arn:aws:s3:::" + bucket(name))));
            }
            assertThat(buckets()).contains(bucket("assets"), bucket("logs"));

            guide.withdraw(request("assets"));
            assertThat(buckets()).contains(bucket("logs")).doesNotContain(bucket("assets"));
            guide.withdraw(request("logs"));
            assertThat(buckets()).doesNotContain(namespace);

            assertThat(tfe.runs()
                            .list(tfe.workspaces()
                                    .read(fake.organization(), "mobile")
                                    .id()))
                    .hasSize(5);
            assertThat(tfe.runs()
                            .list(tfe.workspaces()
                                    .read(fake.organization(), "backend")
                                    .id()))
                    .as("only its first run")
                    .hasSize(1);
        }
    }

    private Map<String, String> awsEnvironment() {
        return Map.of(
                "AWS_ENDPOINT_URL", moto,
                "AWS_REGION", "us-east-1",
                "AWS_ACCESS_KEY_ID", "test",
                "AWS_SECRET_ACCESS_KEY", "test",
                "AWS_EC2_METADATA_DISABLED", "true",
                "CHECKPOINT_DISABLE", "1");
    }

    private void pointTheProviderAtMoto() {
        for (Destination destination : destinations) {
            Gitea.call(
                    "POST",
                    "/repos" + gitea.path() + "/contents/" + destination.directory() + "/moto_override.tf",
                    Map.of("content", Base64.getEncoder().encodeToString(MOTO_SETTINGS.getBytes(UTF_8))));
        }
    }

    private Resource request(String name) {
        return Resource.of(Value.of(
                Map.of("metadata", Map.of("namespace", namespace, "name", name), "spec", Map.of("team", "mobile"))));
    }

    private String bucket(String name) {
        return namespace + "." + name;
    }

    private String buckets() throws Exception {
        HttpResponse<String> listing = HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .build()
                .send(HttpRequest.newBuilder(URI.create(moto + "/")).build(), HttpResponse.BodyHandlers.ofString());
        assertThat(listing.body()).contains("ListAllMyBucketsResult");
        return listing.body();
    }
}

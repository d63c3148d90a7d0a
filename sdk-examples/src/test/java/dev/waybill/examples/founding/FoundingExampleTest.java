package dev.waybill.examples.founding;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.cli.internal.common.Commands;
import dev.waybill.testing.Needs;
import dev.waybill.testkit.FakeTfe;
import dev.waybill.testkit.GitRemote;
import dev.waybill.testkit.RunScript;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.URI;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class FoundingExampleTest {
    private static final String FILE = "mobile-workspace/default.assets.tf.json";

    @RegisterExtension
    final GitRemote remote = GitRemote.create();

    private final StringWriter output = new StringWriter();

    @Test
    void withOnlyAJdkItSaysThatRunsAreSimulated() {
        assertThat(run(Map.of())).as(output::toString).isZero();

        assertThat(output.toString())
                .containsSubsequence("SIMULATED", "chosen: mobile", "Committed", "arn: (simulated)", FILE);
    }

    @Test
    void withTerraformOnThePathTheRunIsReal() {
        assertThat(run(Map.of("PATH", Needs.program("terraform").getParent().toString())))
                .as(output::toString)
                .isZero();

        assertThat(output.toString())
                .containsSubsequence(
                        "Runs are real", "terraform_data.default__assets", "arn: arn:example:s3:::default.assets");
    }

    @Test
    void withAStoreAloneItStopsAtTheCommit() {
        assertThat(run(Map.of(), "--store", remote.url())).isZero();

        assertThat(remote.files().paths()).contains(FILE);
        assertThat(output.toString()).doesNotContain("Following");
    }

    @Test
    void onAServerItCreatesWorkspacesOnceAndThenUsesThem() {
        try (FakeTfe fake = FakeTfe.builder()
                .defaultScript(run -> RunScript.succeeds().output("default__assets__arn", "arn:a"))
                .start()) {
            String oauthTokenId = fake.connectRepository("acme/state", URI.create(remote.url()));
            String server = "--store " + remote.url() + " --tfe " + fake.address() + " --organization acme";

            assertThat(run(Map.of("TFE_TOKEN", "wrong"), server.split(" "))).isOne();
            assertThat(remote.head()).isEmpty();

            Map<String, String> token = Map.of("TFE_TOKEN", fake.token().reveal());
            assertThat(run(token, (server + " --vcs-repo acme/state --oauth-token-id " + oauthTokenId).split(" ")))
                    .as(output::toString)
                    .isZero();
            assertThat(run(token, server.split(" "))).as(output::toString).isZero();

            assertThat(output.toString())
                    .containsSubsequence("Committed", "arn: arn:a", "Nothing to commit", "arn: arn:a");
            assertThat(fake.requests("POST", "/organizations/acme/workspaces")).hasSize(3);
        }
    }

    @Test
    void aRealBucketIsNeverMadeWithThrowawayState() {
        assertThat(run(Map.of(), "--aws")).isOne();
        assertThat(output.toString()).contains("need --store");
    }

    private int run(Map<String, String> environment, String... arguments) {
        PrintWriter writer = new PrintWriter(output);
        return Commands.of(new FoundingExample(environment))
                .setOut(writer)
                .setErr(writer)
                .execute(arguments);
    }
}

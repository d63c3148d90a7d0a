package dev.waybill.examples.founding;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.cli.internal.common.Commands;
import dev.waybill.testkit.GitRemote;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RouteCommandTest {
    private static final String DESTINATIONS = "src/main/resources/dev/waybill/examples/founding/destinations.yaml";

    @RegisterExtension
    final GitRemote remote = GitRemote.create();

    @TempDir
    Path directory;

    private final StringWriter output = new StringWriter();
    private String store = remote.url();

    @Test
    void aRequestLandsInItsTeamsDirectoryAndNowhereElse() throws IOException {
        assertThat(route(request("mobile"))).isZero();
        assertThat(route(request("mobile"))).isZero();

        assertThat(terraformFiles())
                .containsExactly("mobile-workspace/default.assets.tf.json", "mobile-workspace/providers.tf.json");
        assertThat(remote.files().paths())
                .allMatch(path -> path.startsWith("mobile-workspace/") || path.startsWith(".waybill/"));
        assertThat(remote.commits()).hasSize(1);
        assertThat(output.toString()).contains("Committed " + remote.head().orElseThrow(), "Nothing to commit");
    }

    @Test
    void withdrawingTheLastRequestLeavesARootToPlan() throws IOException {
        route(request("mobile"));

        assertThat(route("metadata: {name: assets}", "--delete")).isZero();

        assertThat(terraformFiles()).containsExactly("mobile-workspace/providers.tf.json");
    }

    @Test
    void aChangeOfTeamMovesOnlyWhenAsked() throws IOException {
        route(request("mobile"));

        assertThat(route(request("backend"))).isOne();
        assertThat(output.toString()).contains("request.yaml: spec.team", "--move");
        assertThat(remote.commits()).hasSize(1);

        assertThat(route(request("backend"), "--move")).isZero();
        assertThat(terraformFiles())
                .filteredOn(path -> path.contains("assets"))
                .containsExactly("backend-workspace/default.assets.tf.json");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "{metadata: {name: a}, spec: {team: data}} | spec.team is \"data\", which no destination takes",
                "{metadata: {name: a}, spec: {team: 5}} | spec.team must be a string",
                "{metadata: {name: a}, spec: {team: ''}} | spec.team is empty",
                "{metadata: {name: a}, spec: {team: 'mobile,b=y'}} | spec.team cannot select a workspace",
                "{metadata: {name: a}, spec: {}} | spec.team is missing",
                "{metadata: {name: ../../x}, spec: {team: mobile}} | metadata is invalid",
                "{spec: {team: mobile}} | metadata.name is missing",
                "{metadata: {name: a}, spec: {team: mobile} | is malformed YAML at line 1"
            })
    void badInputGetsOneMessageAndWritesNothing(String request, String message) throws IOException {
        assertThat(route(request)).isOne();

        assertThat(output.toString())
                .startsWith("Error: " + directory.resolve("request.yaml"))
                .contains(message)
                .doesNotContain("\tat ");
        assertThat(remote.head()).isEmpty();
    }

    @Test
    void anAliasBombIsRefused() throws IOException {
        StringBuilder bomb = new StringBuilder(request("mobile") + "a0: &a0 [x]\n");
        for (int i = 1; i < 40; i++) {
            bomb.append("a%d: &a%1$d [*a%d, *a%2$d]\n".formatted(i, i - 1));
        }

        assertThat(route(bomb.toString())).isOne();

        assertThat(output.toString()).contains("request.yaml passes the limit").hasLineCount(1);
        assertThat(remote.head()).isEmpty();
    }

    @Test
    void aPullRequestExitsThreeUntilItIsMerged() throws IOException {
        remote.commit("Start", "README.md", "state");
        store = remote.giteaUrl();

        assertThat(route(request("mobile"), "--pull-requests", "gitea")).isEqualTo(3);
        assertThat(output.toString()).contains("/test/state/pulls/1");
        assertThat(remote.pullRequests().get(0).description()).contains("team: mobile");
        assertThat(terraformFiles()).isEmpty();

        remote.squashPullRequest(1);
        assertThat(route(request("mobile"), "--pull-requests", "gitea")).isZero();
        assertThat(terraformFiles()).contains("mobile-workspace/default.assets.tf.json");
    }

    private static String request(String team) {
        return "metadata: {name: assets}\nspec: {team: " + team + "}\n";
    }

    private List<String> terraformFiles() {
        return remote.files().filter(path -> path.endsWith(".tf.json")).paths();
    }

    private int route(String request, String... options) throws IOException {
        Path file = Files.writeString(directory.resolve("request.yaml"), request);
        Stream<String> required =
                Stream.of("--request", file.toString(), "--destinations", DESTINATIONS, "--store", store);
        return Commands.of(new RouteCommand())
                .setOut(new PrintWriter(output))
                .setErr(new PrintWriter(output))
                .execute(Stream.concat(required, Stream.of(options)).toArray(String[]::new));
    }
}

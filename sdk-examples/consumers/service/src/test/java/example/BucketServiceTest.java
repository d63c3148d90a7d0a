package example;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.testkit.FakeTfe;
import dev.waybill.testkit.GitRemote;
import dev.waybill.testkit.RunScript;
import java.io.File;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class BucketServiceTest {
    @RegisterExtension
    final GitRemote remote = GitRemote.create();

    @RegisterExtension
    final FakeTfe fake = FakeTfe.start();

    @Test
    void deliversARequestAndPrintsItsOutput() throws Exception {
        remote.commit("Start", "mobile/providers.tf", "");
        String oauthToken = fake.connectRepository("acme/state", URI.create(remote.url()));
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
                        Map.of("identifier", "acme/state", "oauth-token-id", oauthToken)));
        fake.pollRepositories();
        fake.script("mobile", RunScript.succeeds().output("arn", "arn:assets"));

        ProcessBuilder service = new ProcessBuilder(command()).redirectErrorStream(true);
        service.environment().put("TFE_TOKEN", fake.token().reveal());
        Process process = service.start();

        assertThat(new String(process.getInputStream().readAllBytes(), UTF_8).strip())
                .endsWith("arn:assets");
        assertThat(process.waitFor()).isZero();
        assertThat(remote.files().paths()).contains("mobile/assets.tf.json");
    }

    /** A missing "requires" shows only when nothing but the service's own modules is there. */
    private List<String> command() throws Exception {
        String jars = "target/classes" + File.pathSeparator + Files.readString(Path.of("target/jars"));
        List<String> command = new ArrayList<>(
                List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString()));
        command.addAll(
                Files.exists(Path.of("target/classes/module-info.class"))
                        ? List.of("-p", jars, "-m", "example.service/example.BucketService")
                        : List.of("-cp", jars, "example.BucketService"));
        command.addAll(List.of(remote.httpUrl(), fake.address().toString()));
        return command;
    }
}

package dev.waybill.gitstate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.core.FileSet;
import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Secret;
import dev.waybill.testkit.GitCommit;
import dev.waybill.testkit.GitRemote;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class GitStateStoreManifestTest {
    private static final String HEADER = """
            apiVersion: platform.kratix.io/v1alpha1
            kind: GitStateStore
            metadata: {name: gitops}
            status: {status: Ready}
            spec:
            """;

    @RegisterExtension
    final GitRemote remote = GitRemote.create();

    @TempDir
    Path directory;

    @Test
    void everyFieldReachesTheRepository() throws IOException {
        remote.commitTo("live", "First", FileSet.builder().add("README", "1").build());
        remote.requireCredentials("me", "pass word ");
        GitStateStoreManifest manifest = read(
                "url: " + remote.httpUrl(),
                "branch: live",
                "path: /clusters/",
                "insecure: false",
                "secretRef: {name: git, namespace: platform}",
                "gitAuthor: {name: Platform, email: platform@example.invalid}");

        deliver(manifest.storeBuilder(
                Map.of("username", Secret.of("me\r\n"), "password", Secret.of("\uFEFFpass word \n"))));

        GitCommit commit = remote.commits("live").get(0);
        assertThat(commit.changedPaths()).contains("clusters/mobile/a.tf");
        assertThat(commit.authorName() + " " + commit.authorEmail()).isEqualTo("Platform platform@example.invalid");
        assertThat(manifest.secretNamespace() + "/" + manifest.secretName().orElseThrow())
                .isEqualTo("platform/git");
    }

    @Test
    void defaultsAreKratixs() throws IOException {
        GitStateStoreManifest manifest = read("url: " + remote.url(), "branch: ''");

        deliver(manifest.storeBuilder(Map.of()));

        assertThat(remote.commits().get(0).authorName()).isEqualTo("kratix");
        assertThat(remote.files().contains("mobile/a.tf")).isTrue();
        assertThat(manifest.name() + " " + manifest.secretNamespace()).isEqualTo("gitops default");
    }

    @Test
    void aMountedSecretRotatesWhileTheStoreIsOpen() throws IOException {
        remote.commit("First", "README", "1");
        Path secret = Files.createDirectory(directory.resolve("secret"));
        Files.writeString(secret.resolve("username"), "me");
        Files.writeString(secret.resolve("password"), "unused");
        try (GitStateStore store =
                read("url: " + remote.httpUrl()).storeBuilder(secret).build()) {
            for (String password : new String[] {"old", "new"}) {
                remote.requireCredentials("me", password);
                Files.writeString(secret.resolve("password"), password + "\n");

                assertThat(store.head()).isEqualTo(remote.head());
            }
        }
    }

    @Test
    void aMissingKeyIsNamedBeforeAnythingIsContacted() throws IOException {
        Map<String, Secret> password = Map.of("password", Secret.of("hunter2"));
        GitStateStoreManifest basic = read("url: https://git.invalid/r", "secretRef: {name: git}");
        GitStateStoreManifest ssh = read("url: git@git.invalid:r", "authMethod: ssh");
        GitStateStoreManifest app = read("url: https://git.invalid/r", "authMethod: githubApp");

        assertThatThrownBy(() -> basic.storeBuilder(Map.of()))
                .hasMessageContainingAll("GitStateStore gitops", "key password");
        assertThatThrownBy(() -> basic.storeBuilder(password)).hasMessageContaining("key username");
        assertThatThrownBy(() -> basic.storeBuilder(directory.resolve("absent")))
                .hasMessageContaining("not a directory");
        assertThatThrownBy(() -> ssh.storeBuilder(Map.of("sshPrivateKey", Secret.of("k"))))
                .hasMessageContaining("key knownHosts");
        assertThatThrownBy(() -> app.storeBuilder(password)).hasMessageContaining("key appID");
        assertThat(read("url: https://github.invalid/r").storeBuilder(password)).isNotNull();
    }

    @Test
    void everyBadFieldIsNamedAtOnce() {
        assertThatThrownBy(() -> read(
                        "url: https://me:hunter2@git.invalid/r",
                        "authMethod: ssh",
                        "brnach: dev",
                        "branch: a..b",
                        "path: ../x",
                        "insecure: true"))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContainingAll(
                        "store.yaml",
                        "spec.url",
                        "needs an SSH address",
                        "spec.brnach",
                        "spec.branch",
                        "spec.path",
                        "spec.insecure")
                .hasMessageNotContaining("hunter2");
        assertThatThrownBy(() -> read("authMethod: token"))
                .hasMessageContainingAll("spec.url is required", "basicAuth, ssh, githubApp");
    }

    @Test
    void aFileNeedsAtLeastOneStoreAndEachNameOnce() throws IOException {
        Path none = Files.writeString(directory.resolve("none.yaml"), "kind: Destination\n");
        Path twice =
                Files.writeString(directory.resolve("twice.yaml"), (HEADER + "  url: /srv/state.git\n---\n").repeat(2));

        assertThatThrownBy(() -> GitStateStoreManifest.readAll(none)).hasMessageContaining("holds no manifest");
        assertThatThrownBy(() -> GitStateStoreManifest.readAll(twice)).hasMessageContaining("repeats the name");
    }

    private GitStateStoreManifest read(String... spec) throws IOException {
        String text = "kind: Secret\n---\n" + HEADER + String.join("\n", spec).indent(2);
        return GitStateStoreManifest.readAll(Files.writeString(directory.resolve("store.yaml"), text))
                .get(0);
    }

    private static void deliver(GitStateStore.Builder builder) {
        try (GitStateStore store = builder.build()) {
            Samples.dispatcher(store).deliver(Samples.work("a", "mobile", "a.tf", "text"));
        }
    }
}

package dev.waybill.gitstate;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.core.Secret;
import dev.waybill.core.Source;
import dev.waybill.testing.Needs;
import dev.waybill.testkit.GitRemote;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** What only a new JVM can show: an empty home, the user's Git configuration, and a class path without SSH. */
class FreshJvmTest {
    private static final String SSH_JARS = "sshd-|jgit\\.ssh|bcprov";

    @RegisterExtension
    final GitRemote remote = GitRemote.create();

    @TempDir
    Path home;

    @TempDir
    Path scratch;

    @Test
    void httpNeedsNoSshJarsAndLeavesTheHomeEmpty() throws Exception {
        remote.commit("First", "README", "1");

        assertThat(run(remote.httpUrl(), SSH_JARS))
                .contains("pushed " + remote.head().orElseThrow());
        // JGit would have saved its measurement of the file system here.
        assertThat(home).isEmptyDirectory();
    }

    @Test
    void storesThatKeepFetchingEachOthersCommitsLeaveTheHomeEmptyToo() throws Exception {
        String classPath = System.getProperty("java.class.path");

        JavaTools.run(
                "java",
                "-XX:TieredStopAtLevel=1",
                "-Duser.home=" + home,
                "-cp",
                classPath,
                TwoStores.class.getName(),
                remote.httpUrl());

        assertThat(remote.commits()).hasSize(TwoStores.DELIVERIES);
        assertThat(home).isEmptyDirectory();
    }

    @Test
    void theUsersGitConfigurationHasNoEffect() throws Exception {
        remote.commit("First", "README", "1");
        Path hook = Files.writeString(
                Files.createDirectory(home.resolve("hooks")).resolve("pre-push"), "#!/bin/sh\nexit 1\n");
        assertThat(hook.toFile().setExecutable(true)).isTrue();
        Files.writeString(
                home.resolve(".gitconfig"),
                "[core]\nhooksPath = " + hook.getParent() + "\n[http]\nextraHeader = Authorization: Basic none\n");
        remote.requireCredentials("me", "right");

        assertThat(run(remote.httpUrl().replace("//", "//me:right@"), SSH_JARS)).contains("pushed ");
    }

    @Test
    void aMissingSshJarIsNamed() throws Exception {
        try (ServerSocket silent = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            String url = "ssh://git@127.0.0.1:" + silent.getLocalPort() + "/state.git";

            assertThat(run(url, SSH_JARS)).contains("configuration", "org.eclipse.jgit:org.eclipse.jgit.ssh.apache");
            assertThat(run(url, "bcprov")).contains("configuration", "org.bouncycastle:bcprov-jdk18on");
        }
    }

    private String run(String url, String jarsLeftOut) throws Exception {
        String classPath = Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator))
                .filter(entry -> !entry.matches(".*(" + jarsLeftOut + ").*"))
                .collect(joining(File.pathSeparator));
        Path key = scratch.resolve("key");
        if (url.startsWith("ssh") && !Files.exists(key)) {
            String keygen = Needs.program("ssh-keygen").toString();
            assertThat(new ProcessBuilder(keygen, "-q", "-t", "ed25519", "-N", "", "-f", key.toString())
                            .start()
                            .waitFor())
                    .isZero();
        }
        return JavaTools.run(
                "java",
                "-XX:TieredStopAtLevel=1",
                "-Duser.home=" + home,
                "-cp",
                classPath,
                Child.class.getName(),
                url,
                scratch.toString());
    }

    static final class TwoStores {
        /** Enough fetches for JGit to forget the first repositories' directories. */
        static final int DELIVERIES = 50;

        private TwoStores() {}

        public static void main(String[] arguments) {
            try (GitStateStore even = GitStateStore.builder(arguments[0]).build();
                    GitStateStore odd = GitStateStore.builder(arguments[0]).build()) {
                for (int i = 0; i < DELIVERIES; i++) {
                    Samples.dispatcher(i % 2 == 0 ? even : odd)
                            .deliver(Samples.work("r" + i, "mobile", i + ".tf", "text"));
                }
            }
        }
    }

    static final class Child {
        private Child() {}

        public static void main(String[] arguments) throws IOException {
            Path scratch = Path.of(arguments[1]);
            GitAccess.Builder access = GitAccess.builder().timeout(Duration.ofSeconds(30));
            if (arguments[0].startsWith("ssh")) {
                access.credentials(GitCredentials.sshKey(Secret.of(Files.readString(scratch.resolve("key")))));
            }
            try (RemoteClient client = new RemoteClient(arguments[0], access.build())) {
                GitSource.parse(arguments[0], access.build())
                        .checkOut(Source.Target.of(Files.createTempDirectory(scratch, "checkout")));
                client.fetch();
                client.push();
                client.fetch();
                System.out.println("pushed " + client.push());
            } catch (GitException e) {
                System.out.println(e.reason() + ": " + e.getMessage());
            }
        }
    }
}

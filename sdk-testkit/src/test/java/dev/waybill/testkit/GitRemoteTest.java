package dev.waybill.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.core.FileSet;
import dev.waybill.testing.Needs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** The Git CLI is the client here, so that the server is not checked only against the library it is made from. */
class GitRemoteTest {
    @RegisterExtension
    final GitRemote remote = GitRemote.create();

    @TempDir
    Path clone;

    @Test
    void recordsAnOutsidersCommits() {
        assertThat(remote.head()).isEmpty();
        assertThat(remote.files().isEmpty()).isTrue();

        String first = remote.commit(
                "Add",
                FileSet.builder().add("a/1", "1").add("a/2", "2").add("b", "3").build());
        remote.tag("v1", first);
        remote.delete("Remove", "a");

        assertThat(remote.files().paths()).containsExactly("b");
        assertThat(remote.files("v1").text("a/2")).isEqualTo("2");
        assertThat(remote.commits()).extracting(GitCommit::message).containsExactly("Remove", "Add");
        assertThat(remote.commits().get(0).changedPaths()).containsExactly("a/1", "a/2");
        assertThatThrownBy(() -> remote.delete("Again", "a")).hasMessageContaining("no file or directory");

        remote.setBranch("main", first);
        assertThat(remote.head()).contains(first);
    }

    @Test
    void servesAShallowCloneAndAcceptsItsPush() throws Exception {
        cloneAndCommit();

        assertThat(finish(git("push"))).doesNotContain("error");

        assertThat(remote.files().text("mine")).isEqualTo("pushed");
        assertThat(remote.commits().get(0).authorName()).isEqualTo("tester");
        assertThat(remote.pushCount()).isEqualTo(1);
    }

    @Test
    void faultsApplyToSuccessivePushes() throws Exception {
        cloneAndCommit();
        remote.faults().rejectNextPush("frozen until Monday");
        remote.faults().cutNextPushBeforeAccepting();

        assertThat(finish(git("push"))).contains("frozen until Monday", "remote rejected");
        assertThat(finish(git("-c", "http.extraHeader=Connection: close", "push")))
                .contains("fatal");
        assertThat(remote.files().contains("mine")).isFalse();
    }

    @Test
    void aPushCanLoseARace() throws Exception {
        cloneAndCommit();
        remote.faults().beforeNextPush(() -> remote.commit("Win", "theirs", "x"));

        assertThat(finish(git("push"))).contains("remote rejected");
        assertThat(remote.files().paths()).contains("theirs").doesNotContain("mine");
    }

    @Test
    void aStalledPushProceedsWhenReleased() throws Exception {
        cloneAndCommit();
        Process push;
        try (GitFaults.Stall stall = remote.faults().stallNextPush()) {
            push = git("push");
            stall.awaitReached();
            assertThat(remote.files().contains("mine")).isFalse();
        }
        finish(push);
        assertThat(remote.files().contains("mine")).isTrue();
    }

    @Test
    void asksForCredentials() throws Exception {
        String head = remote.commit("Add", "a", "1");
        remote.requireCredentials("me", "right");

        assertThat(finish(git("ls-remote", remote.httpUrl().replace("//", "//me:wrong@"))))
                .contains("Authentication failed");
        assertThat(finish(git("ls-remote", remote.httpUrl().replace("//", "//me:right@"))))
                .contains(head);
    }

    @Test
    void closingDeletesTheRepository() {
        Path directory = remote.directory();
        remote.close();

        assertThat(directory).doesNotExist();
        assertThatThrownBy(remote::url).hasMessageContaining("closed");
    }

    private void cloneAndCommit() throws Exception {
        remote.commit("First", "README", "1");
        remote.commit("Second", "README", "2");
        finish(git("clone", "--depth=1", remote.httpUrl(), "."));
        Files.writeString(clone.resolve("mine"), "pushed");
        finish(git("add", "mine"));
        finish(git("-c", "user.name=tester", "-c", "user.email=tester@example.invalid", "commit", "-m", "Mine"));
    }

    private Process git(String... arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of(Needs.program("git").toString()));
        command.addAll(List.of(arguments));
        ProcessBuilder builder =
                new ProcessBuilder(command).directory(clone.toFile()).redirectErrorStream(true);
        builder.environment().keySet().retainAll(List.of("PATH"));
        builder.environment().put("GIT_CONFIG_NOSYSTEM", "1");
        builder.environment().put("GIT_TERMINAL_PROMPT", "0");
        return builder.start();
    }

    private static String finish(Process git) throws Exception {
        String output = new String(git.getInputStream().readAllBytes(), UTF_8);
        git.waitFor();
        return output;
    }
}

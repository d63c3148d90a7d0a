package dev.waybill.gitstate;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.testing.Needs;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** The real {@code git}, with no user or system configuration. */
public final class GitCli {
    private GitCli() {}

    public static String git(Path directory, String... arguments) {
        Result result = attempt(directory, arguments);
        assertThat(result.status())
                .as("git %s: %s", List.of(arguments), result.output())
                .isZero();
        return result.output();
    }

    static void assertSound(Path repository) {
        assertThat(git(repository, "fsck", "--strict", "--no-dangling", "--no-progress"))
                .doesNotContain("error", "warning");
    }

    record Result(int status, String output) {}

    static Result attempt(Path directory, String... arguments) {
        List<String> command = new ArrayList<>(List.of(
                Needs.program("git").toString(), "-c", "user.name=Operator", "-c", "user.email=", "-c", "gc.auto=0"));
        command.addAll(List.of(arguments));
        ProcessBuilder builder =
                new ProcessBuilder(command).directory(directory.toFile()).redirectErrorStream(true);
        builder.environment().keySet().retainAll(Set.of("PATH"));
        builder.environment().put("GIT_CONFIG_NOSYSTEM", "1");
        try {
            Process process = builder.start();
            String output = new String(process.getInputStream().readAllBytes(), UTF_8).strip();
            return new Result(process.waitFor(), output);
        } catch (IOException | InterruptedException e) {
            throw new AssertionError("Cannot run git", e);
        }
    }
}

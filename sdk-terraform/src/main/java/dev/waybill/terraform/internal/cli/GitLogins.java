package dev.waybill.terraform.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.terraform.internal.description.Hooks.GitLogin;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;

/** Lets the {@code git} that Terraform or a script starts sign in, giving each secret to its own host alone. */
final class GitLogins {
    private static final String DIRECTORY = "WAYBILL_GIT_LOGINS";
    private static final String COUNT = "GIT_CONFIG_COUNT";
    private static final String HELPER = """
            [ "$1" = get ] || exit 0
            host= user=%s
            while IFS== read -r key value; do
              case $key in host) host=$value ;; username) user=$value ;; esac
            done
            case $host in */*) exit 0 ;; esac
            host=$(printf %%s "$host" | tr A-Z a-z)
            for file in "$%2$s/token-$host" "$%2$s/token-${host%%:*}"; do
              if [ -f "$file" ]; then
                printf 'username=%%s\\npassword=' "$user"
                exec cat "$file"
              fi
            done
            """.formatted(GitLogin.USER, DIRECTORY);

    private GitLogins() {}

    /** Writes the secrets below {@code scratch}, and points the environment at them. */
    static void provide(List<GitLogin> logins, Path scratch, Map<String, String> environment) throws IOException {
        if (logins.isEmpty()) {
            return;
        }
        Path directory = Files.createDirectories(scratch.resolve("git"));
        environment.put(DIRECTORY, directory.toString());
        StringBuilder ssh = new StringBuilder();
        for (GitLogin login : logins) {
            Path file = write(
                    directory.resolve((login.ssh() ? "key-" : "token-") + login.host()),
                    login.secret().reveal());
            if (login.ssh()) {
                ssh.append("Host %s\n  IdentityFile %s\n  IdentitiesOnly yes\n"
                        .formatted(login.host().replaceFirst(":.*", ""), quoted(file)));
                if (!login.knownHosts().isEmpty()) {
                    Path known = write(directory.resolve("known-" + login.host()), login.knownHosts());
                    ssh.append("  UserKnownHostsFile ").append(quoted(known)).append('\n');
                }
            }
        }
        if (!ssh.isEmpty()) {
            write(directory.resolve("ssh_config"), ssh + "Host *\n  BatchMode yes\n  StrictHostKeyChecking yes");
            environment.put("GIT_SSH_COMMAND", "ssh -F \"$" + DIRECTORY + "/ssh_config\"");
        }
        if (logins.stream().anyMatch(login -> !login.ssh())) {
            write(directory.resolve("helper"), HELPER);
            // The empty one drops the machine's own helpers, which would be asked to store the token.
            addHelper(environment, "");
            addHelper(environment, "!sh \"$" + DIRECTORY + "/helper\"");
        }
    }

    private static void addHelper(Map<String, String> environment, String helper) {
        String count = environment.getOrDefault(COUNT, "");
        int index = count.matches("\\d{1,6}") ? Integer.parseInt(count) : 0;
        environment.put("GIT_CONFIG_KEY_" + index, "credential.helper");
        environment.put("GIT_CONFIG_VALUE_" + index, helper);
        environment.put(COUNT, String.valueOf(index + 1));
    }

    private static String quoted(Path file) {
        return '"' + file.toString().replace("%", "%%") + '"';
    }

    private static Path write(Path file, String text) throws IOException {
        Files.deleteIfExists(file);
        Files.createFile(file, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
        return Files.writeString(file, text + "\n", UTF_8);
    }
}

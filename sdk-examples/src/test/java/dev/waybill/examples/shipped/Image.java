package dev.waybill.examples.shipped;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.core.Json;
import dev.waybill.core.Value;
import dev.waybill.testing.Needs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * An image that {@code .ci/shipped} built on no base, run by bubblewrap as its own user on a read-only root. This
 * machine's JRE and programs stand for the base.
 */
record Image(Path root, Value config) {
    static Path shipped(String path) {
        return Path.of(System.getProperty("waybill.shipped"), path);
    }

    static Image unpack(String tar, Path folder) throws IOException, InterruptedException {
        Path root = Files.createDirectories(folder.resolve("root"));
        run(new ProcessBuilder("tar", "-xf", shipped(tar).toString(), "-C", folder.toString()));
        Value manifest =
                Json.parse(Files.readString(folder.resolve("manifest.json"))).get("[0]");
        for (String layer : manifest.get("Layers").asStringList()) {
            run(new ProcessBuilder("tar", "-xf", folder.resolve(layer).toString(), "-C", root.toString()));
        }
        return new Image(
                root,
                Json.parse(Files.readString(
                                folder.resolve(manifest.get("Config").asString())))
                        .get("config"));
    }

    String user() {
        return config.get("User").asString();
    }

    List<String> entrypoint() {
        return config.get("Entrypoint").asStringList();
    }

    /** Only the volumes, given by their paths inside the container, can be written. */
    ProcessBuilder container(List<String> args, Map<String, String> environment, Map<String, Path> volumes)
            throws IOException {
        return container(
                user(), Stream.concat(entrypoint().stream(), args.stream()).toList(), environment, volumes);
    }

    /** The same, with another user and another command than the image's. */
    ProcessBuilder container(
            String user, List<String> program, Map<String, String> environment, Map<String, Path> volumes)
            throws IOException {
        assertThat(user).isNotEqualTo("0");
        List<String> command = new ArrayList<>(
                List.of(Needs.program("bwrap").toString(), "--unshare-all", "--share-net", "--die-with-parent"));
        command.addAll(List.of("--uid", user, "--gid", user, "--proc", "/proc", "--dev", "/dev", "--chdir", "/"));
        String java = System.getProperty("java.home");
        for (String lent : List.of("/usr", "/etc", "/bin", "/lib", "/lib64", java)) {
            command.addAll(List.of("--ro-bind-try", lent, lent));
        }
        command.addAll(
                List.of("--ro-bind", Needs.program("terraform").toRealPath().toString(), "/base/terraform"));
        command.addAll(List.of("--ro-bind", root.resolve("app").toString(), "/app"));
        for (Map.Entry<String, Path> volume : volumes.entrySet()) {
            command.addAll(
                    List.of("--bind", Files.createDirectories(volume.getValue()).toString(), volume.getKey()));
        }
        command.addAll(List.of("--remount-ro", "/"));
        command.addAll(program);
        ProcessBuilder container = new ProcessBuilder(command);
        container.environment().clear();
        container.environment().put("PATH", java + "/bin:/base:/usr/bin");
        config.get("Env")
                .asStringList()
                .forEach(pair -> container.environment().put(pair.split("=", 2)[0], pair.split("=", 2)[1]));
        container.environment().putAll(environment);
        return container;
    }

    /** Returns what it printed, once it has succeeded. */
    static String run(ProcessBuilder command) throws IOException, InterruptedException {
        Process process = command.redirectErrorStream(true).start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
        return output;
    }
}

package dev.waybill.examples.promises;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.core.Value;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** One JVM with all logging on, in which a {@link Stage} plays scene after scene. Starting one for each takes most of their time. */
final class Theatre implements AutoCloseable {
    /** At TRACE that logger of fabric8 prints every reply, Secrets included, as the docs say. */
    private static final List<String> LOGGING = List.of(
            "-Dorg.slf4j.simpleLogger.defaultLogLevel=trace",
            "-Dorg.slf4j.simpleLogger.log.io.fabric8.kubernetes.client.http.HttpLoggingInterceptor=debug");

    private final Path output;
    private Process stage;

    Theatre(Path output) {
        this.output = output;
    }

    /** Returns all that the scene printed, and fails unless it ends well. */
    String play(Class<? extends Scene> scene, Path root, Map<String, String> properties)
            throws IOException, InterruptedException {
        if (stage == null || !stage.isAlive()) {
            stage = ChildJvm.start(output, LOGGING, Stage.class);
        }
        long before = Files.size(output);
        Value cue = Value.of(Map.of("scene", scene.getName(), "root", root.toString(), "properties", properties));
        stage.getOutputStream().write((cue.toJson() + "\n").getBytes(UTF_8));
        stage.getOutputStream().flush();
        boolean ended = false;
        try {
            while (!ended && !stage.waitFor(20, TimeUnit.MILLISECONDS)) {
                ended = Files.exists(root.resolve(Stage.PLANTED));
            }
        } finally {
            if (!ended) {
                close();
            }
        }
        try (InputStream in = Files.newInputStream(output)) {
            in.skipNBytes(before);
            String printed = new String(in.readAllBytes(), ISO_8859_1);
            assertThat(ended)
                    .withFailMessage("%s failed:%n%s", scene.getSimpleName(), ChildJvm.endOf(printed))
                    .isTrue();
            return printed;
        }
    }

    @Override
    public void close() {
        if (stage != null) {
            stage.destroyForcibly().onExit().join();
        }
    }
}

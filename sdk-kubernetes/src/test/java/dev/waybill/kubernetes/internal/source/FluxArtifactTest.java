package dev.waybill.kubernetes.internal.source;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.core.Source;
import dev.waybill.core.Value;
import dev.waybill.core.WaybillException;
import dev.waybill.core.internal.Disk;
import dev.waybill.kubernetes.ArtifactServer;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarConstants;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FluxArtifactTest {
    private final ArtifactServer server = new ArtifactServer();

    @TempDir
    Path root;

    @AfterEach
    void stopServer() {
        server.close();
    }

    @Test
    void unpacksFilesWithTheirModesAndNamesTheRevision() {
        TarArchiveEntry script = new TarArchiveEntry("./bin/run.sh");
        script.setMode(0b111_101_101);
        String longName = "d".repeat(120) + "/size.tf";
        byte[] archive = ArtifactServer.archive(Map.of(
                new TarArchiveEntry("./"),
                "",
                script,
                "#!/bin/sh",
                new TarArchiveEntry(longName),
                "text",
                new TarArchiveEntry(".terraform/plugin"),
                "left out"));

        assertThat(checkOut(server.publish("main@sha1:abc", archive))).isEqualTo("main@sha1:abc");
        assertThat(tree().resolve("bin/run.sh")).isExecutable().hasContent("#!/bin/sh");
        assertThat(tree().resolve(longName)).hasContent("text");
        assertThat(tree().resolve(".terraform")).doesNotExist();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "md5:00", "blake3:00", "sha256:00", "sha512:00"})
    void unpacksNothingUnlessTheDigestMatches(String digest) {
        Value artifact = server.publish("r", ArtifactServer.files(Map.of("main.tf", "")));

        assertThatThrownBy(() -> checkOut(artifact.with("digest", digest)))
                .isInstanceOf(WaybillException.class)
                .hasMessageContainingAll("GitRepository team/infra", "digest");
        assertThat(tree()).isEmptyDirectory();
    }

    @ParameterizedTest
    @ValueSource(strings = {"../outside", "a/../../outside", "ROOT/outside"})
    void refusesAPathThatLeavesItsDirectory(String name) {
        TarArchiveEntry entry = new TarArchiveEntry(name.replace("ROOT", root.toString()), true);

        assertThatThrownBy(() -> checkOut(server.publish("r", ArtifactServer.archive(Map.of(entry, "text")))))
                .hasMessageContaining("The file path");
        assertThat(Disk.list(root)).containsExactly(tree());
    }

    @ParameterizedTest
    @ValueSource(bytes = {TarConstants.LF_SYMLINK, TarConstants.LF_LINK, TarConstants.LF_FIFO, TarConstants.LF_CHR})
    void refusesLinksAndDevices(byte type) {
        TarArchiveEntry entry = new TarArchiveEntry("link", type);
        entry.setLinkName("..");

        assertThatThrownBy(() -> checkOut(server.publish("r", ArtifactServer.archive(Map.of(entry, "")))))
                .hasMessageContaining("'link', which is not a plain file");
        assertThat(tree()).isEmptyDirectory();
    }

    @Test
    void keepsALinkThatStaysInsideAndTellsAListenerOfOneThatDoesNot() throws IOException {
        TarArchiveEntry inside = new TarArchiveEntry("app/main.tf", TarConstants.LF_SYMLINK);
        inside.setLinkName("../shared.tf");
        TarArchiveEntry outside = new TarArchiveEntry("./tools/Makefile", TarConstants.LF_SYMLINK);
        outside.setLinkName("../../Makefile");
        Value artifact = server.publish(
                "r", ArtifactServer.archive(Map.of(inside, "", outside, "", new TarArchiveEntry("shared.tf"), "text")));
        List<String> unusable = new ArrayList<>();

        new FluxArtifact("source", artifact, new SourceLimits(10, 10_000))
                .checkOut(Source.Target.of(emptyTree()).withUnusableListener((path, problem) -> unusable.add(path)));

        assertThat(tree().resolve("app/main.tf")).hasContent("text");
        assertThat(unusable).containsExactly("tools/Makefile");
    }

    @Test
    void boundsTheDownloadTheContentTheCountAndTheHeaders() {
        Value inflating = server.publish("a", ArtifactServer.files(Map.of("zeros", "0".repeat(100_000))));
        Value many = server.publish("b", ArtifactServer.files(Map.of("a", "", "b", "", "c", "")));
        TarArchiveEntry verbose = new TarArchiveEntry("main.tf");
        verbose.addPaxHeader("comment", "n".repeat(2 << 20));
        Value named = server.publish("c", ArtifactServer.archive(Map.of(verbose, "")));

        assertThatThrownBy(() -> checkOut(server.publish("d", new byte[5_000]), new SourceLimits(9, 4_000)))
                .hasMessageContaining("more than 4000 bytes");
        assertThatThrownBy(() -> checkOut(inflating, new SourceLimits(9, 4_000)))
                .hasMessageContainingAll("more than 4000 bytes", "maxSourceBytes");
        assertThatThrownBy(() -> checkOut(many, new SourceLimits(2, 4_000))).hasMessageContaining("more than 2 files");
        assertThatThrownBy(() -> checkOut(named)).hasMessageContaining("bytes of headers");
    }

    @Test
    void saysWhenTheArtifactIsGoneOrNotOverHttp() {
        Value artifact = server.publish("r", new byte[1]);
        String url = artifact.get("url").asString();

        assertThatThrownBy(() -> checkOut(artifact.with("url", url + "-collected")))
                .hasMessageContaining("answered 404");
        assertThatThrownBy(() -> checkOut(artifact.with("url", root.toUri().toString())))
                .hasMessageContaining("must be an http or https URL");
    }

    @Test
    void aDamagedArchiveIsUnpackedWithinItsDirectoryOrRefusedClearly() throws IOException {
        byte[] packed = ArtifactServer.files(Map.of("a/" + "b".repeat(110), "text", "main.tf", "more"));
        byte[] tar = new GZIPInputStream(new ByteArrayInputStream(packed)).readAllBytes();
        Random random = new Random(8);
        int refused = 0;
        for (int round = 0; round < 300; round++) {
            byte[] damaged = Arrays.copyOf(tar, round % 5 == 0 ? random.nextInt(3_000) : tar.length);
            for (int i = 0; i < 8 && damaged.length > 0; i++) {
                byte[] likely = "./\0 7x5L-".getBytes(UTF_8);
                damaged[random.nextInt(Math.min(damaged.length, 3_000))] = likely[random.nextInt(likely.length)];
            }
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            try (GZIPOutputStream gzip = new GZIPOutputStream(bytes)) {
                gzip.write(damaged);
            }
            Path archive = Files.write(root.resolve("archive"), bytes.toByteArray());
            try {
                new TarArchive("It", SourceLimits.STANDARD).extract(archive, Source.Target.of(emptyTree()));
            } catch (WaybillException e) {
                refused++;
            }
            assertThat(Disk.list(root)).containsExactly(archive, tree());
        }
        assertThat(refused).isBetween(1, 299);
    }

    private String checkOut(Value artifact) {
        return checkOut(artifact, SourceLimits.STANDARD);
    }

    private String checkOut(Value artifact, SourceLimits limits) {
        return new FluxArtifact("GitRepository team/infra", artifact, limits).checkOut(Source.Target.of(emptyTree()));
    }

    private Path emptyTree() {
        Disk.deleteTree(tree());
        Disk.createDirectories(tree());
        return tree();
    }

    private Path tree() {
        return root.resolve("tree");
    }
}

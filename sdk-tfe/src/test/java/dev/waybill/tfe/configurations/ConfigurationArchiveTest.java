package dev.waybill.tfe.configurations;

import static dev.waybill.tfe.StubApi.json;
import static dev.waybill.tfe.StubApi.object;
import static dev.waybill.tfe.StubApi.status;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import dev.waybill.core.FileSet;
import dev.waybill.core.InvalidInputException;
import dev.waybill.tfe.StubApi;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.GZIPInputStream;
import mockwebserver3.MockResponse;
import mockwebserver3.RecordedRequest;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ConfigurationArchiveTest {
    @RegisterExtension
    final StubApi stub = new StubApi();

    @TempDir
    Path scratch;

    private Path root;

    @BeforeEach
    void writeConfiguration() throws IOException {
        root = scratch.resolve("root");
        write("root/main.tf", "main");
        write("outside/shared.tf", "shared");
    }

    @Test
    void keepsModesEmptyFoldersLongNamesAndInsideLinks() throws IOException {
        String longName = "größe-" + "x".repeat(150);
        Files.setPosixFilePermissions(write("root/run.sh", "sh"), PosixFilePermissions.fromString("rwxr-x---"));
        write("root/" + longName.substring(6), "long");
        Files.createDirectory(root.resolve("empty"));
        link("root/modules/alias.tf", "../main.tf");
        write("root/.git/config", "git");

        assertThat(entries(ConfigurationArchive.of(root)))
                .containsOnly(
                        entry("main.tf", "main"),
                        entry("run.sh", "executable sh"),
                        entry(longName.substring(6), "long"),
                        entry("empty/", ""),
                        entry("modules/", ""),
                        entry("modules/alias.tf", "-> ../main.tf"));
        assertThat(entries(ConfigurationArchive.of(
                        FileSet.builder().add(longName, "x").build())))
                .containsOnlyKeys(longName);
    }

    @Test
    void aDirectoryAndAFileSetObeyTheSameRules() throws IOException {
        write("root/.terraformignore", "logs/\n!logs/keep\n");
        write("root/logs/keep", "kept");
        write("root/logs/drop", "dropped");
        write("root/.terraform/providers/p", "provider");

        assertThat(entries(ConfigurationArchive.of(root)))
                .containsOnlyKeys(".terraformignore", "main.tf", "logs/keep")
                .isEqualTo(entries(ConfigurationArchive.of(FileSet.read(root))));
    }

    @ParameterizedTest
    @ValueSource(strings = {"../outside/shared.tf", "../outside", "../missing", "here/../outside/shared.tf"})
    void refusesALinkThatLeavesTheTreeBeforeAnyRequest(String target) throws IOException {
        link("root/here", ".");
        link("root/leak", target);

        assertThatThrownBy(() ->
                        stub.client().configurationVersions().createAndUpload("ws-1", ConfigurationArchive.of(root)))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContainingAll("'leak'", "followingOutsideLinks");
        assertThat(stub.requestCount()).isZero();
    }

    @ParameterizedTest
    @ValueSource(strings = {"leak", "leak/"})
    void anIgnoredLinkIsNotRefused(String rule) throws IOException {
        link("root/leak", "../outside");
        write("root/.terraformignore", rule);

        assertThat(entries(ConfigurationArchive.of(root))).containsOnlyKeys(".terraformignore", "main.tf");
    }

    @Test
    void anAllowedOutsideLinkIsReplacedByItsContentUnlessItLoops() throws IOException {
        link("root/shared", "../outside");
        ConfigurationArchive archive = ConfigurationArchive.of(root).followingOutsideLinks();

        assertThat(entries(archive)).containsEntry("shared/shared.tf", "shared");

        link("outside/loop", ".");
        assertThatThrownBy(() -> entries(archive)).hasMessageContaining("leads back");
    }

    @Test
    void anAbsoluteLinkToTheInsideBecomesACopy() throws IOException {
        link("root/copy.tf", root.resolve("main.tf").toString());

        assertThat(entries(ConfigurationArchive.of(root))).containsEntry("copy.tf", "main");
    }

    @Test
    void aLinkLeadsWhereItDoesOnDiskEvenInOrThroughAFolderThatIsCopied() throws IOException {
        write("root/lib/common.tf", "meant");
        write("root/common.tf", "namesake");
        link("root/lib/db/common.tf", "../common.tf");
        link("root/db", root.resolve("lib/db").toString());
        link("root/through.tf", "db/../common.tf");
        link("root/tools/gone", "../nowhere");

        assertThat(entries(ConfigurationArchive.of(root)))
                .contains(
                        entry("lib/db/common.tf", "-> ../common.tf"),
                        entry("db/common.tf", "meant"),
                        entry("through.tf", "meant"),
                        entry("tools/gone", "-> ../nowhere"));
    }

    @Test
    void refusesAConfigurationWithNoFilesOrNoDirectory() {
        assertThatThrownBy(() -> entries(ConfigurationArchive.of(FileSet.empty())))
                .hasMessageContaining("no files");
        assertThatThrownBy(() -> entries(ConfigurationArchive.of(root.resolve("typo"))))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining("typo");
    }

    @Test
    void refusesANameThatWasDecodedWrongly() {
        FileSet garbled = FileSet.builder().add("gr\uFFFD.tf", "").build();

        assertThatThrownBy(() -> entries(ConfigurationArchive.of(garbled))).hasMessageContaining("UTF-8 locale");
    }

    @Test
    void uploadsWithNoTokenStartsNoRunAndWaitsUntilUploaded() throws IOException {
        stub.reply(
                version("'upload-url':'" + stub.url("/blob") + "'"),
                status(502),
                status(200),
                version("'status':'pending'"),
                version("'status':'uploaded'"));

        ConfigurationVersion version = stub.client()
                .configurationVersions()
                .createAndUpload(
                        "ws-1",
                        ConfigurationArchive.of(root),
                        ConfigurationVersionOptions.builder().speculative(true).build());

        assertThat(version.status()).isEqualTo(ConfigurationStatus.UPLOADED);
        assertThat(stub.takeBody().get("data.attributes"))
                .isEqualTo(json("{'auto-queue-runs':false,'speculative':true}"));
        stub.take();
        RecordedRequest put = stub.take();
        assertThat(put.getHeaders().get("Authorization")).isNull();
        assertThat(put.getHeaders().get("Content-Type")).isEqualTo("application/octet-stream");
        Files.setLastModifiedTime(root.resolve("main.tf"), FileTime.fromMillis(1_000_000));
        assertThat(put.getBody().toByteArray()).isEqualTo(bytes(ConfigurationArchive.of(root)));
    }

    @Test
    void anArchiveThatTheServerRejectsFailsInItsWords() {
        stub.reply(version("'status':'errored','error-message':'Not a tarball'"));

        assertThatThrownBy(() -> stub.client().configurationVersions().awaitUploaded("cv-1", Duration.ofMinutes(1)))
                .hasMessageContaining("Not a tarball");
    }

    private static MockResponse.Builder version(String attributes) {
        return object("configuration-versions", "cv-1", "{" + attributes + "}");
    }

    private Path write(String path, String content) throws IOException {
        Files.createDirectories(scratch.resolve(path).getParent());
        return Files.writeString(scratch.resolve(path), content);
    }

    private void link(String path, String target) throws IOException {
        Files.createDirectories(scratch.resolve(path).getParent());
        Files.createSymbolicLink(scratch.resolve(path), Path.of(target));
    }

    private byte[] bytes(ConfigurationArchive archive) throws IOException {
        archive.writeTo(scratch.resolve("archive.tar.gz"));
        return Files.readAllBytes(scratch.resolve("archive.tar.gz"));
    }

    private Map<String, String> entries(ConfigurationArchive archive) throws IOException {
        Map<String, String> entries = new TreeMap<>();
        try (TarArchiveInputStream tar =
                new TarArchiveInputStream(new GZIPInputStream(new ByteArrayInputStream(bytes(archive))))) {
            for (TarArchiveEntry entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
                String content = (entry.getMode() == 0750 && !entry.isDirectory() ? "executable " : "")
                        + new String(tar.readAllBytes(), UTF_8);
                entries.put(entry.getName(), entry.isSymbolicLink() ? "-> " + entry.getLinkName() : content);
            }
        }
        return entries;
    }
}

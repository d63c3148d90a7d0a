package dev.waybill.tfe.configurations;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.core.FileSet;
import dev.waybill.core.internal.Disk;
import dev.waybill.testing.Needs;
import dev.waybill.testkit.FakeTfe;
import dev.waybill.tfe.TfeClient;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The real CLI uploads a tree to the fake server, and Waybill's archive of the same tree must hold the same. */
class TerraformUploadTest {
    private static final String RULES = """
            # A comment
            build
              out/
            /top/
            a/b/
            logs/
            !logs/keep
            *.bak
            /docs/**/draft?.md
            [xy].txt
            """;
    private static final String FILES = """
            build/kept lib/build out/a lib/out/a top/a lib/top/a lib/a/b/c logs/keep logs/drop lib/old.bak
            docs/draft1.md docs/a/b/draft2.md docs/draft10.md x.txt z.txt .gitignore lib/.terraformignore .git/config
            lib/.git/HEAD lib/.terraform/providers/p lib/.terraform/modules/m/f lib/old.tfstate
            """;

    @TempDir
    Path home;

    @Test
    void packsWhatTerraformPacks() throws Exception {
        try (FakeTfe fake = FakeTfe.builder().tls().start();
                TfeClient tfe = TfeClient.builder()
                        .address(fake.address())
                        .token(fake.token())
                        .caCertificates(fake.certificate().orElseThrow())
                        .build()) {
            String workspace = fake.createWorkspace("app", Map.of("terraform-version", "latest"));
            Path root = writeTree(fake);
            terraform(root, "init");
            terraform(root, "plan");
            String theirs =
                    tfe.configurationVersions().list(workspace).toList().get(0).id();

            String ours = tfe.configurationVersions()
                    .createAndUpload(workspace, ConfigurationArchive.of(root))
                    .id();

            assertThat(entries(tfe.configurationVersions().download(ours)))
                    .contains("logs/keep 644 ", "alias link z.txt")
                    .containsExactlyInAnyOrderElementsOf(
                            entries(tfe.configurationVersions().download(theirs)));
        }
    }

    private Path writeTree(FakeTfe fake) throws IOException {
        Path root = home.resolve("root");
        String host = fake.address().getAuthority();
        FileSet.builder()
                .add("ca.pem", fake.certificate().orElseThrow())
                .add(
                        ".terraformrc",
                        "credentials \"%s\" { token = \"%s\" }"
                                .formatted(host, fake.token().reveal()))
                .add("root/.terraformignore", RULES)
                .add("root/main.tf", """
                        terraform {
                          cloud {
                            hostname     = "%s"
                            organization = "%s"
                            workspaces { name = "app" }
                          }
                        }
                        """.formatted(host, fake.organization()))
                .build()
                .writeTo(home);
        for (String name : FILES.strip().split("\\s+", -1)) {
            Disk.writeAtomically(root.resolve(name), new byte[0]);
        }
        Files.createDirectory(root.resolve("empty"));
        Files.createSymbolicLink(root.resolve("alias"), Path.of("z.txt"));
        return root;
    }

    private void terraform(Path root, String command) throws IOException, InterruptedException {
        Path output = home.resolve("output");
        ProcessBuilder builder = new ProcessBuilder(Needs.program("terraform").toString(), command, "-input=false")
                .directory(root.toFile())
                .redirectErrorStream(true)
                .redirectOutput(output.toFile());
        builder.environment().clear();
        builder.environment()
                .putAll(Map.of(
                        "HOME",
                        home.toString(),
                        "CHECKPOINT_DISABLE",
                        "1",
                        "SSL_CERT_FILE",
                        home.resolve("ca.pem").toString()));
        Process process = builder.start();
        try {
            assertThat(process.waitFor()).as(Files.readString(output)).isZero();
        } finally {
            process.destroyForcibly();
        }
    }

    private static List<String> entries(InputStream archive) throws IOException {
        List<String> entries = new ArrayList<>();
        try (TarArchiveInputStream tar = new TarArchiveInputStream(new GZIPInputStream(archive))) {
            for (TarArchiveEntry entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
                String kind = entry.isSymbolicLink() ? "link" : Integer.toOctalString(entry.getMode());
                entries.add(entry.getName() + " " + kind + " " + entry.getLinkName());
            }
        }
        return entries;
    }
}

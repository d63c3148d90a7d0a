package dev.waybill.tfe;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.core.FileSet;
import dev.waybill.testing.Needs;
import dev.waybill.testkit.FakeTfe;
import dev.waybill.testkit.Fault;
import dev.waybill.tfe.configurations.ConfigurationArchive;
import dev.waybill.tfe.registry.ModuleId;
import dev.waybill.tfe.registry.ProviderId;
import dev.waybill.tfe.registry.ProviderRelease;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The client publishes to the fake's registry, and the real command-line tools install from it. */
class RegistryTerraformTest {
    @RegisterExtension
    final FakeTfe fake = FakeTfe.builder().tls().start();

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"terraform", "tofu"})
    void initInstallsTheModuleAndTheProviderThatWerePublished(String program) throws Exception {
        Path binary = Needs.program(program);
        String certificate = fake.certificate().orElseThrow();
        try (TfeClient tfe = TfeClient.builder()
                .address(fake.address())
                .token(fake.teamToken("platform", "manage-modules", "manage-providers"))
                .caCertificates(certificate)
                .build()) {
            for (String version : List.of("1.0.0", "1.4.0", "2.0.0")) {
                tfe.registryModules()
                        .publish(
                                ModuleId.of("acme", "network", "aws"),
                                version,
                                ConfigurationArchive.of(FileSet.builder()
                                        .add("main.tf", "# " + version)
                                        .build()));
            }
            String keyId = tfe.gpgKeys()
                    .create("acme", new String(resource("key.asc"), UTF_8))
                    .keyId();
            assertThat(keyId).as("the id that gpg gives the key").isEqualTo("B8D1FD4C7AB6AE78");
            for (int upload = 0; upload < 3; upload++) {
                // The replies to the checksums, the signature and an archive are lost.
                fake.inject(Fault.dropReply().on("PUT", "/**").skipping(upload));
            }
            tfe.registryProviders()
                    .publish(
                            ProviderId.of("acme", "pet"),
                            keyId,
                            List.of("6.0"),
                            ProviderRelease.read(writeRelease(folder.resolve("dist"))));
        }
        String host = fake.address().getAuthority();
        FileSet.builder()
                .add("root/main.tf", """
                        terraform {
                          required_providers {
                            pet = { source = "HOST/acme/pet" }
                          }
                        }
                        module "network" {
                          source  = "HOST/acme/network/aws"
                          version = "~> 1.0"
                        }
                        """.replace("HOST", host))
                .add(
                        "cli.tfrc",
                        "credentials \"" + host + "\" { token = \""
                                + fake.teamToken("apps").reveal() + "\" }\n")
                .add("ca.pem", certificate)
                .build()
                .writeTo(folder);

        assertThat(init(binary)).contains("Installed " + host + "/acme/pet v1.0.0", "B8D1FD4C7AB6AE78");
        assertThat(folder.resolve("root/.terraform/modules/network/main.tf")).hasContent("# 1.4.0");
    }

    /** A release whose one stand-in archive serves every platform. It was signed with a key that was then thrown away. */
    private static Path writeRelease(Path directory) throws IOException {
        String prefix = "terraform-provider-pet_1.0.0_";
        FileSet.Builder files = FileSet.builder()
                .add(prefix + "SHA256SUMS", resource("SHA256SUMS"))
                .add(prefix + "SHA256SUMS.sig", resource("SHA256SUMS.sig"));
        for (String line : new String(resource("SHA256SUMS"), UTF_8).lines().toList()) {
            files.add(line.substring(line.indexOf(prefix)), resource("provider.zip"));
        }
        files.build().writeTo(directory);
        return directory.resolve(prefix + "SHA256SUMS");
    }

    private static byte[] resource(String name) throws IOException {
        try (InputStream in = RegistryTerraformTest.class.getResourceAsStream("release/" + name)) {
            return in.readAllBytes();
        }
    }

    private String init(Path binary) throws IOException, InterruptedException {
        Path output = folder.resolve("output");
        ProcessBuilder builder = new ProcessBuilder(binary.toString(), "init", "-no-color", "-input=false")
                .directory(folder.resolve("root").toFile())
                .redirectErrorStream(true)
                .redirectOutput(output.toFile());
        builder.environment().clear();
        builder.environment().putAll(Map.of("HOME", folder.toString(), "CHECKPOINT_DISABLE", "1"));
        builder.environment()
                .put("TF_CLI_CONFIG_FILE", folder.resolve("cli.tfrc").toString());
        builder.environment().put("SSL_CERT_FILE", folder.resolve("ca.pem").toString());
        Process process = builder.start();
        try {
            boolean succeeded = process.waitFor(2, TimeUnit.MINUTES) && process.exitValue() == 0;
            assertThat(succeeded).as("%s", Files.readString(output)).isTrue();
            return Files.readString(output);
        } finally {
            process.destroyForcibly();
        }
    }
}

package dev.waybill.tfe.registry;

import static dev.waybill.tfe.StubApi.document;
import static dev.waybill.tfe.StubApi.object;
import static dev.waybill.tfe.StubApi.status;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.core.FileSet;
import dev.waybill.core.InvalidInputException;
import dev.waybill.tfe.StubApi;
import dev.waybill.tfe.configurations.ConfigurationArchive;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import mockwebserver3.MockResponse;
import mockwebserver3.RecordedRequest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class PublishingTest {
    private static final ModuleId MODULE = ModuleId.of("acme", "network", "aws");
    private static final String MODULE_PATH = "/organizations/acme/registry-modules/private/acme/network/aws";
    private static final ConfigurationArchive FILES =
            ConfigurationArchive.of(FileSet.builder().add("main.tf", "").build());

    @RegisterExtension
    final StubApi stub = new StubApi();

    @TempDir
    Path directory;

    @Test
    void aNewModuleIsCreatedUploadedAndAwaited() {
        stub.reply(status(404), module("{'version':'0.9.0','status':'ok'}"), linked("'upload':'/blob'"), status(200));
        stub.reply(
                module("{'version':'0.9.0','status':'ok'}"),
                module("{'version':'1.0.0','status':'reg_ingressing'}"),
                module("{'version':'1.0.0','status':'ok'}"));

        stub.client().registryModules().publish(MODULE, "1.0.0", FILES);

        assertThat(stub.takeLine()).isEqualTo("GET " + MODULE_PATH);
        assertThat(stub.takeBody().get("data.attributes"))
                .isEqualTo(StubApi.json("{'name':'network','provider':'aws','registry-name':'private'}"));
        assertThat(stub.takeLine()).isEqualTo("POST " + MODULE_PATH + "/versions");
        RecordedRequest upload = stub.take();
        assertThat(upload.getRequestLine()).startsWith("PUT /blob ");
        assertThat(upload.getHeaders().get("Authorization")).isNull();
        assertThat(upload.getBody().hex()).startsWith("1f8b");
        assertThat(stub.requestCount()).isEqualTo(7);
    }

    @Test
    void filesThatTheRegistryRejectsAreAFailureInItsWords() {
        stub.reply(
                module(""),
                linked("'upload':'/blob'"),
                status(200),
                module("{'version':'1.0.0','status':'reg_ingress_failed','error':'no main.tf'}"));

        assertThatThrownBy(() -> stub.client().registryModules().publish(MODULE, "1.0.0", FILES))
                .hasMessageContainingAll("1.0.0", "acme/network/aws", "no main.tf");
    }

    @Test
    void anArchiveThatCannotBePackedLeavesNothingOnTheServer() {
        assertThatThrownBy(() ->
                        stub.client().registryModules().publish(MODULE, "1.0.0", ConfigurationArchive.of(directory)))
                .isInstanceOf(InvalidInputException.class);
        assertThat(stub.requestCount()).isZero();
    }

    @Test
    void aProviderGetsItsChecksumsItsSignatureAndEachPlatform() throws IOException {
        Path sums = ProviderFiles.write(directory, "dns", "1.0.0", "darwin_arm64", "linux_amd64");
        Files.writeString(sums, Files.readString(sums).replace("\n", "\r\n\r\n"));
        stub.reply(
                linked(""), linked("'shasums-upload':'/sums','shasums-sig-upload':'/sig'"), status(200), status(200));
        stub.reply(
                linked("'provider-binary-upload':'/1'"),
                status(200),
                linked("'provider-binary-upload':'/2'"),
                status(200),
                linked(""));

        stub.client()
                .registryProviders()
                .publish(ProviderId.of("acme", "dns"), "KEY", List.of("6.0"), ProviderRelease.read(sums));

        assertThat(stub.takeLine()).isEqualTo("GET /organizations/acme/registry-providers/private/acme/dns");
        assertThat(stub.takeBody().get("data.attributes"))
                .isEqualTo(StubApi.json("{'version':'1.0.0','key-id':'KEY','protocols':['6.0']}"));
        assertUploaded("/sums", Files.readString(sums));
        assertUploaded("/sig", "signature");
        assertThat(stub.takeBody().get("data.attributes").toJson())
                .contains("\"os\":\"darwin\",\"arch\":\"arm64\"", "terraform-provider-dns_1.0.0_darwin_arm64.zip");
        assertUploaded("/1", "darwin_arm64");
        stub.take();
        assertUploaded("/2", "linux_amd64");
    }

    @Test
    void aReleaseThatTerraformWouldRefuseIsNotPublished() throws IOException {
        Path sums = ProviderFiles.write(directory, "dns", "1.0.0", "linux_amd64");
        Path archive = directory.resolve("terraform-provider-dns_1.0.0_linux_amd64.zip");
        assertThatThrownBy(() -> stub.client()
                        .registryProviders()
                        .publish(ProviderId.of("acme", "tls"), "KEY", List.of("6.0"), ProviderRelease.read(sums)))
                .hasMessageContainingAll("dns", "acme/tls");

        Files.delete(directory.resolve(sums.getFileName() + ".sig"));
        assertThatThrownBy(() -> ProviderRelease.read(sums)).hasMessageContaining("signature");
        Files.writeString(archive, "rebuilt");
        assertThatThrownBy(() -> ProviderRelease.read(sums)).hasMessageContaining("another checksum");
        Files.delete(archive);
        assertThatThrownBy(() -> ProviderRelease.read(sums)).hasMessageContaining("linux_amd64.zip");
        Files.writeString(sums, "\uFEFF" + Files.readString(sums));
        assertThatThrownBy(() -> ProviderRelease.read(sums)).hasMessageContaining("byte order mark");
        assertThat(stub.requestCount()).isZero();
    }

    private void assertUploaded(String target, String content) {
        RecordedRequest upload = stub.take();
        assertThat(upload.getTarget()).isEqualTo(target);
        assertThat(upload.getBody().utf8()).isEqualTo(content);
    }

    private static MockResponse.Builder module(String version) {
        return object("registry-modules", "mod-1", "{'version-statuses':[" + version + "]}");
    }

    private static MockResponse.Builder linked(String links) {
        return document("{'data':{'type':'things','id':'1','links':{" + links + "}}}");
    }
}

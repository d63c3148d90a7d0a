package dev.waybill.tfe.state;

import static dev.waybill.tfe.StubApi.document;
import static dev.waybill.tfe.StubApi.json;
import static dev.waybill.tfe.StubApi.object;
import static dev.waybill.tfe.StubApi.refusal;
import static dev.waybill.tfe.StubApi.status;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Secret;
import dev.waybill.core.Value;
import dev.waybill.core.internal.Digests;
import dev.waybill.tfe.StubApi;
import dev.waybill.tfe.TransportException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.Base64;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import mockwebserver3.MockResponse;
import mockwebserver3.RecordedRequest;
import mockwebserver3.SocketEffect;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class StateTransferTest {
    @RegisterExtension
    final StubApi stub = new StubApi();

    private static final String STATE = "{\"outputs\":{\"serial\":{\"value\":1}},\"serial\":7,\"lineage\":\"abc\"}\n";

    @TempDir
    Path directory;

    @Test
    void uploadsTheFileWithItsOwnSerialLineageAndDigest() throws IOException {
        stub.reply(
                version("'status':'pending','hosted-state-upload-url':'" + stub.url("/blob") + "'"),
                status(200),
                version("'status':'pending'"),
                version("'status':'finalized'"));

        StateVersion uploaded = stub.client()
                .stateVersions()
                .upload(
                        "ws-1",
                        file(STATE),
                        StateVersionOptions.builder().runId("run-1").build());

        assertThat(uploaded.status()).contains(StateVersionStatus.FINALIZED);
        Value created = stub.takeBody().get("data");
        assertThat(created.get("attributes"))
                .isEqualTo(json("{'serial':7,'lineage':'abc','md5':'" + Digests.md5Hex(STATE) + "'}"));
        assertThat(created.get("relationships.run.data.id").asString()).isEqualTo("run-1");
        RecordedRequest put = stub.take();
        assertThat(put.getBody().utf8()).isEqualTo(STATE);
        assertThat(put.getHeaders().get("Authorization")).isNull();
    }

    @Test
    void sendsTheStateInlineToAServerTooOldForUploads() throws IOException {
        stub.reply(refusal(400, "param is missing or the value is empty: state"), version("'serial':7"));

        stub.client().stateVersions().upload("ws-1", file(STATE));

        stub.take();
        assertThat(Base64.getDecoder()
                        .decode(stub.takeBody().get("data.attributes.state").asString()))
                .asString(UTF_8)
                .isEqualTo(STATE);
    }

    @Test
    void aDiscardedUploadIsAFailure() {
        stub.reply(
                version("'hosted-state-upload-url':'" + stub.url("/blob") + "'"),
                status(200),
                version("'status':'discarded'"));

        assertThatThrownBy(() -> stub.client().stateVersions().upload("ws-1", file(STATE)))
                .hasMessageContaining("discarded");
    }

    @Test
    void refusesAStateThatIsCutShortAnywhereBeforeAnyRequest() throws IOException {
        StateVersions versions = stub.client().stateVersions();
        for (int length = 0; length < STATE.strip().length(); length++) {
            Path cut = file(STATE.substring(0, length));

            assertThatThrownBy(() -> versions.upload("ws-1", cut))
                    .isInstanceOf(InvalidInputException.class)
                    .hasNoCause();
        }
        assertThatThrownBy(() -> versions.upload("ws-1", file(STATE + STATE))).hasMessageContaining("one JSON object");
        assertThat(stub.requestCount()).isZero();
    }

    @Test
    void theDigestCoversEveryByteOfAnyState() throws IOException {
        Random random = new Random(3);
        for (int i = 0; i < 20; i++) {
            String state = "{\"serial\":" + i + ",\"x\":\"" + "é".repeat(random.nextInt(9000)) + "\"}"
                    + "\r\n".repeat(random.nextInt(9000));

            assertThat(StateFingerprint.read(file(state)))
                    .isEqualTo(new StateFingerprint(i, Optional.empty(), Digests.md5Hex(state)));
        }
    }

    @Test
    void aDownloadThatBreaksOffLeavesTheOldFileAlone() throws IOException {
        StateVersions versions = stub.client().stateVersions();
        Path file = file("old");
        stub.reply(
                version("'hosted-state-download-url':'/api/state-versions/sv-1/hosted_state'"),
                status(200).body(STATE).onResponseBody(SocketEffect.ShutdownConnection.INSTANCE),
                status(200).body(STATE));
        StateVersion version = versions.read("sv-1");

        assertThatThrownBy(() -> versions.download(version, file)).isInstanceOf(TransportException.class);
        assertThat(file).hasContent("old");
        assertThat(directory.toFile().list()).hasSize(1);

        versions.download(version, file);
        assertThat(file).hasContent(STATE);
        assertThat(Files.getPosixFilePermissions(file)).isEqualTo(PosixFilePermissions.fromString("rw-------"));
    }

    @Test
    void currentOutputsOutwaitProcessingAndRevealSecretsOnRequest() {
        stub.reply(8, status(503));
        stub.reply(
                document(
                        "{'data':[{'id':'wsout-1','attributes':{'name':'key','sensitive':true,'value':null}},{'id':'wsout-2','attributes':{'name':'n','value':1}}]}"),
                object("state-version-outputs", "wsout-1", "{'name':'key','sensitive':true,'value':'hunter2'}"));

        Map<String, StateVersionOutput> outputs = stub.client(builder -> builder.circuitBreaker(2, Duration.ofHours(1)))
                .stateVersionOutputs()
                .readCurrentWithSecrets("ws-1");

        assertThat(outputs.get("key").secretValue()).contains(Secret.of("hunter2"));
        assertThat(outputs.get("n").value().asInt()).isEqualTo(1);
        assertThat(outputs.toString()).doesNotContain("hunter2");
        assertThatThrownBy(outputs.get("key")::value).hasMessageContaining("secretValue");
    }

    private Path file(String content) throws IOException {
        return Files.writeString(directory.resolve("terraform.tfstate"), content);
    }

    private static MockResponse.Builder version(String attributes) {
        return object("state-versions", "sv-1", "{" + attributes + "}");
    }
}

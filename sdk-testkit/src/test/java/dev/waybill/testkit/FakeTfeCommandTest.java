package dev.waybill.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.core.FileSet;
import dev.waybill.core.Json;
import dev.waybill.core.Value;
import dev.waybill.testkit.internal.tfe.archive.Archive;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import okhttp3.MediaType;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.RequestBody;
import okhttp3.Response;
import okhttp3.tls.Certificates;
import okhttp3.tls.HandshakeCertificates;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FakeTfeCommandTest {
    @Test
    void servesTheGivenOrganizationToTheGivenTokenUntilStopped(@TempDir Path folder) throws Exception {
        Path certificate = folder.resolve("ca.pem");
        Process serving = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-cp",
                        System.getProperty("java.class.path"),
                        "dev.waybill.testkit.FakeTfe",
                        "--port=0",
                        "--token=sesame",
                        "--organization=initech",
                        "--step-time=3600s",
                        "--tls=" + certificate)
                .redirectErrorStream(true)
                .start();
        try {
            String ready = serving.inputReader()
                    .lines()
                    .filter(line -> line.contains("ready at "))
                    .findFirst()
                    .orElseThrow();
            String api = ready.substring(ready.indexOf("https://")) + "/api/v2";
            HandshakeCertificates trust = new HandshakeCertificates.Builder()
                    .addTrustedCertificate(Certificates.decodeCertificatePem(Files.readString(certificate)))
                    .build();
            OkHttpClient http = new OkHttpClient.Builder()
                    .sslSocketFactory(trust.sslSocketFactory(), trust.trustManager())
                    .build();

            assertThat(send(http, "GET", api + "/organizations/initech", null)
                            .get("data.id")
                            .asString())
                    .isEqualTo("initech");

            byte[] named = "{\"data\": {\"attributes\": {\"name\": \"app\"}}}".getBytes(UTF_8);
            String workspace = send(http, "POST", api + "/organizations/initech/workspaces", named)
                    .get("data.id")
                    .asString();
            Value version = send(http, "POST", api + "/workspaces/" + workspace + "/configuration-versions", named)
                    .get("data");
            send(
                    http,
                    "PUT",
                    version.get("attributes.upload-url").asString(),
                    Archive.of(FileSet.empty()).bytes());
            assertThat(send(
                                    http,
                                    "GET",
                                    api + "/configuration-versions/"
                                            + version.get("id").asString(),
                                    null)
                            .get("data.attributes.status")
                            .asString())
                    .as("an upload that takes a step of an hour")
                    .isEqualTo("pending");
        } finally {
            serving.destroy();
            serving.waitFor();
        }
    }

    @ParameterizedTest
    @CsvSource({"--port, 70000", "--step-time, soon"})
    void aBadOptionIsOneLineAndExitCodeOne(String option, String value) {
        StringWriter errors = new StringWriter();

        assertThat(FakeTfeCommand.commandLine()
                        .setErr(new PrintWriter(errors, true))
                        .execute(option, value))
                .isEqualTo(1);
        assertThat(errors.toString()).hasLineCount(1).contains(value);
    }

    private static Value send(OkHttpClient http, String method, String url, byte[] body) throws IOException {
        Request request = new Request.Builder()
                .url(url)
                .header("Authorization", "Bearer sesame")
                .method(
                        method,
                        body == null ? null : RequestBody.create(body, MediaType.get("application/vnd.api+json")))
                .build();
        try (Response response = http.newCall(request).execute()) {
            String text = response.body().string();
            assertThat(response.isSuccessful()).as(text).isTrue();
            return text.isEmpty() ? Value.NULL : Json.parse(text);
        }
    }
}

package dev.waybill.examples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.cli.internal.common.Commands;
import dev.waybill.core.Secret;
import dev.waybill.tfe.TfeClient;
import java.io.BufferedReader;
import java.io.PipedReader;
import java.io.PipedWriter;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FakeTfeCommandTest {
    @Test
    void servesTheGivenOrganizationToTheGivenTokenUntilStopped(@TempDir Path folder) throws Exception {
        Path certificate = folder.resolve("ca.pem");
        PipedReader printed = new PipedReader();
        PrintWriter out = new PrintWriter(new PipedWriter(printed));
        Thread serving = new Thread(() -> Commands.of(new FakeTfeCommand())
                .setOut(out)
                .execute(
                        "--port",
                        "0",
                        "--token",
                        "sesame",
                        "--organization",
                        "initech",
                        "--tls",
                        certificate.toString()));
        serving.start();
        try {
            String ready = new BufferedReader(printed)
                    .lines()
                    .filter(line -> line.contains("ready at "))
                    .findFirst()
                    .orElseThrow();
            try (TfeClient tfe = TfeClient.builder()
                    .address(URI.create(ready.substring(ready.indexOf("https://"))))
                    .token(Secret.of("sesame"))
                    .caCertificates(Files.readString(certificate))
                    .build()) {
                assertThat(tfe.organizations().read("initech").id()).isEqualTo("initech");
            }
        } finally {
            serving.interrupt();
            serving.join();
        }
    }

    @Test
    void aBadOptionIsOneLineAndExitCodeOne() {
        StringWriter errors = new StringWriter();
        assertThat(Commands.of(new FakeTfeCommand())
                        .setErr(new PrintWriter(errors, true))
                        .execute("--port", "70000"))
                .isEqualTo(1);
        assertThat(errors.toString()).hasLineCount(1).contains("70000");
    }
}

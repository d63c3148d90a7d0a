package dev.waybill.examples.promises;

import dev.waybill.core.Json;
import dev.waybill.core.Secret;
import dev.waybill.core.Value;
import dev.waybill.core.Yaml;
import dev.waybill.pipeline.KratixSdk;
import dev.waybill.testkit.FakeTfe;
import dev.waybill.testkit.Fault;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** A pod's service-account token, and secrets inside the documents that a pipeline reads. */
final class PipelineScene implements Scene {
    @Override
    public void play(Stage stage) throws IOException {
        callTheCluster(stage);
        String secret = stage.plant("a value in a document").reveal();
        for (String form : List.of(
                "a: \"%s",
                "a: [%s",
                "a: %s: b",
                "a: !!binary =%s",
                "a: \"\\x%s\"",
                "a: *%s",
                "a: !%s!x b",
                "a: |%s",
                "a: @%s",
                "a: &%s [")) {
            stage.fails("secret.yaml", () -> Yaml.standard().parse(form.replace("%s", secret), "secret.yaml"));
        }
        stage.fails("malformed", () -> Json.parse("{\"a\": " + secret + "}"));
        Value text = Value.of(Map.of("a", secret)).get("a");
        List<Runnable> misreadings = List.of(text::asInt, text::asBoolean, text::asList, text::asMap, text::asInstant);
        misreadings.forEach(misreading -> stage.fails("a", misreading));
    }

    /** Any HTTPS server will do for a refusal, and the fake comes with a certificate. */
    private static void callTheCluster(Stage stage) throws IOException {
        try (FakeTfe server = FakeTfe.builder().tls().start()) {
            Path account = stage.vault();
            Secret token = stage.plant("a service account's token");
            Files.writeString(account.resolve("ca.crt"), server.certificate().orElseThrow());
            Files.writeString(account.resolve("token"), token.reveal());
            KratixSdk sdk = stage.show(KratixSdk.builder()
                    .serviceAccountDir(account)
                    .environment(Map.of(
                            "KUBERNETES_SERVICE_HOST", server.address().getHost(),
                            "KUBERNETES_SERVICE_PORT",
                                    String.valueOf(server.address().getPort())))
                    .build());
            Runnable read = () -> stage.show(sdk.cluster()).read("v1", "secrets", "default", "database");

            server.inject(Fault.status(401, "Refused Bearer " + token.reveal()));
            stage.fails("Refused", read);
            server.inject(Fault.dropRequest().times(Integer.MAX_VALUE));
            stage.fails("Cannot reach", read);
            Files.writeString(account.resolve("token"), token.reveal() + "\nmore");
            stage.fails("malformed", read);
        }
    }
}

package dev.waybill.tfe;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.core.Value;
import dev.waybill.core.Yaml;
import dev.waybill.pipeline.KratixSdk;
import dev.waybill.terraform.Outputs;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.zip.GZIPOutputStream;
import mockwebserver3.Dispatcher;
import mockwebserver3.MockResponse;
import mockwebserver3.MockWebServer;
import mockwebserver3.RecordedRequest;
import okhttp3.tls.HandshakeCertificates;
import okhttp3.tls.HeldCertificate;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Plays Kratix's part for one request, behind a scripted API server. The example Promise's test has a real one. */
abstract class KratixTestBase extends CommitTestBase {
    private static final HeldCertificate CERTIFICATE =
            new HeldCertificate.Builder().addSubjectAlternativeName("127.0.0.1").build();

    @TempDir
    Path pods;

    String mobile;
    Value status = Value.emptyMap();
    final Map<String, String> variables = new HashMap<>();

    /** What the last pod asked to be run again for; empty if it did not. */
    Optional<String> retry = Optional.empty();

    private final MockWebServer cluster = new MockWebServer();
    private long generation;
    private Value placement = Value.NULL;
    private String file = "";

    @BeforeEach
    void startCluster() throws IOException {
        mobile = watching(Map.of());
        cluster.useHttps(new HandshakeCertificates.Builder()
                .heldCertificate(CERTIFICATE)
                .build()
                .sslSocketFactory());
        cluster.setDispatcher(new Dispatcher() {
            @Override
            public MockResponse dispatch(RecordedRequest request) {
                return new MockResponse.Builder()
                        .body(objectAt(request.getUrl().encodedPath()).toJson())
                        .build();
            }
        });
        cluster.start(InetAddress.getLoopbackAddress(), 0);
        Files.writeString(pods.resolve("ca.crt"), CERTIFICATE.certificatePem());
        Files.writeString(pods.resolve("token"), "pod");
        variables.putAll(Map.of(
                "KUBERNETES_SERVICE_HOST", "127.0.0.1",
                "KUBERNETES_SERVICE_PORT", Integer.toString(cluster.getPort()),
                "KRATIX_PROMISE_NAME", "s3",
                "KRATIX_OBJECT_NAME", "assets",
                "KRATIX_OBJECT_NAMESPACE", "default"));
    }

    @AfterEach
    void stopCluster() {
        cluster.close();
    }

    /** The first pipeline has written this file, and Kratix has scheduled it. */
    synchronized void schedule(String text) throws IOException {
        file = text;
        generation++;
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (GZIPOutputStream gzip = new GZIPOutputStream(packed)) {
            gzip.write(text.getBytes(UTF_8));
        }
        byte[] bytes = packed.toByteArray();
        // The header's time, so that the same file is packed differently each time.
        bytes[4] = (byte) generation;
        placement = (placement.isNull() ? Value.emptyMap() : placement)
                .with("metadata.name", "assets.mobile")
                .with("metadata.generation", generation)
                .with("spec.targetDestinationName", "mobile")
                .with("spec.generation", generation)
                .with(
                        "spec.workloads",
                        List.of(Map.of(
                                "filepath",
                                "assets.tf",
                                "content",
                                Base64.getEncoder().encodeToString(bytes))));
    }

    /** Kratix has reached Git. It makes no commit for files that are there already. */
    synchronized void write() {
        String path = "teams/mobile/assets.tf";
        if (!git.files().contains(path) || !git.files().text(path).equals(file)) {
            placement = placement.with("status.versionID", git.commit("Update", path, file));
            fake.pollRepositories();
        }
    }

    /** What the releases of Kratix that record a write's generation say of the placement as it is now. */
    synchronized void reportWrite(String succeeded) {
        placement = placement.with(
                "status.conditions",
                List.of(Map.of("type", "WriteSucceeded", "status", succeeded, "observedGeneration", generation)));
    }

    /** Runs one pod, keeps the status that it wrote, and lets its retry-after pass. */
    Optional<Outputs> pod() throws IOException {
        Path pod = Files.createTempDirectory(pods, "pod");
        Files.writeString(pod.resolve("object.yaml"), "status: " + status.toJson());
        KratixSdk sdk = KratixSdk.builder()
                .inputDir(pod)
                .metadataDir(pod)
                .serviceAccountDir(pods)
                .environment(variables)
                .build();
        Optional<Outputs> outputs = PlacementOutputs.ofPipeline("configure")
                .withClient(client -> client.clock(fake.clock()).sleeper(fake.sleeper()))
                .step(sdk)
                .map(byDestination -> byDestination.get("mobile"));
        sdk.readStatus().get("").asMap().forEach((key, value) -> status = status.with(key, value));
        retry = Optional.of(pod.resolve("workflow-control.yaml"))
                .filter(Files::exists)
                .map(control -> Yaml.standard().read(control).get("message").asString());
        fake.advance(Duration.ofSeconds(15));
        return outputs;
    }

    /** Runs pods until one has the output {@code v}. */
    String finish() throws IOException {
        for (int i = 0; i < 20; i++) {
            Optional<Outputs> outputs = pod();
            if (outputs.isPresent()) {
                return outputs.get().get("v").text();
            }
        }
        throw new AssertionError("Still " + retry);
    }

    private synchronized Value objectAt(String path) {
        if (path.endsWith("/works")) {
            return listOf(
                    generation > 0,
                    Value.emptyMap()
                            .with(
                                    "metadata",
                                    Map.of("name", "assets", "namespace", "default", "generation", generation)));
        }
        if (path.endsWith("/workplacements")) {
            return listOf(!placement.isNull(), placement);
        }
        if (path.contains("/destinations/")) {
            return Value.emptyMap()
                    .with(
                            "metadata.annotations",
                            Map.of("kratix.io/tf-credentials", "{\"namespace\": \"n\", \"name\": \"s\"}"));
        }
        Map<String, String> data = new HashMap<>(Map.of(
                "organization",
                "acme",
                "workspace",
                "mobile",
                "token",
                fake.token().reveal(),
                "address",
                fake.address().toString()));
        data.replaceAll((key, value) -> Base64.getEncoder().encodeToString(value.getBytes(UTF_8)));
        return Value.of(Map.of("data", data));
    }

    private static Value listOf(boolean exists, Value object) {
        return Value.of(Map.of("items", exists ? List.of(object) : List.of()));
    }
}

package dev.waybill.kubernetes.internal.parcel;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Json;
import dev.waybill.core.Value;
import dev.waybill.core.internal.Digests;
import dev.waybill.terraform.UnitStatus;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ParcelTest {
    private final Parcel parcel = new Parcel("p");
    private final Map<String, Value> secrets = new HashMap<>();

    @Test
    void theHeadIsWrittenLastAndEveryChunkIsVerified() {
        byte[] content = noise(2_500_000);
        List<Value> written = parcel.secrets(content, Map.of());
        for (Value secret : written) {
            assertThat(read()).isEmpty();
            secrets.put(secret.get("metadata.name").asString(), secret);
        }

        assertThat(read().map(Digests::sha256Hex)).contains(Digests.sha256Hex(content));

        secrets.put("p-1", written.get(0));
        assertThatThrownBy(this::read)
                .isInstanceOf(Parcel.DamagedException.class)
                .hasMessageContaining("digest");

        secrets.remove("p-1");
        assertThatThrownBy(this::read)
                .isInstanceOf(Parcel.DamagedException.class)
                .hasMessageContaining("p-1 is missing");
    }

    @Test
    void aTreeKeepsItsLinksModesAndEmptyDirectoriesUpToTheLimit(@TempDir Path from, @TempDir Path to)
            throws IOException {
        Path deep = Files.createDirectories(from.resolve(".terraform/" + "long".repeat(40)));
        Files.setPosixFilePermissions(
                Files.writeString(from.resolve("run"), "x"), PosixFilePermissions.fromString("rwx------"));
        Files.createSymbolicLink(from.resolve("link"), Path.of("run"));
        Packing.unpackTree(Packing.packTree(from, "The tree"), to);

        assertThat(to.resolve(from.relativize(deep))).isEmptyDirectory();
        assertThat(to.resolve("link")).isSymbolicLink().isExecutable().hasContent("x");

        Files.write(from.resolve("big"), noise(Parcel.LIMIT + 1));

        assertThatThrownBy(() -> Packing.packTree(from, "The tree"))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageStartingWith("The tree takes more than 32 MiB compressed");
    }

    @Test
    void version1OpensAndANewerOneIsRefused() {
        String head = "{\"version\":1,\"chunks\":1,"
                + "\"sha256\":\"2cf24dba5fb0a30e26e83b2ac5b9e29e1b161e5c1fa7425e73043362938b9824\"}";
        secrets.put("p-0", Value.of(Map.of("data", Map.of("chunk", "aGVsbG8=", "head", base64(head)))));

        assertThat(read().orElseThrow()).asString(UTF_8).isEqualTo("hello");

        secrets.put("p-0", Value.of(Map.of("data", Map.of("head", base64("{\"version\":2}")))));

        assertThatThrownBy(this::read).isInstanceOf(InvalidInputException.class).hasMessageContaining("newer Waybill");
    }

    @Test
    void aReportAndAnOrderOfVersion1Open() {
        Report report = Report.unpack(packed("""
                {"result": {"status": "awaiting-approval", "message": "held", "revision": "main@sha1:1",
                            "plan": {"id": "plan-1", "destroy": false, "initial": true, "summary": [1, 0, 0, 0], "drift": [],
                                     "changes": [{"address": "a.b", "type": "a", "action": "create", "before": null, "after": {}}],
                                     "outputChanges": {"o": "create"}, "hasChanges": true},
                            "outputs": [],
                            "diagnostics": [{"error": false, "summary": "s", "detail": "d", "address": null, "file": "main.tf", "line": 3}]},
                 "storedOutputs": [{"name": "o", "value": "v", "sensitive": true, "type": "string"}],
                 "heldChunks": 2, "heldPlan": null, "stateLocation": {"resources": "some"}, "stopped": false}
                """), "team/app", Instant.EPOCH);
        Order order = Order.unpack(packed("""
                {"namespace": "team", "objectUid": "u", "unit": {}, "revision": "r", "destroy": true, "planOnly": false,
                 "approvesEveryPlan": false, "approvedPlan": "plan-1", "heldBy": "tf-app-1", "stateLocation": null,
                 "endedJobs": ["tf-app-0"], "timeout": "PT1H", "gracePeriod": "PT5M"}
                """));

        assertThat(report.result().status()).isEqualTo(UnitStatus.AWAITING_APPROVAL);
        assertThat(report.result().diagnostics()).singleElement().hasToString("main.tf:3: Warning: s: d");
        assertThat(report.held().map(held -> held.plan().id() + " in " + held.chunks()))
                .contains("plan-1 in 2");
        assertThat(report.storedOutputs().get("o").isSensitive()).isTrue();
        assertThat(order)
                .isEqualTo(new Order(
                        "team",
                        "u",
                        Value.emptyMap(),
                        "r",
                        true,
                        false,
                        false,
                        Optional.of("plan-1"),
                        Optional.of(new JobName("tf-app-1")),
                        false,
                        Optional.empty(),
                        List.of("tf-app-0"),
                        Duration.ofHours(1),
                        Duration.ofMinutes(5)));
    }

    private Optional<byte[]> read() {
        return parcel.read(name -> Optional.ofNullable(secrets.get(name)));
    }

    private static byte[] packed(String json) {
        return Packing.pack(Json.parse(json), "A sample");
    }

    private static String base64(String text) {
        return Base64.getEncoder().encodeToString(text.getBytes(UTF_8));
    }

    private static byte[] noise(int size) {
        byte[] bytes = new byte[size];
        new Random(1).nextBytes(bytes);
        return bytes;
    }
}

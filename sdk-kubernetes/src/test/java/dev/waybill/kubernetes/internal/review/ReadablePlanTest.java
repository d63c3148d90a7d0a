package dev.waybill.kubernetes.internal.review;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.core.Json;
import dev.waybill.core.Value;
import dev.waybill.core.Yaml;
import dev.waybill.kubernetes.internal.cluster.ResourceType;
import dev.waybill.kubernetes.internal.review.ReadablePlan.Chunk;
import dev.waybill.kubernetes.internal.review.ReadablePlan.Form;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ReadablePlanTest {
    private static final ReadablePlan HUMAN = new ReadablePlan(Form.HUMAN, "default", "app");

    /** Version 1. Never edit it. */
    private static final String SAMPLE = """
            metadata:
              labels:
                infra.contrib.fluxcd.io/plan-name: app
                infra.contrib.fluxcd.io/plan-workspace: default
              annotations:
                savedPlan: plan-1
                infra.contrib.fluxcd.io/plan-full-name: app
                infra.contrib.fluxcd.io/plan-full-workspace: default
                infra.contrib.fluxcd.io/plan-hash: ec81435c97df2f5dda838b2d7a62c8e247c1d965107ce0e408ea603aea209cec
                waybill.dev/readable-plan: '{"version":1,"chunks":1,"sha256":"ec81435c97df2f5dda838b2d7a62c8e247c1d965107ce0e408ea603aea209cec"}'
            data: {tfplan: "No changes.\\n"}
            """;

    private final Map<String, Value> objects = new HashMap<>();

    @Test
    void theFirstVersionIsWrittenAndRead() {
        Value sample = Yaml.standard().parse(SAMPLE, "sample");
        store(HUMAN, "No changes.\n");

        assertThat(objects).isEqualTo(Map.of("tfplan-default-app", sample));
        assertThat(read(HUMAN)).contains("No changes.\n");
        assertThat(HUMAN.read("plan-2", name -> Optional.of(sample))).isEmpty();

        objects.put("tfplan-default-app", Json.parse(sample.toJson().replace(":1,\\\"chunks", ":2,\\\"chunks")));
        assertThatThrownBy(() -> read(HUMAN)).hasMessageContaining("from a newer Waybill");
    }

    @Test
    void longTextIsSplitBetweenCharactersAndNeverReadInPart() {
        String text = "€".repeat(800_000);

        assertThat(store(HUMAN, text))
                .allSatisfy(
                        chunk -> assertThat(chunk.data().getBytes(UTF_8).length).isLessThanOrEqualTo(1 << 20))
                .map(chunk -> chunk.name() + " " + chunk.annotations().get("infra.contrib.fluxcd.io/plan-chunk"))
                .containsExactly("tfplan-default-app-0 0", "tfplan-default-app-1 1", "tfplan-default-app-2 2");
        assertThat(read(HUMAN).equals(Optional.of(text))).isTrue();

        objects.computeIfPresent("tfplan-default-app-1", (name, chunk) -> chunk.with("data.tfplan", "harmless"));
        assertThatThrownBy(() -> read(HUMAN)).hasMessageContaining("incomplete or was edited");
        objects.remove("tfplan-default-app-2");
        assertThatThrownBy(() -> read(HUMAN)).hasMessageContaining("incomplete or was edited");
    }

    @Test
    void jsonIsPackedBeforeItIsSplit() {
        byte[] noise = new byte[1_200_000];
        new Random(1).nextBytes(noise);
        String content = Base64.getEncoder().encodeToString(noise);
        ReadablePlan json = new ReadablePlan(Form.JSON, "default", "app");

        assertThat(store(json, content))
                .allSatisfy(chunk -> assertThat(chunk.annotations()).containsEntry("encoding", "gzip"))
                .map(Chunk::name)
                .containsExactly("tfplan-default-app.json-0", "tfplan-default-app.json-1");
        assertThat(read(json).equals(Optional.of(content))).isTrue();
    }

    @Test
    void aPlanPastTheLimitIsRefused() {
        assertThatThrownBy(() -> HUMAN.chunks("plan-1", "x".repeat((16 << 20) + 1)))
                .hasMessageContaining("the limit is 16");
    }

    @Test
    void anyObjectAndWorkspaceGiveNamesThatKubernetesTakes() {
        assertThat(store(new ReadablePlan(Form.HUMAN, "default", "a".repeat(70)), "")
                        .get(0)
                        .labels())
                .containsValue("aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa-6bd5e5034855a112");
        assertThat(List.of(
                        new ReadablePlan(Form.JSON, "Prod_1", "app"),
                        new ReadablePlan(Form.JSON, "default", "a".repeat(253))))
                .allMatch(stored -> ResourceType.isName(stored.name() + "-15"));
    }

    private List<Chunk> store(ReadablePlan stored, String content) {
        List<Chunk> chunks = stored.chunks("plan-1", content);
        chunks.forEach(chunk -> objects.put(chunk.name(), chunk.into(Value.emptyMap())));
        return chunks;
    }

    private Optional<String> read(ReadablePlan stored) {
        return stored.read("plan-1", name -> Optional.ofNullable(objects.get(name)));
    }
}

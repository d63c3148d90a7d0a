package dev.waybill.promise;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Secret;
import dev.waybill.core.Value;
import dev.waybill.core.Yaml;
import dev.waybill.pipeline.Resource;
import dev.waybill.schema.Default;
import dev.waybill.schema.Immutable;
import dev.waybill.schema.Key;
import dev.waybill.schema.Matches;
import dev.waybill.schema.Range;
import dev.waybill.schema.RequestSchema;
import dev.waybill.testkit.PipelineFixture;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class PromiseTest {
    private static final String REQUEST = """
            apiVersion: example.com/v1alpha1
            kind: Database
            metadata: {name: orders}
            spec: {team: web, class: abc, users: [{name: app}]}
            """;

    private final Promise promise =
            Databases.promise("example.com").selector("env", "dev").build();

    @RegisterExtension
    final PipelineFixture kratix =
            PipelineFixture.builder().schema(promise.schema()).build();

    @Test
    void theFileHasTheApiTheSelectorsAndTheSteps(@TempDir Path folder) {
        promise.writeTo(folder.resolve("target/promise.yaml"));
        Value spec = Yaml.standard().read(folder.resolve("target/promise.yaml")).get("spec");

        assertThat(spec.get("api.metadata.name").asString()).isEqualTo("databases.example.com");
        assertThat(spec.get("destinationSelectors[0].matchLabels.env").asString())
                .isEqualTo("dev");
        assertThat(spec.get("api.spec.versions[0].additionalPrinterColumns").asList())
                .extracting(column -> column.get("name").asString())
                .containsExactly("Team", "message", "status");
        Value request = spec.get("api.spec.versions[0].schema.openAPIV3Schema.properties.spec");
        assertThat(request.get("required").asStringList()).containsExactly("team", "users");
        assertThat(request.get("properties.team.description").asString()).isEqualTo("Who pays.");
        Value step = spec.get("workflows.resource.configure[0].spec");
        assertThat(step.get("containers[0].args").asStringList()).containsExactly(Databases.class.getName());
        assertThat(step.has("rbac")).isFalse();
    }

    @Test
    void aPipelineInTheFixtureSeesTheDefaults() {
        List<Databases.Spec> seen = new ArrayList<>();

        assertThat(kratix.configure(
                                REQUEST,
                                sdk -> seen.add(
                                        sdk.readResourceInput().getValue("spec").as(Databases.Spec.class)))
                        .failure())
                .isEmpty();

        assertThat(seen.get(0).size()).isEqualTo(20);
        assertThat(seen.get(0).tier()).isEqualTo(Databases.Tier.PRIMARY);
        assertThat(seen.get(0).type()).contains("abc");
        assertThat(seen.get(0).users()).containsExactly(new Databases.User("app", false));
    }

    @Test
    void aRequestFromNoClusterIsTakenAsOfThisApi() {
        Resource bare = Resource.of("shop", "orders", Map.of("team", "web", "users", List.of(Map.of("name", "app"))));

        Resource admitted = promise.schema().admit(bare);

        assertThat(admitted).hasToString("Database shop/orders");
        assertThat(admitted.getValue("spec.size").asInt()).isEqualTo(20);
        assertThatThrownBy(() ->
                        promise.schema().admit(Resource.of(bare.getValue("").with("kind", "Cache"))))
                .hasMessageContaining("apiVersion");
    }

    @Test
    void theFixtureNamesEveryWrongFieldAndRunsNothing() {
        List<String> ran = new ArrayList<>();

        assertThat(kratix.configure(REQUEST.replace("team: web", "taem: hunter2, size: 0"), sdk -> ran.add("configure"))
                        .failure()
                        .orElseThrow())
                .hasMessageContainingAll(
                        "spec.team is required", "spec.taem is not one of", "spec.size must be at least 1")
                .hasMessageNotContaining("hunter2");
        assertThat(ran).isEmpty();
    }

    @Test
    void anImmutableFieldHoldsUntilTheRequestIsDeleted() {
        String moved = REQUEST.replace("web", "data");
        kratix.configure(REQUEST);

        assertThat(kratix.configure(moved).failure().orElseThrow()).hasMessageContaining("spec.team cannot be changed");
        kratix.delete(REQUEST);
        assertThat(kratix.configure(moved).failure()).isEmpty();
    }

    @Test
    void aRuleThatOnlyAClusterCanCheckIsRefusedAndNotSkipped() {
        Value crd = promise.manifest()
                .get("spec.api")
                .with("spec.versions[0].schema.openAPIV3Schema.x-kubernetes-validations[0].rule", "self.spec.size > 3");

        assertThatThrownBy(() -> RequestSchema.fromManifest(crd)).hasMessageContaining("only by a cluster");
    }

    record WithSecret(Secret password) {}

    record Recursive(Optional<Recursive> next) {}

    record BadDefault(@Default("0") @Range(min = 1) int size) {}

    record Lookahead(@Matches("(?=a)b") String name) {}

    record Misplaced(@Range(min = 1) String name) {}

    record Item(@Immutable String name) {}

    record ImmutableInAList(List<Item> items) {}

    record SameKey(String a, @Key("a") String b) {}

    static Stream<Arguments> recordsThatNoClusterWouldServe() {
        return Stream.of(
                arguments(WithSecret.class, "WithSecret.password is a Secret"),
                arguments(Recursive.class, "contain itself"),
                arguments(BadDefault.class, "BadDefault.size has a default that it would refuse"),
                arguments(Lookahead.class, "RE2"),
                arguments(Misplaced.class, "@Range does not apply"),
                arguments(ImmutableInAList.class, "Item.name cannot be immutable"),
                arguments(SameKey.class, "same key"));
    }

    @ParameterizedTest
    @MethodSource
    void recordsThatNoClusterWouldServe(Class<? extends Record> spec, String message) {
        assertThatThrownBy(() -> Promise.builder("any").api("example.com", "Any", spec))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining(message);
    }
}

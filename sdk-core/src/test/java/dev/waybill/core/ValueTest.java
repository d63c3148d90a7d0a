package dev.waybill.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ValueTest {
    private final Value value = Json.parse("""
            {"spec": {"team": 5, "token": "hunter2", "none": null, "items": [{"a.b": 0.1}, 3000000000]}}
            """, "object.json");

    @ParameterizedTest
    @ValueSource(strings = {"spec.items[0][\"a.b\"]", ".spec.items[0].\"a.b\"", "[\"spec\"].items[0][\"a\\.b\"]"})
    void pathsReachIndexesAndDottedKeys(String path) {
        assertThat(value.get(path).asDecimal()).isEqualTo(new BigDecimal("0.1"));
        assertThat(value.get(path).path()).isEqualTo("spec.items[0][\"a.b\"]");
    }

    @ParameterizedTest
    @ValueSource(strings = {"a..b", "a.", "a[", "a[x]", "a[-1]", "a[0]b", "a[\"b]", "a[99999999999]", "a]"})
    void aMalformedPathIsAnErrorEvenForFind(String path) {
        assertThatThrownBy(() -> value.find(path))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining("at character");
    }

    @Test
    void tellsMissingFromNull() {
        assertThat(value.has("spec.none")).isTrue();
        assertThat(value.get("spec.none")).isEqualTo(Value.NULL);
        assertThat(value.find("spec.none")).isEmpty();
        assertThat(value.has("spec.items[2]")).isFalse();
        assertThatThrownBy(() -> value.get("spec.other.x")).hasMessage("object.json: spec.other.x is missing");
    }

    @Test
    void aWrongKindNamesFileAndPathButNotContent() {
        assertThatThrownBy(() -> value.get("spec.team").asString())
                .hasMessage("object.json: spec.team must be a string, but is a number; put it in quotes");
        assertThatThrownBy(() -> value.get("spec.token").asLong())
                .hasMessage("object.json: spec.token must be a whole number, but is a string");
        assertThatThrownBy(() -> value.get("spec.token").asInstant())
                .hasMessageNotContaining("hunter2")
                .hasNoCause();
        assertThatThrownBy(() -> value.get("spec.items[1]").asInt()).hasMessageContaining("32 bits");
        assertThatThrownBy(() -> value.get("spec.team.name")).hasMessageContaining("spec.team must be a map");
    }

    @Test
    void editsMakeCopies() {
        Value edited = value.with("spec.none.deep[0]", "x")
                .with("spec.items[2]", true)
                .without("spec.items[0]")
                .without("spec.token");

        assertThat(edited)
                .hasToString("{\"spec\":{\"team\":5,\"none\":{\"deep\":[\"x\"]},\"items\":[3000000000,true]}}");
        assertThat(value.has("spec.token")).isTrue();
        assertThatThrownBy(() -> value.with("spec.items[3]", 1)).hasMessageContaining("gap");
    }

    @Test
    void sharesNothingWithWhatGoesInOrComesOut() {
        List<String> given = new ArrayList<>(List.of("a"));
        Value list = Value.of(given);

        given.clear();
        ((List<?>) list.toJava()).clear();

        assertThat(list.asStringList()).containsExactly("a");
    }

    @Test
    void numbersAreExactAndEqualByValue() {
        assertThat(Value.of(1.0)).isEqualTo(Value.of(1)).isEqualTo(Json.parse("10e-1"));
        assertThat(Json.parse("123456789012345678901234567890.50")).hasToString("123456789012345678901234567890.5");
        assertThat(Json.parse("1e999999999")).hasToString("1E+999999999");
        assertThatThrownBy(() -> Value.of(Double.NaN)).isInstanceOf(InvalidInputException.class);
    }

    @Test
    void aSecretNeverSlipsIn() {
        Secret secret = Secret.of("hunter2");

        assertThat(secret)
                .hasToString("[secret]")
                .isEqualTo(Secret.of("hunter2"))
                .isNotEqualTo(Secret.of("other"));
        assertThatThrownBy(() -> Value.of(Map.of("token", secret))).hasMessageContaining("reveal()");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "{\"a\": hunter2}", "{} hunter2", "{\"a\": [1,", "{} {}"})
    void malformedJsonIsRefusedWithoutBeingQuoted(String text) {
        assertThatThrownBy(() -> Json.parse(text, "reply"))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageStartingWith("reply is ")
                .hasMessageNotContaining("hunter2")
                .hasNoCause();
    }

    @Test
    void anyKeysSurviveAPath() {
        Random random = new Random(3);
        for (int i = 0; i < 5000; i++) {
            String outer = RandomValues.text(random);
            String inner = RandomValues.text(random);
            String path = Value.pathOf(outer, inner);
            Value built = Value.emptyMap().with(path, i);

            assertThat(built).isEqualTo(Value.of(Map.of(outer, Map.of(inner, i))));
            assertThat(built.get(path).path()).isEqualTo(path);
        }
    }

    @Test
    void aMapOrSetWithNoOrderOfItsOwnIsSortedAndAnyOtherKeepsIts() {
        Value ordered = Json.parse("{\"z\":1,\"a\":2}");

        assertThat(Value.of(Map.of("e", 1, "port", 2, "b", Set.of("y", "host", "x", "w"), "name", ordered.asMap()))
                        .toJson())
                .isEqualTo("{\"b\":[\"host\",\"w\",\"x\",\"y\"],\"e\":1,\"name\":{\"z\":1,\"a\":2},\"port\":2}");
        assertThat(Value.of(new LinkedHashSet<>(List.of("z", "a"))).toJson()).isEqualTo("[\"z\",\"a\"]");
    }
}

package dev.waybill.scheduling;

import static dev.waybill.scheduling.Fixtures.labels;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Value;
import dev.waybill.core.Yaml;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LabelSelectorTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ''                     | true
            tier=gold              | true
            tier == Gold           | false
            tier!=gold             | false
            zone!=a                | true
            tier in (tin, gold)    | true
            zone notin (a)         | true
            tier,!zone             | true
            size>9,size<11         | true
            size>10                | false
            tier>1                 | false
            empty=                 | true
            empty in ()            | true
            zone=                  | false
            in in (notin)          | true
            """)
    void followsKubernetesGrammar(String text, boolean matches) {
        Map<String, String> labels = labels("tier", "gold", "size", "10", "empty", "", "in", "notin");
        assertThat(LabelSelector.parse(text).matches(labels)).isEqualTo(matches);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a=b,      | expected a label key, but found the end
            a>=1      | at character 3
            a in b    | expected '('
            a in (b   | expected ',' or ')'
            a b       | expected one of
            a>x       | whole number
            A.b/c=d   | invalid-label
            """)
    void saysWhatIsWrongWithBadText(String text, String message) {
        assertThatThrownBy(() -> LabelSelector.parse(text))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContainingAll(text, message);
    }

    @Test
    void textFromARequestCannotAddARequirement() {
        assertThatThrownBy(() -> LabelSelector.of(Map.of("a", "x,b=y"))).hasMessageContaining("invalid-label");
        assertThatThrownBy(() -> LabelSelector.of(Map.of("a!", "x"))).hasMessageContaining("invalid-label");
        assertThatThrownBy(() -> LabelSelector.in("a", List.of("x),b in (y"))).hasMessageContaining("invalid-label");
    }

    @Test
    void spellingAndOrderDoNotAffectEquality() {
        assertThat(LabelSelector.notIn("b", List.of("y", "x")).and(LabelSelector.of(Map.of("a", "1"))))
                .isEqualTo(LabelSelector.parse("b notin (x,y), a in (1), a==1"))
                .hasToString("a=1,b notin (x,y)");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {matchLabel: {a: b}}                                           | matchLabel
            {matchLabels: {a: 1}}                                          | quotes
            {matchExpressions: [{key: a, operator: Gt, values: ["1"]}]}    | matchExpressions[0].operator
            {matchExpressions: [{key: a, operator: In}]}                   | has no values
            {matchExpressions: [{key: a, operator: Exists, values: [b]}]}  | takes no values
            """)
    void refusesABadManifestSelectorByField(String yaml, String message) {
        Value selector = Yaml.standard().parse(yaml, "policy.yaml");
        assertThatThrownBy(() -> LabelSelector.fromManifest(selector)).hasMessageContainingAll("policy.yaml", message);
    }

    @Test
    void anyTextIsRefusedClearlyOrSurvivesARoundTrip() {
        RandomSelectors random = new RandomSelectors(4);
        int accepted = 0;
        for (int i = 0; i < 5000; i++) {
            String text = random.damagedText();
            LabelSelector selector;
            try {
                selector = LabelSelector.parse(text);
            } catch (InvalidInputException e) {
                assertThat(e).hasMessageStartingWith("Label selector");
                continue;
            }
            accepted++;
            assertThat(LabelSelector.parse(selector.toString())).as(text).isEqualTo(selector);
        }
        assertThat(accepted).isBetween(500, 4500);
    }
}

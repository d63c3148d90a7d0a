package dev.waybill.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BindingTest {
    enum Access {
        READ_ONLY,
        WRITE
    }

    record Rule(Access access, int days) {
        Rule {
            if (days < 0) {
                throw new IllegalArgumentException("days must not be negative");
            }
        }
    }

    record Spec(
            String team, List<Rule> rules, Map<String, String> tags, Optional<Duration> ttl, Optional<Secret> key) {}

    static final class Settings {
        private String region = "north";
        private long size;
    }

    @Test
    void bindsARecord() {
        assertThat(spec("{team: a, rules: [{access: read-only, days: 3}], ttl: 1h, key: k, other: 1}")
                        .as(Spec.class))
                .isEqualTo(new Spec(
                        "a",
                        List.of(new Rule(Access.READ_ONLY, 3)),
                        Map.of(),
                        Optional.of(Duration.ofHours(1)),
                        Optional.of(Secret.of("k"))));
    }

    @Test
    void bindsAClassKeepingItsDefaults() {
        Settings settings = spec("{size: 5}").as(Settings.class);

        assertThat(settings.region).isEqualTo("north");
        assertThat(settings.size).isEqualTo(5);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "{} | spec.team is missing",
                "{team: 5} | spec.team must be a string",
                "{team: null} | spec.team must be a string",
                "{team: a, ttl: 1d} | spec.ttl must be a duration",
                "{team: a, rules: [{access: write, days: 1.5}]} | spec.rules[0].days must be a whole number",
                "{team: a, rules: [{access: all, days: 1}]} | spec.rules[0].access must be one of [READ_ONLY, WRITE]",
                "{team: a, rules: [{access: write, days: -1}]} | spec.rules[0] was refused by Rule: days must not be negative",
                "[] | spec must be a map"
            })
    void namesTheFieldThatDoesNotFit(String text, String message) {
        assertThatThrownBy(() -> spec(text).as(Spec.class))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageStartingWith("object.yaml: " + message);
    }

    private static Value spec(String text) {
        return Yaml.standard().parse("spec: " + text, "object.yaml").get("spec");
    }
}

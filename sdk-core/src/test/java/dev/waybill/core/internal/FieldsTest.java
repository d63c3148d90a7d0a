package dev.waybill.core.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.core.Yaml;
import org.junit.jupiter.api.Test;

class FieldsTest {
    @Test
    void reportsEveryProblemAtOnceByField() {
        Fields spec = Fields.of(Yaml.standard()
                .parse("spec: {size: big, pod: {}, vars: [{name: a, typo: 1}], interval: 5m}", "m.yaml")
                .get("spec"));

        spec.requiredString("name");
        assertThat(spec.integer("size")).isEmpty();
        assertThat(spec.duration("interval")).isPresent();
        spec.refuse("pod", "no pod is run");
        spec.objects("vars").forEach(variable -> variable.requiredString("name"));

        assertThat(spec.problems())
                .containsExactly(
                        "m.yaml: spec.name is required",
                        "m.yaml: spec.size must be a whole number, but is a string",
                        "m.yaml: spec.pod is not supported: no pod is run",
                        "m.yaml: spec.vars[0].typo is not a known field; remove it or correct its name");
        assertThatThrownBy(spec::finish).hasMessageStartingWith("4 problems");
    }
}

package dev.waybill.terraform.internal.description;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Json;
import dev.waybill.core.Value;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TemplateTest {
    private static final Value REPLY = Json.parse("""
            {"passed": true, "cost": 12.5, "a-b": "dash", "violations": [{"occurrences": [{"message": "open"}]}]}""");

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ${{ .passed }}                                                   | true
            ${{.cost}} and {{ .cost }}                                       | 12.5 and {{ .cost }}
            Bad: ${{ (index (index .violations 0).occurrences 0).message }}! | Bad: open!
            ${{ index . "a-b" }}                                             | dash
            ${{ eq (len .violations) 0 }}                                    | false
            ${{ and (lt .cost 100.0) (not (ne .passed true)) }}              | true
            """)
    void rendersAsGoDoes(String template, String text) {
        assertThat(Template.parse(template).render(REPLY)).isEqualTo(text);
    }

    @ParameterizedTest
    @ValueSource(strings = {"${{ not .denied }}", "${{ ne .status \"denied\" }}", "${{ index .violations 1 }}"})
    void anAbsentFieldFails(String template) {
        assertThatThrownBy(() -> Template.parse(template).render(REPLY)).isInstanceOf(InvalidInputException.class);
    }

    @Test
    void anyTextIsReadOrRefusedClearly() {
        List<String> pieces = List.of(
                "${{", "}}", "(", ")", ").a", ".", ".cost", "index", "eq", "not", "0", "-1", "\"a\"", "|", "if");
        Random random = new Random(17);
        for (int round = 0; round < 3000; round++) {
            StringBuilder text = new StringBuilder("${{");
            random.ints(random.nextInt(7), 0, pieces.size())
                    .forEach(index -> text.append(' ').append(pieces.get(index)));

            assertThat(catchThrowable(() -> Template.parse(text + " }}").render(REPLY)))
                    .as(text.toString())
                    .matches(thrown -> thrown == null || thrown instanceof InvalidInputException);
        }
    }
}

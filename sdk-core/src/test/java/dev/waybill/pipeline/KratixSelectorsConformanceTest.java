package dev.waybill.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Json;
import dev.waybill.core.Value;
import dev.waybill.testing.Needs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

class KratixSelectorsConformanceTest {
    @TestFactory
    Stream<DynamicTest> readsTheSelectorsFileAsKratixDoes(@TempDir Path directory) throws IOException {
        List<Value> cases = Json.parse(Files.readAllBytes(Needs.shared("data/kratix/selectors-file.json")))
                .get("cases")
                .asList();
        assertThat(cases).isNotEmpty();
        Path file = directory.resolve("destination-selectors.yaml");
        return cases.stream().map(vector -> dynamicTest(vector.get("id").asString(), () -> check(vector, file)));
    }

    private static void check(Value vector, Path file) throws IOException {
        Files.writeString(file, vector.get("text").asString());
        if (vector.has("expected.error")) {
            assertThatThrownBy(() -> DestinationSelector.readAll(file))
                    .isInstanceOf(InvalidInputException.class)
                    .hasMessageContainingAll(
                            file.toString(), vector.get("expected.error").asString());
            return;
        }
        Value actual = Value.of(DestinationSelector.readAll(file).stream()
                .map(selector -> Map.of("directory", selector.directory(), "matchLabels", selector.matchLabels()))
                .toList());
        assertThat(actual).isEqualTo(vector.get("expected.selectors"));
    }
}

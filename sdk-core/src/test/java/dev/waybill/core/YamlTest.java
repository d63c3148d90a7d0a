package dev.waybill.core;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class YamlTest {
    private final Yaml yaml = Yaml.standard();

    @TempDir
    Path directory;

    @ParameterizedTest
    @CsvSource({
        "y, true",
        "Yes, true",
        "ON, true",
        "n, false",
        "off, false",
        "~, null",
        "NULL, null",
        "010, 8",
        "0o17, 15",
        "0X1f, 31",
        "0b101, 5",
        "1_000, 1000",
        "+1, 1",
        "-0x10, -16",
        "08, 8",
        "1e3, 1000",
        "12e03, 12000",
        "1.0, 1",
        "1.10, 1.1",
        ".5, 0.5",
        "1e+21, 1e21",
        "1.0000005e+06, 1000000.5",
        "9223372036854775807, 9223372036854775807",
        "!!int \"7\", 7",
        "!!str 7, \"7\""
    })
    void readsScalarsAsGoDoes(String text, String json) {
        assertThat(parse("a: " + text).get("a")).isEqualTo(Json.parse(json));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "yEs",
                "2031-04-05",
                "2031-04-05T06:07:08Z",
                "12:30",
                "0x",
                "1.2.3",
                "1d",
                "_1",
                "=",
                "<<",
                "NaN",
                "1e999"
            })
    void leavesOtherTextAlone(String text) {
        assertThat(parse("a: " + text).get("a").asString()).isEqualTo(text);
    }

    @Test
    void retypesKeysAndLetsTheLastWin() {
        assertThat(parse("on: 1\n010: 2\n<<: text\na: 3\na: 4"))
                .isEqualTo(Value.of(Map.of("true", 1, "8", 2, "<<", "text", "a", 4)));
        assertThatThrownBy(() -> parse("~: 1")).hasMessageContaining("a key is null");
        assertThatThrownBy(() -> parse("a: .inf")).hasMessageContaining("not finite");
    }

    @Test
    void followsAnchorsAndMerges() {
        Value value = parse("a: &a {p: 1, q: 1}\nb: &b {p: 2, r: 2}\nc:\n  <<: [*a, *b]\n  q: 3");

        assertThat(value.get("c")).isEqualTo(Value.of(Map.of("p", 1, "q", 3, "r", 2)));
        assertThatThrownBy(() -> parse("a: &a [*a]")).hasMessageContaining("alias");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "\uFEFFspec:\r\n  team: é\r\n",
                "# note\n---\n---\nspec: {team: é} # more\n---\n# the end\n",
                "%YAML 1.1\n---\nspec:\n  team: é\n...\n",
                "{\n\t\"spec\": {\n\t\t\"team\":\t\"\\u00e9\"\n\t}\n}\n"
            })
    void readsFilesAsPeopleSaveThem(String text) throws IOException {
        Value expected = Value.of(Map.of("spec", Map.of("team", "é")));

        assertThat(yaml.read(Files.writeString(directory.resolve("a.yaml"), text)))
                .isEqualTo(expected);
        assertThat(parse(text)).isEqualTo(expected);
    }

    @Test
    void readsUtf16AndNamesAnyOtherEncoding() throws IOException {
        Path file = directory.resolve("a.yaml");

        assertThat(yaml.read(Files.writeString(file, "a: é", UTF_16))).isEqualTo(Value.of(Map.of("a", "é")));
        assertThatThrownBy(() -> yaml.read(Files.writeString(file, "a: é!", ISO_8859_1)))
                .hasMessageContainingAll("a.yaml", "UTF-8");
    }

    @Test
    void anErrorGivesThePlaceButNotTheText() {
        assertThatThrownBy(() -> parse("a: 1\npassword: \"hunter2\n"))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContainingAll("test.yaml is malformed", "line 3")
                .hasMessageNotContaining("hunter2")
                .hasNoCause();
        assertThatThrownBy(() -> parse("a: 1\n---\nb: 2")).hasMessageContaining("2 YAML documents");
    }

    @Test
    void refusesAliasBombsOfNodesOfTextAndOfDepth() {
        StringBuilder nodes = new StringBuilder("a0: &a0 []\n");
        StringBuilder depth = new StringBuilder("a0: &a0 []\n");
        for (int i = 1; i < 200; i++) {
            nodes.append("a%d: &a%1$d [*a%d, *a%2$d]\n".formatted(i, i - 1));
            depth.append("a%d: &a%1$d [*a%d]\n".formatted(i, i - 1));
        }
        String text = "a: &a " + "x ".repeat(50_000) + "\nb: [" + "*a, ".repeat(1000) + "]";

        assertThatThrownBy(() -> parse(nodes.toString())).hasMessageContainingAll("test.yaml", "1000000 nodes");
        assertThatThrownBy(() -> parse(depth.toString())).hasMessageContaining("100 levels");
        assertThatThrownBy(() -> parse(text)).hasMessageContaining("bytes, counting aliases");
    }

    @Test
    void limitsAreExactAndCanBeRaised() throws IOException {
        String deep = "[".repeat(101) + "]".repeat(101);
        Path large = directory.resolve("large.yaml");
        try (RandomAccessFile file = new RandomAccessFile(large.toFile(), "rw")) {
            file.setLength((16 << 20) + 1);
        }

        assertThat(parse(deep.substring(1, 201)).isList()).isTrue();
        assertThatThrownBy(() -> parse(deep)).hasMessageContaining("maxDepth");
        assertThat(Yaml.builder().maxDepth(101).build().parse(deep, "x").isList())
                .isTrue();
        assertThatThrownBy(() -> yaml.read(large)).hasMessageContainingAll("large.yaml", "maxBytes");
    }

    @Test
    void readsManifestsFromADirectory() throws IOException {
        FileSet.builder()
                .add("a.yaml", "kind: A\n---\n---\nkind: List\nitems: [{kind: B}, {kind: C}]")
                .add("b/c.json", "{\"kind\": \"D\"}")
                .add("README.md", "not: [yaml")
                .add(".hidden/x.yaml", "kind: Hidden")
                .build()
                .writeTo(directory);

        List<Value> manifests = yaml.readManifests(directory);

        assertThat(manifests)
                .extracting(object -> object.get("kind").asString())
                .containsExactly("A", "B", "C", "D");
        assertThat(manifests.get(2).location()).endsWith("a.yaml (document 3): items[1]");
    }

    @Test
    void aManifestMayOverrideAMergeButNotRepeatAKey() throws IOException {
        Path file = Files.writeString(directory.resolve("a.yaml"), "kind: A\nb: &b {p: 1}\nc: {<<: *b, p: 2}\n");
        assertThat(yaml.readManifests(file).get(0).get("c.p").asInt()).isEqualTo(2);

        Files.writeString(file, "kind: A\nspec: 1\nkind: B\n");
        assertThatThrownBy(() -> yaml.readManifests(file)).hasMessageContainingAll("line 3", "'kind' is repeated");
    }

    @Test
    void writesAsGoDoes() {
        List<String> texts = List.of(
                "a/b.tf", "no", "1e3", "a: b", "12:30", "=", "1.2.3", "-", "two\nlines\n", "w ".repeat(60) + "w");

        assertThat(yaml.write(Value.of(Map.of("files", texts))))
                .isEqualTo("files:\n- a/b.tf\n- \"no\"\n- \"1e3\"\n- 'a: b'\n- \"12:30\"\n- \"=\"\n- 1.2.3\n- \"-\"\n"
                        + "- |\n  two\n  lines\n- " + texts.get(9) + "\n");
        assertThat(yaml.write(Value.of(Map.of("files", List.of())))).isEqualTo("files: []\n");
    }

    @Test
    void whateverIsWrittenReadsBackTheSame() {
        Random random = new Random(1);
        for (int i = 0; i < 5000; i++) {
            Value value = RandomValues.value(random);
            String text = yaml.write(value);

            assertThat(parse(text)).as(text).isEqualTo(value);
            assertThat(Json.parse(Json.writePretty(value))).isEqualTo(value);
        }
    }

    @Test
    void anyTextGivesAValueOrAClearError() {
        Random random = new Random(2);
        int refused = 0;
        for (int i = 0; i < 5000; i++) {
            try {
                parse(RandomValues.text(random) + RandomValues.text(random));
            } catch (InvalidInputException e) {
                assertThat(e).hasMessageStartingWith("test.yaml");
                refused++;
            }
        }
        assertThat(refused).isBetween(500, 4500);
    }

    private Value parse(String text) {
        return yaml.parse(text, "test.yaml");
    }

    @Test
    void theDocumentsOfAFileShareItsLimitOfNodesButNotTheirAnchors() {
        Yaml yaml = Yaml.builder().maxNodes(100).build();

        assertThat(yaml.parseAll("---\na: 1\n".repeat(10), "few")).hasSize(10);
        assertThatThrownBy(() -> yaml.parseAll("---\na: 1\n".repeat(20), "many"))
                .hasMessageContainingAll("many", "maxNodes");
        assertThatThrownBy(() -> yaml.parseAll("a: &x 1\n---\nb: *x", "two")).hasMessageContaining("anchor");
    }
}

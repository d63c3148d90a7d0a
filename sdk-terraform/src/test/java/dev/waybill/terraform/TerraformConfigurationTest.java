package dev.waybill.terraform;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Json;
import dev.waybill.core.Secret;
import dev.waybill.core.Value;
import dev.waybill.testing.Needs;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TerraformConfigurationTest {
    private static final String TRICKY = "${file(\"x\")} %{ if true }a%{ endif } $${b} \"q\" \\ \n $";

    @TempDir
    Path directory;

    private static List<String> awkwardTexts() {
        String[] pieces = {
            "$", "$", "%", "{", "}", "${", "%{", "~", "\"", "\\", "\n", "\r", "\t", "\uFEFF", "\0", "a", " ", "#", "//",
            "é", "😀"
        };
        Random random = new Random(7);
        Set<String> texts =
                new LinkedHashSet<>(List.of(TRICKY, "", "//", "${", "$${", "$$${", "%%{", "%%%{", "${1}", "for"));
        while (texts.size() < 600) {
            texts.add(random.ints(1 + random.nextInt(7), 0, pieces.length)
                    .mapToObj(i -> pieces[i])
                    .collect(Collectors.joining()));
        }
        return List.copyOf(texts);
    }

    @ParameterizedTest
    @ValueSource(strings = {"terraform", "tofu"})
    void anyTextStaysTextInValuesKeysAndExpressions(String program) throws Exception {
        List<String> texts = awkwardTexts();
        Map<String, String> keyed = texts.stream().collect(Collectors.toMap(text -> text, text -> text));
        Expression dash = Expression.reference("local", "dash");
        TerraformConfiguration configuration = TerraformConfiguration.builder()
                .local("dash", "-")
                .variable("texts", Block.of(Map.of("default", keyed)))
                .output("values", texts)
                .output("keys", keyed)
                .output("defaults", Expression.reference("var", "texts"))
                .output("arguments", Expression.call("merge", keyed))
                .output(
                        "indexed",
                        texts.stream()
                                .map(text -> Expression.call("tomap", Map.of(text, text))
                                        .index(text))
                                .toList())
                .output(
                        "joined",
                        texts.stream()
                                .map(text -> Expression.concat(text, dash, text))
                                .toList())
                .build();

        Outputs outputs = new Scratchpad(program, directory)
                .write("main.tf.json", configuration.toJson())
                .apply();

        for (String name : List.of("values", "indexed")) {
            assertThat(outputs.get(name).value().asStringList()).as(name).isEqualTo(texts);
        }
        for (String name : List.of("keys", "defaults", "arguments")) {
            assertThat(outputs.get(name).value().asStringMap()).as(name).containsAllEntriesOf(keyed);
        }
        assertThat(outputs.get("joined").value().asStringList())
                .isEqualTo(texts.stream().map(text -> text + "-" + text).toList());
    }

    @ParameterizedTest
    @ValueSource(strings = {"terraform", "tofu"})
    void everyKindOfBlockIsReadAsMeant(String program) throws Exception {
        Expression first = Expression.reference("terraform_data", "first");
        Block lifecycle = Block.of(Map.of(
                "ignore_changes", List.of(Expression.of("triggers_replace")), "replace_triggered_by", List.of(first)));
        Block farewell = Block.of(Map.of("when", Expression.of("destroy"), "command", "exit 1"));
        TerraformConfiguration configuration = TerraformConfiguration.builder()
                .requiredVersion(">= 1.4")
                .backend("local", Block.of(Map.of("path", "100% $tate.tfstate")))
                .variable(
                        "zones",
                        Block.of(Map.of(
                                "type",
                                Expression.of("list(string)"),
                                "default",
                                List.of(TRICKY),
                                "description",
                                TRICKY)))
                .resource(
                        "terraform_data", "first", Block.of(Map.of("input", new BigDecimal("12345678901234567890.5"))))
                .resource(
                        "terraform_data",
                        "second",
                        Block.builder()
                                .set("input", Expression.of("var.zones[0] # the only one"))
                                .set("depends_on", List.of(first))
                                .block("lifecycle", lifecycle)
                                .block("provisioner", "local-exec", farewell)
                                .build())
                .data(
                        "terraform_remote_state",
                        "other",
                        Block.of(Map.of("count", 0, "backend", "local", "depends_on", List.of(first))))
                .module("echo", "./echo", Block.of(Map.of("text", TRICKY)))
                .output("exact", first.attribute("output"), Block.of(Map.of("description", TRICKY)))
                .output("zone", Expression.reference("terraform_data", "second", "output"))
                .output("echo", Expression.reference("module", "echo", "text"), Block.of(Map.of("sensitive", true)))
                .build();
        Scratchpad pad = new Scratchpad(program, directory)
                .write("main.tf.json", configuration.toJson())
                .write("echo/main.tf", "variable \"text\" {}\noutput \"text\" { value = var.text }\n");

        Outputs outputs = pad.apply();

        assertThat(outputs.get("exact").text()).isEqualTo("12345678901234567890.5");
        assertThat(outputs.get("zone").text()).isEqualTo(TRICKY);
        assertThat(outputs.get("echo")).isEqualTo(Output.sensitive("echo", TRICKY));
        assertThat(directory.resolve("100% $tate.tfstate")).exists();
        pad.run(0, "plan", "-out=plan");
        Value root = Json.parse(pad.run(0, "show", "-json", "plan")).get("configuration.root_module");
        assertThat(root.get("variables.zones.description").asString()).isEqualTo(TRICKY);
        assertThat(root.get("outputs.exact.description").asString()).isEqualTo(TRICKY);
    }

    @Test
    void aliasedProvidersServeResourcesAndModules() throws Exception {
        Needs.providerMirror();
        Expression other = Expression.reference("random", "other");
        TerraformConfiguration configuration = TerraformConfiguration.builder()
                .requiredProvider("random", "hashicorp/random", ">= 3.0")
                .provider("random", Block.empty())
                .provider("random", Block.of(Map.of("alias", "other")))
                .resource("random_id", "id", Block.of(Map.of("provider", other, "byte_length", 1, "prefix", TRICKY)))
                .module("child", "./child", Block.of(Map.of("providers", Map.of("random", other))))
                .output("id", Expression.reference("random_id", "id", "hex"))
                .build();
        String child = TerraformConfiguration.builder()
                .requiredProvider("random", "hashicorp/random", ">= 3.0")
                .build()
                .toJson();

        Outputs outputs = new Scratchpad("terraform", directory)
                .write("main.tf.json", configuration.toJson())
                .write("child/main.tf.json", child)
                .apply();

        assertThat(outputs.get("id").text()).startsWith(TRICKY);
        assertThat(directory.resolve("terraform.tfstate")).content().contains("random\\\"].other");
    }

    @Test
    void refusesWhatAPlaceCannotHold() {
        TerraformConfiguration.Builder builder =
                TerraformConfiguration.builder().output("taken", 1).provider("aws", Block.empty());
        Map<String, Runnable> refusals = Map.of(
                "terraform backend s3: key cannot contain ${",
                        () -> builder.backend("s3", Block.of(Map.of("key", "${x}"))),
                "module m: source cannot contain ${", () -> builder.module("m", "./%{x}", Block.empty()),
                "variable v: default is not evaluated",
                        () -> builder.variable("v", Block.of(Map.of("default", Expression.of("1")))),
                "resource t r: depends_on takes a reference",
                        () -> builder.resource("t", "r", Block.of(Map.of("depends_on", List.of("a.b")))),
                "lifecycle is a nested block",
                        () -> builder.resource("t", "r", Block.of(Map.of("lifecycle", Map.of()))),
                "'a.b' cannot be the name", () -> builder.resource("t", "a.b", Block.empty()),
                "'x}${y' cannot be the name", () -> Expression.reference("var", "x}${y"),
                "output taken is defined twice", () -> builder.output("taken", 2),
                "configured twice", () -> builder.provider("aws", Block.empty()),
                "A secret cannot be written", () -> builder.local("l", List.of(Secret.of("s"))));

        refusals.forEach((message, call) -> assertThatThrownBy(call::run)
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining(message));
    }

    @Test
    void differentPartsNeverShareAnIdentifier() {
        String[] pieces = {"a", "2e", "_", "__", "-", ".", "1", "é", ""};
        Random random = new Random(11);
        Map<String, List<String>> seen = new HashMap<>();
        for (int i = 0; i < 20_000; i++) {
            String[] rest = Stream.generate(() -> pieces[random.nextInt(9)] + pieces[random.nextInt(9)])
                    .limit(random.nextInt(3))
                    .toArray(String[]::new);
            String first = pieces[random.nextInt(8)] + pieces[random.nextInt(9)];
            List<String> parts =
                    Stream.concat(Stream.of(first), Stream.of(rest)).toList();
            String name = TerraformConfiguration.identifier(first, rest);

            assertThat(name).matches("[A-Za-z_][A-Za-z0-9_-]*");
            assertThat(seen.computeIfAbsent(name, key -> parts)).isEqualTo(parts);
        }
        assertThat(TerraformConfiguration.identifier("default", "my-assets.v2")).isEqualTo("default__my-assets_2ev2");
    }

    @ParameterizedTest
    @ValueSource(strings = {"terraform", "tofu"})
    void aResourceIsRenamedAdoptedAndReleasedWithoutBeingDestroyed(String program) throws Exception {
        Scratchpad root = new Scratchpad(program, directory);
        TerraformConfiguration before = TerraformConfiguration.builder()
                .resource("terraform_data", "old", Block.empty())
                .resource("terraform_data", "released", Block.empty())
                .build();
        root.write("main.tf.json", before.toJson()).apply();
        Expression renamed = Expression.reference("terraform_data", "new");
        TerraformConfiguration after = TerraformConfiguration.builder()
                .resource("terraform_data", "new", Block.empty())
                .resource("terraform_data", "adopted", Block.empty())
                .moved(Expression.reference("terraform_data", "old"), renamed)
                .importResource(Expression.reference("terraform_data", "adopted"), Block.of(Map.of("id", "${kept}")))
                .removed(Expression.reference("terraform_data", "released"))
                .check(
                        "named",
                        Block.builder()
                                .block(
                                        "assert",
                                        Block.of(Map.of(
                                                "condition",
                                                Expression.call("startswith", renamed.attribute("id"), "?"),
                                                "error_message",
                                                "not ${evaluated}")))
                                .build())
                .build();

        assertThat(root.write("main.tf.json", after.toJson()).run(0, "apply", "-auto-approve", "-no-color"))
                .contains("1 imported, 0 added, 0 changed, 0 destroyed", "id=${kept}", "not ${evaluated}");
        assertThat(root.run(0, "state", "list").lines())
                .containsExactly("terraform_data.adopted", "terraform_data.new");
    }
}

package dev.waybill.terraform;

import static dev.waybill.terraform.CliFixture.APPLY;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.core.Value;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Seeded properties of the text that the engine writes for Terraform and reads from it. */
class CliTextPropertyTest {
    private final Random random = new Random(12);

    private String textOf(int pieces, String... alphabet) {
        StringBuilder text = new StringBuilder();
        random.ints(random.nextInt(pieces + 1), 0, alphabet.length).forEach(i -> text.append(alphabet[i]));
        return text.toString();
    }

    @ParameterizedTest
    @ValueSource(strings = {"terraform", "tofu"})
    void terraformReadsAnySettingBackAsItWasGiven(String tool, @TempDir Path root) {
        Map<String, String> texts = new HashMap<>();
        for (int i = 0; i < 300; i++) {
            String[] awkward = {"$", "%", "{", "}", "\"", "\\", "\n", "\t", "\r", "é", "😀", "a", "u007b", "~", "#"};
            texts.put(textOf(6, awkward), textOf(8, awkward));
        }
        String attribute = Backend.ofModule().with("value", texts).block().configFile();
        CliFixture cli = new CliFixture(root, tool).write("main.tf", "output \"texts\" {\n" + attribute + "}\n");

        assertThat(cli.unit().build().run(APPLY).outputs().get("texts").value()).isEqualTo(Value.of(texts));
    }

    @Test
    void noLeadingCommentChangesHowACustomBackendIsRead() {
        String bare = "backend \"s3\" {}";
        for (int round = 0; round < 500; round++) {
            String trivia =
                    textOf(5, " ", "\r\n", "\uFEFF", "# terraform {\n", "// cloud {\r\n", "/* backend \"gcs\" {\n*/");

            assertThat(Backend.custom(trivia + bare)).isEqualTo(Backend.custom(bare));
            assertThat(Backend.custom(trivia + "terraform {\n" + bare + "\n}")).isEqualTo(Backend.custom(bare));
        }
    }

    @Test
    void aLocksDescriptionIsReadWhateverSurroundsItAndNeverThrows() {
        Instant created = Instant.parse("2026-03-01T10:00:00.5Z");
        for (int round = 0; round < 500; round++) {
            String noise = textOf(6, "ID: other\n", "Who:\n", "Created: soon\n", "error ", "\n", ":");
            String detail = noise + "Lock Info:\n  ID:   id-" + round
                    + "\n  Who:  a@b\n  Created:  2026-03-01 12:00:00.5 +0200 EET\n" + noise;

            StateLock lock =
                    StateLock.describedBy(detail, created.plusSeconds(round)).orElseThrow();

            assertThat(lock.id() + " " + lock.holder()).isEqualTo("id-" + round + " a@b");
            assertThat(lock.age()).contains(Duration.ofSeconds(round));
            assertThat(StateLock.describedBy(noise, created)).isEmpty();
            assertThat(StateLock.describedBy("Lock Info:\n" + noise, created).flatMap(StateLock::created))
                    .isEmpty();
        }
    }
}

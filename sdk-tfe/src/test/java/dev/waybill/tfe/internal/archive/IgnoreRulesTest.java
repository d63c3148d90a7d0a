package dev.waybill.tfe.internal.archive;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.core.InvalidInputException;
import java.nio.charset.StandardCharsets;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class IgnoreRulesTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "'' | .git/config | true",
                "'' | a/.terraform/providers/p | true",
                "'' | .terraform/modules/m/main.tf | false",
                "'' | .terraform/modules/m/.git/HEAD | true",
                "'' | terraform.tfstate | false",
                "'' | .gitignore | false",
                "build | a/build | true",
                "build | build/out | false",
                "build/ | x/build/out | true",
                "a/b/ | x/a/b/c | true",
                "/a/b/ | x/a/b/c | false",
                "/a/b/ | a/b/c | true",
                "dir/;!dir/keep | dir/keep | false",
                "!dir/keep;dir/ | dir/keep | true",
                "/*.md | docs/a.md | false",
                "*.md | docs/a.md | true",
                "/a/**/z | a/b/c/z | true",
                "/a/**/z | a/z | true",
                "/a?c | a/c | false",
                "a?c | abc | true",
                "a.c | abc | false",
                "[ab].tf | b.tf | true",
                "[^ab].tf | b.tf | false",
                "a+b.txt | a+b.txt | true",
                "a+b.txt | aab.txt | false",
                "\\#x | #x | true",
                "'#x' | '#x' | false",
                "'   ;!' | a | false",
                "🚀/ | 🚀/a | true"
            })
    void matchesAsTerraformDoes(String lines, String path, boolean excluded) {
        assertThat(rules(lines.replace(';', '\n')).excludes(path)).isEqualTo(excluded);
    }

    @ParameterizedTest
    @ValueSource(strings = {"\uFEFFsecrets/\n", "a\r\nsecrets/\r\n", "a\rsecrets/", "\n  \n# note\n\t secrets/ \t"})
    void readsAFileAsPeopleSaveIt(String text) {
        assertThat(rules(text).excludes("secrets/key")).isTrue();
    }

    @Test
    void refusesWhatItCannotReadAndDoesNotUploadRegardless() {
        assertThatThrownBy(() -> IgnoreRules.parse("secrets/".getBytes(StandardCharsets.UTF_16)))
                .hasMessageContaining("UTF-8");
        assertThatThrownBy(() -> rules("a[b"))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining("'a[b'");
    }

    @Test
    void manyStarsDoNotMultiplyTheWork() {
        IgnoreRules rules =
                rules("*-".repeat(200) + "*.bak\n" + "**/a/".repeat(200) + "z\n" + "**/".repeat(100_000) + "y");

        assertThat(rules.excludes("a-".repeat(400) + "x.tf")).isFalse();
        assertThat(rules.excludes("a-".repeat(400) + "x.bak")).isTrue();
        assertThat(rules.excludes("a/".repeat(400) + "x")).isFalse();
        assertThat(rules.excludes("a/".repeat(400) + "z")).isTrue();
    }

    @Test
    void aFolderIsSkippedOnlyIfEverythingInItIsExcluded() {
        Random random = new Random(5);
        int skipped = 0;
        for (int i = 0; i < 3000; i++) {
            IgnoreRules rules =
                    rules(text(random, 8, "a", "b", "/", "/", "*", "**", "?", "\n", "\n!", "+", "(", "\\", "$"));
            String folder = text(random, 1, "a", "b", "a/b") + "/";
            if (rules.excludesAllUnder(folder)) {
                skipped++;
                assertThat(rules.excludes(folder + text(random, 3, "a", "b", "a/b")))
                        .isTrue();
            }
        }
        assertThat(skipped).isPositive();
    }

    private static String text(Random random, int mostParts, String... parts) {
        return random.ints(1L + random.nextInt(mostParts), 0, parts.length)
                .mapToObj(i -> parts[i])
                .collect(Collectors.joining());
    }

    private static IgnoreRules rules(String text) {
        return IgnoreRules.parse(text.getBytes(UTF_8));
    }
}

package dev.waybill.core.internal;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.core.Value;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class MaskerTest {
    @Test
    void hidesASecretWholeEscapedAndLineByLine() {
        Masker masker = new Masker(List.of("first \"line\"\nsecond line\n"));

        assertThat(masker.mask("a first \"line\"\nsecond line b")).isEqualTo("a [secret] b");
        assertThat(masker.mask("a first \\\"line\\\"\\nsecond line\\n b")).isEqualTo("a [secret] b");
        assertThat(masker.mask("> second line")).isEqualTo("> [secret]");
        assertThat(masker.mask("> second\n  line")).isEqualTo("> [secret]");
    }

    @Test
    void hidesAVeryLongSecret() {
        String secret = "word ".repeat(50_000) + "end";

        assertThat(new Masker(List.of(secret)).mask("<" + secret + ">")).isEqualTo("<[secret]>");
    }

    @Test
    void hidesOverlappingSecretsEntirely() {
        assertThat(new Masker(List.of("abcdef", "defghi")).mask("<abcdefghi>")).isEqualTo("<[secret]>");
    }

    @Test
    void hidesAShortSecretOnlyWhereItStandsAlone() {
        assertThat(new Masker(List.of("12", "", " ")).mask("pin 12, port 5120")).isEqualTo("pin [secret], port 5120");
    }

    @Test
    void hidesKeysStringsAndNumbersInAValue() {
        Value value = Value.of(Map.of("hunter2", List.of("x hunter2", 4242, 7)));

        assertThat(new Masker(List.of("hunter2", "4242")).mask(value).toJson())
                .isEqualTo("{\"[secret]\":[\"x [secret]\",\"[secret]\",7]}");
    }

    @Test
    void aSecretIsRevealedAsAKeyTooButNotAsAPartOfOne() {
        Masker masker = new Masker(List.of("admin"));

        assertThat(masker.isRevealedBy(Value.of(List.of(Map.of("admin", true)))))
                .isTrue();
        assertThat(masker.isRevealedBy(Value.of(Map.of("admin_port", 80)))).isFalse();
    }

    @Test
    void hidesWhatSurroundsACharacterHoweverThatIsEscaped() {
        Masker masker = new Masker(List.of("open\uD83D\uDD11sesame", "ring\u0007twice"));

        assertThat(masker.mask("open\\U0001F511sesame ring\\atwice ring\\x07twice"))
                .doesNotContain("open", "sesame", "ring", "twice");
    }

    @Test
    void noSecretSurvivesInAnyText() {
        Random random = new Random(6);
        for (int round = 0; round < 500; round++) {
            List<String> secrets = List.of(text(random, 4 + random.nextInt(5)), text(random, 4 + random.nextInt(5)));
            String text = text(random, 5) + secrets.get(0) + text(random, random.nextInt(3)) + secrets.get(1);

            assertThat(new Masker(secrets).mask(text)).doesNotContain(secrets);
        }
    }

    private static String text(Random random, int length) {
        String alphabet = "ab\\\"$.*(é";
        return random.ints(length, 0, alphabet.length())
                .mapToObj(i -> alphabet.substring(i, i + 1))
                .collect(joining());
    }

    @Test
    void hidesASecretAsTerraformNormalisesAndQuotesIt() {
        Masker masker = new Masker(List.of("cafe\u0301-key", "a<b>&c", "x${y}\u00a0z"));

        assertThat(masker.mask("caf\u00e9-key a\\u003cb\\u003e\\u0026c x$${y}\\u00a0z"))
                .isEqualTo("[secret] [secret] [secret]");
    }

    @Test
    void findsJustWhatSearchingForEachWordFinds() {
        Random random = new Random(7);
        for (int round = 0; round < 500; round++) {
            List<String> words = Stream.generate(() -> text(random, 1 + random.nextInt(3)))
                    .limit(30)
                    .toList();
            String text = text(random, 60);
            BitSet expected = new BitSet();
            for (String word : words) {
                for (int at = text.indexOf(word); at >= 0; at = text.indexOf(word, at + 1)) {
                    expected.set(at, at + word.length());
                }
            }

            assertThat(new WordFinder(words).coveredIn(text)).isEqualTo(expected);
        }
    }
}

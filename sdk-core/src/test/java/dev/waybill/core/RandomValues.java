package dev.waybill.core;

import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;

/** Seeded values made of the pieces that trouble YAML, JSON and paths. */
final class RandomValues {
    private static final List<String> PIECES = List.of(
            "a",
            "b",
            "y",
            "no",
            "null",
            "~",
            "0",
            "1",
            "8",
            "0x",
            "0o",
            "e",
            ".",
            "_",
            "-",
            "+",
            ":",
            ": ",
            " ",
            "  ",
            "\n",
            "\r",
            "\t",
            "#",
            " #",
            "'",
            "\"",
            "\\",
            "[",
            "]",
            "{",
            "}",
            ",",
            "&",
            "*",
            "!",
            "|",
            ">",
            "%",
            "@",
            "`",
            "?",
            "<<",
            "=",
            "---",
            "...",
            ".inf",
            "2031-04-05",
            "é",
            "\u0085",
            "\u00a0",
            "\u2028",
            "\uFEFF",
            "\0",
            "\u001b",
            "😀");

    private RandomValues() {}

    static String text(Random random) {
        StringBuilder text = new StringBuilder();
        for (int i = random.nextInt(5); i > 0; i--) {
            text.append(PIECES.get(random.nextInt(PIECES.size())));
        }
        return text.toString();
    }

    static Value value(Random random) {
        return Value.of(tree(random, 3));
    }

    private static Object tree(Random random, int depth) {
        return switch (random.nextInt(depth == 0 ? 7 : 12)) {
            case 0 -> null;
            case 1 -> random.nextBoolean();
            case 2 -> BigDecimal.valueOf(random.nextLong(), random.nextInt(40) - 20);
            case 3, 4, 5, 6 -> text(random);
            case 7, 8 ->
                Stream.generate(() -> tree(random, depth - 1))
                        .limit(random.nextInt(4))
                        .toList();
            default -> {
                Map<String, Object> map = new LinkedHashMap<>();
                for (int i = random.nextInt(4); i > 0; i--) {
                    map.put(text(random), tree(random, depth - 1));
                }
                yield map;
            }
        };
    }
}

package dev.waybill.tfe.internal.discovery;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Json;
import dev.waybill.core.Value;
import dev.waybill.core.internal.Disk;
import dev.waybill.core.internal.Text;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the tokens in a configuration file of the Terraform CLI, which is HCL or JSON, and passes over all else. */
final class CliConfiguration {
    /** White space and comments; then a string, a heredoc, a word or a sign. */
    private static final Pattern LEXEME = Pattern.compile(
            "\\s++|(?:#|//)[^\\r\\n]*+|/\\*.*?\\*/"
                    + "|(\"(?:[^\"\\\\\\n]++|\\\\.)*+\"|<<-?(\\w+)\\r?\\n.*?^[ \\t]*\\2$|[\\w.+-]++|[{}\\[\\]=,:])",
            Pattern.DOTALL | Pattern.MULTILINE);

    private CliConfiguration() {}

    /** Each host's token. No message quotes the file, which holds secrets. */
    static Map<String, String> tokens(Path file) {
        String text;
        try {
            text = Text.withoutBom(Files.readString(file));
        } catch (IOException failure) {
            throw Disk.unreadable(file, failure);
        }
        return text.stripLeading().startsWith("{") ? fromJson(text, file) : fromHcl(text, file);
    }

    private static Map<String, String> fromJson(String text, Path file) {
        Map<String, String> tokens = new LinkedHashMap<>();
        Json.parse(text, file.toString())
                .find("credentials")
                .map(Value::asMap)
                .orElse(Map.of())
                .forEach((host, entry) -> entry.find("token").ifPresent(token -> tokens.put(host, token.asString())));
        return tokens;
    }

    private static Map<String, String> fromHcl(String text, Path file) {
        Map<String, String> tokens = new LinkedHashMap<>();
        Deque<List<String>> blocks = new ArrayDeque<>();
        List<String> words = new ArrayList<>();
        Matcher lexeme = LEXEME.matcher(text);
        boolean assigning = false;
        for (int at = 0; at < text.length(); at = lexeme.end()) {
            if (!lexeme.region(at, text.length()).lookingAt()) {
                throw malformed(file, text, at, "a string or a comment is not closed, or a character is out of place");
            }
            String word = lexeme.group(1);
            if (word == null) {
                continue;
            }
            switch (word) {
                case "{", "[" -> blocks.addLast(List.copyOf(words));
                case "}", "]" -> {
                    if (blocks.pollLast() == null) {
                        throw malformed(file, text, at, "it closes a block that is not open");
                    }
                }
                case "," -> {}
                case "=", ":" -> {
                    assigning = true;
                    continue;
                }
                default -> {
                    if (!assigning) {
                        words.add(word.replace("\"", ""));
                        continue;
                    }
                    List<String> key = new ArrayList<>();
                    blocks.forEach(key::addAll);
                    key.addAll(words);
                    if (key.size() == 3
                            && key.get(0).equals("credentials")
                            && key.get(2).equals("token")) {
                        if (!word.matches("\"[^\\\\]*\"")) {
                            throw malformed(file, text, at, "the token is not a plain string in double quotes");
                        }
                        tokens.put(key.get(1), word.replace("\"", ""));
                    }
                }
            }
            words.clear();
            assigning = false;
        }
        if (!blocks.isEmpty()) {
            throw malformed(file, text, text.length(), "a block is not closed");
        }
        return tokens;
    }

    private static InvalidInputException malformed(Path file, String text, int at, String cause) {
        long line = 1 + text.chars().limit(at).filter(c -> c == '\n').count();
        return new InvalidInputException("Cannot read " + file + " at line " + line + ": " + cause
                + ". Correct it, or give the token another way.");
    }
}

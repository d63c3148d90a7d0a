package dev.waybill.core;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import dev.waybill.core.internal.syntax.Numbers;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reads and writes {@link Value}s as JSON. Thread-safe. Numbers stay exact, and the last of a repeated key wins.
 *
 * <p>Malformed input throws an {@link InvalidInputException} with the line and column but none of the text, which may
 * be secret. An {@code origin} is the name that such messages, and later those of the value, give to the input.
 */
public final class Json {
    private static final JsonFactory FACTORY = JsonFactory.builder()
            .disable(StreamReadFeature.AUTO_CLOSE_SOURCE)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxStringLength(Integer.MAX_VALUE)
                    .build())
            .build();

    private static final int LONG_TEXT = 4096;

    private Json() {}

    /** Parses text that has no name. */
    public static Value parse(String text) {
        return parse(text, "");
    }

    /** Parses exactly one JSON value. */
    public static Value parse(String text, String origin) {
        return parse(text.getBytes(StandardCharsets.UTF_8), origin);
    }

    /** Parses bytes that have no name. */
    public static Value parse(byte[] bytes) {
        return parse(bytes, "");
    }

    /** Parses exactly one JSON value, with or without a byte order mark. */
    public static Value parse(byte[] bytes, String origin) {
        return parse(new ByteArrayInputStream(bytes), origin);
    }

    /** Parses a stream that has no name. */
    public static Value parse(InputStream stream) {
        return parse(stream, "");
    }

    /**
     * Reads the stream to its end and leaves it open. Bounding its size is the caller's job.
     *
     * @throws WaybillException caused by the {@link IOException}, if the stream fails
     */
    public static Value parse(InputStream stream, String origin) {
        String name = origin.isEmpty() ? "The input" : origin;
        try (JsonParser parser = FACTORY.createParser(stream)) {
            if (parser.nextToken() == null) {
                throw new InvalidInputException(name + " is empty where JSON is expected");
            }
            Object tree = read(parser, new HashMap<>());
            if (parser.nextToken() != null) {
                throw malformed(name, parser.currentTokenLocation());
            }
            return new Value(tree, origin);
        } catch (StreamConstraintsException | NumberFormatException | ArithmeticException e) {
            throw new InvalidInputException(
                    name + " is JSON nested too deeply (over 1000 levels), or has a key or number too long to read");
        } catch (JsonProcessingException e) {
            throw malformed(name, e.getLocation());
        } catch (IOException e) {
            throw new WaybillException(name + " could not be read: " + e, e);
        }
    }

    /** One line with no spaces, keys in their order. */
    static String write(Value value) {
        return write(value, null);
    }

    /** Indented by two spaces and ending in a newline, for a file that people read. */
    public static String writePretty(Value value) {
        DefaultIndenter indenter = new DefaultIndenter("  ", "\n");
        Separators separators = Separators.createDefaultInstance()
                .withObjectFieldValueSpacing(Separators.Spacing.AFTER)
                .withObjectEmptySeparator("")
                .withArrayEmptySeparator("");
        DefaultPrettyPrinter printer = new DefaultPrettyPrinter(separators);
        return write(value, printer.withObjectIndenter(indenter).withArrayIndenter(indenter)) + "\n";
    }

    private static InvalidInputException malformed(String name, @Nullable JsonLocation at) {
        return new InvalidInputException(name + " is malformed JSON"
                + (at == null ? "" : " at line " + at.getLineNr() + ", column " + at.getColumnNr()));
    }

    /** @param longTexts each is kept once, since a plan repeats a large value up to four times */
    private static @Nullable Object read(JsonParser parser, Map<String, String> longTexts) throws IOException {
        switch (parser.currentToken()) {
            case START_OBJECT -> {
                Map<String, @Nullable Object> entries = new LinkedHashMap<>();
                for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
                    parser.nextToken();
                    entries.put(key, read(parser, longTexts));
                }
                return entries;
            }
            case START_ARRAY -> {
                List<@Nullable Object> items = new ArrayList<>();
                while (parser.nextToken() != JsonToken.END_ARRAY) {
                    items.add(read(parser, longTexts));
                }
                return items;
            }
            case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> {
                boolean small = parser.hasToken(JsonToken.VALUE_NUMBER_INT)
                        && parser.getNumberType() != JsonParser.NumberType.BIG_INTEGER;
                return small ? Long.valueOf(parser.getLongValue()) : Numbers.normalise(parser.getDecimalValue());
            }
            case VALUE_TRUE, VALUE_FALSE -> {
                return parser.getBooleanValue();
            }
            default -> {
                String text = parser.getValueAsString();
                return text == null || text.length() < LONG_TEXT
                        ? text
                        : longTexts.computeIfAbsent(text, first -> first);
            }
        }
    }

    private static String write(Value value, @Nullable DefaultPrettyPrinter printer) {
        StringWriter text = new StringWriter();
        try (JsonGenerator generator = FACTORY.createGenerator(text).setPrettyPrinter(printer)) {
            writeTree(value.tree(), generator);
        } catch (IOException e) {
            throw new WaybillException("A value could not be written as JSON: " + e.getMessage(), e);
        }
        return text.toString();
    }

    private static void writeTree(@Nullable Object tree, JsonGenerator generator) throws IOException {
        if (tree instanceof Map<?, ?> map) {
            generator.writeStartObject();
            for (Map.Entry<?, ?> entry : map.entrySet()) {
                generator.writeFieldName((String) entry.getKey());
                writeTree(entry.getValue(), generator);
            }
            generator.writeEndObject();
        } else if (tree instanceof List<?> list) {
            generator.writeStartArray();
            for (Object item : list) {
                writeTree(item, generator);
            }
            generator.writeEndArray();
        } else if (tree instanceof Number number) {
            generator.writeNumber(Numbers.format(number));
        } else {
            generator.writeObject(tree);
        }
    }
}

package dev.waybill.core.internal.syntax;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.internal.Disk;
import dev.waybill.core.internal.Text;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.io.StringReader;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.events.Event;
import org.yaml.snakeyaml.parser.Parser;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.reader.ReaderException;
import org.yaml.snakeyaml.reader.StreamReader;
import org.yaml.snakeyaml.reader.UnicodeReader;

/** Reads YAML into plain trees, one a document and null for a blank one, within limits. Immutable. */
public final class YamlReader {
    public static final int MAX_BYTES = 16 << 20;
    public static final int MAX_DEPTH = 100;
    public static final int MAX_NODES = 1_000_000;

    final int maxBytes;
    final int maxDepth;
    final int maxNodes;

    /** How a document is taken. */
    enum Mode {
        PLAIN,
        SCALARS_AS_TEXT,
        UNIQUE_KEYS
    }

    public YamlReader(int maxBytes, int maxDepth, int maxNodes) {
        this.maxBytes = maxBytes;
        this.maxDepth = maxDepth;
        this.maxNodes = maxNodes;
    }

    public List<@Nullable Object> read(Path file) {
        return documents(open(file), file.toString(), Mode.PLAIN);
    }

    /** Refuses a key that one map repeats, where {@link #read} lets the last win. */
    public List<@Nullable Object> readWithUniqueKeys(Path file) {
        return documents(open(file), file.toString(), Mode.UNIQUE_KEYS);
    }

    public List<@Nullable Object> parse(String text, String origin) {
        if (text.length() > maxBytes) {
            throw tooLarge(origin);
        }
        return documents(new StringReader(text), origin, Mode.PLAIN);
    }

    /** Reads every scalar but null as the text that Go gives it in a field of type string. */
    public static List<@Nullable Object> readAsText(Path file) {
        YamlReader reader = new YamlReader(MAX_BYTES, MAX_DEPTH, MAX_NODES);
        return reader.documents(reader.open(file), file.toString(), Mode.SCALARS_AS_TEXT);
    }

    private Reader open(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            // The size refuses a large file unread; the bounded read catches a pipe, which reports none.
            byte[] bytes = Files.size(file) > maxBytes ? null : in.readNBytes(maxBytes);
            if (bytes == null || in.read() >= 0) {
                throw tooLarge(file.toString());
            }
            return new UnicodeReader(new ByteArrayInputStream(bytes));
        } catch (IOException e) {
            throw Disk.unreadable(file, e);
        }
    }

    private List<@Nullable Object> documents(Reader text, String origin, Mode mode) {
        LoaderOptions options = new LoaderOptions();
        options.setCodePointLimit(Integer.MAX_VALUE);
        Parser parser = new ParserImpl(new StreamReader(text), options);
        YamlDocument document = new YamlDocument(parser, this, origin, mode);
        List<@Nullable Object> documents = new ArrayList<>();
        // No cause is kept below, because SnakeYAML's messages quote the line, which may hold a secret.
        try {
            while (!parser.checkEvent(Event.ID.StreamEnd)) {
                if (parser.getEvent().is(Event.ID.DocumentStart)) {
                    documents.add(document.readNext());
                }
            }
            return documents;
        } catch (MarkedYAMLException e) {
            throw YamlDocument.malformed(origin, e.getProblemMark(), Text.oneLine(e.getProblem()));
        } catch (ReaderException e) {
            throw new InvalidInputException(String.format(
                    "%s is malformed: it has the control character U+%04X; save it as UTF-8 text",
                    origin, e.getCodePoint()));
        } catch (YAMLException | IllegalArgumentException e) {
            throw new InvalidInputException(origin + " is malformed: "
                    + (e.getCause() instanceof CharacterCodingException
                            ? "it is not valid UTF-8; save it with that encoding"
                            : "it is not YAML"));
        }
    }

    private InvalidInputException tooLarge(String origin) {
        return new InvalidInputException(
                origin + " is over the limit of " + maxBytes + " bytes; split it, or raise maxBytes on Yaml.builder()");
    }
}

package dev.waybill.core.internal.syntax;

import dev.waybill.core.WaybillException;
import java.io.IOException;
import java.io.StringWriter;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.DumperOptions.FlowStyle;
import org.yaml.snakeyaml.DumperOptions.ScalarStyle;
import org.yaml.snakeyaml.emitter.Emitter;
import org.yaml.snakeyaml.events.DocumentEndEvent;
import org.yaml.snakeyaml.events.DocumentStartEvent;
import org.yaml.snakeyaml.events.ImplicitTuple;
import org.yaml.snakeyaml.events.MappingEndEvent;
import org.yaml.snakeyaml.events.MappingStartEvent;
import org.yaml.snakeyaml.events.ScalarEvent;
import org.yaml.snakeyaml.events.SequenceEndEvent;
import org.yaml.snakeyaml.events.SequenceStartEvent;
import org.yaml.snakeyaml.events.StreamEndEvent;
import org.yaml.snakeyaml.events.StreamStartEvent;

/** Writes a plain tree in the layout that Go gives it, so that files shared with Kratix have the same bytes. */
public final class YamlWriter {
    private YamlWriter() {}

    public static String write(@Nullable Object tree) {
        DumperOptions options = new DumperOptions();
        options.setSplitLines(false);
        StringWriter text = new StringWriter();
        Emitter emitter = new Emitter(text, options);
        try {
            emitter.emit(new StreamStartEvent(null, null));
            emitter.emit(new DocumentStartEvent(null, null, false, null, null));
            emit(tree, emitter);
            emitter.emit(new DocumentEndEvent(null, null, false));
            emitter.emit(new StreamEndEvent(null, null));
        } catch (IOException e) {
            throw new WaybillException("A value could not be written as YAML: " + e.getMessage(), e);
        }
        return text.toString();
    }

    private static void emit(@Nullable Object tree, Emitter emitter) throws IOException {
        if (tree instanceof Map<?, ?> map) {
            emitter.emit(new MappingStartEvent(null, null, true, null, null, FlowStyle.BLOCK));
            for (Map.Entry<?, ?> entry : map.entrySet()) {
                emit(entry.getKey(), emitter);
                emit(entry.getValue(), emitter);
            }
            emitter.emit(new MappingEndEvent(null, null));
        } else if (tree instanceof List<?> list) {
            emitter.emit(new SequenceStartEvent(null, null, true, null, null, FlowStyle.BLOCK));
            for (Object item : list) {
                emit(item, emitter);
            }
            emitter.emit(new SequenceEndEvent(null, null));
        } else {
            String text = tree instanceof Number number ? Numbers.format(number) : String.valueOf(tree);
            ScalarStyle style = tree instanceof String ? styleOf(text) : ScalarStyle.PLAIN;
            emitter.emit(new ScalarEvent(null, null, new ImplicitTuple(true, true), text, null, null, style));
        }
    }

    /** The emitter itself falls back to quotes where the style asked for cannot hold the text. */
    private static ScalarStyle styleOf(String text) {
        for (int i = 0; i < text.length(); i++) {
            // Outside double quotes, these are read back as other characters or not at all.
            if ("\r\t\u0085\u2028\u2029\uFEFF".indexOf(text.charAt(i)) >= 0) {
                return ScalarStyle.DOUBLE_QUOTED;
            }
        }
        if (YamlScalars.needsQuotes(text) || text.isBlank()) {
            return ScalarStyle.DOUBLE_QUOTED;
        }
        return text.indexOf('\n') >= 0 ? ScalarStyle.LITERAL : ScalarStyle.PLAIN;
    }
}

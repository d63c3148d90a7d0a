package dev.waybill.pipeline;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Value;
import dev.waybill.core.internal.Text;
import dev.waybill.core.internal.syntax.YamlReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The shape of {@code destination-selectors.yaml}. */
final class SelectorsFile {
    static final String NAME = "destination-selectors.yaml";

    private SelectorsFile() {}

    /** As in Kratix: only the first document counts, field names match in any case, and other fields are ignored. */
    static List<DestinationSelector> read(Path file) {
        List<@Nullable Object> documents = Files.notExists(file) ? List.of() : YamlReader.readAsText(file);
        if (documents.isEmpty() || documents.get(0) == null) {
            return List.of();
        }
        if (!(documents.get(0) instanceof List<?> entries)) {
            throw malformed(file, "it must be a list of entries such as '- matchLabels: {team: mobile}'");
        }
        List<DestinationSelector> selectors = new ArrayList<>();
        for (Object entry : entries) {
            selectors.add(selector(file, "[" + selectors.size() + "]", entry));
        }
        return List.copyOf(selectors);
    }

    static Value toValue(List<DestinationSelector> selectors) {
        List<Object> entries = new ArrayList<>();
        for (DestinationSelector selector : selectors) {
            Map<String, Object> entry = new LinkedHashMap<>();
            if (!selector.directory().equals(DestinationSelector.ROOT)) {
                entry.put("directory", selector.directory());
            }
            entry.put("matchLabels", selector.matchLabels());
            entries.add(entry);
        }
        return Value.of(entries);
    }

    private static DestinationSelector selector(Path file, String at, @Nullable Object entry) {
        String directory = "";
        Map<String, String> labels = new TreeMap<>();
        // Go reads the fields in sorted order, which decides between two spellings of one name.
        for (Map.Entry<?, ?> field : new TreeMap<>(map(file, at, entry)).entrySet()) {
            String name = field.getKey().toString();
            if (name.equalsIgnoreCase("directory")) {
                directory = text(file, at + ".directory", field.getValue());
            } else if (name.equalsIgnoreCase("matchLabels")) {
                for (Map.Entry<?, ?> label :
                        map(file, at + ".matchLabels", field.getValue()).entrySet()) {
                    String key = label.getKey().toString();
                    labels.put(key, text(file, at + ".matchLabels " + Text.quote(key), label.getValue()));
                }
            }
        }
        return DestinationSelector.of(directory, labels);
    }

    private static Map<?, ?> map(Path file, String at, @Nullable Object tree) {
        if (tree != null && !(tree instanceof Map)) {
            throw malformed(file, at + " must be a map");
        }
        return tree == null ? Map.of() : (Map<?, ?>) tree;
    }

    private static String text(Path file, String at, @Nullable Object tree) {
        if (tree != null && !(tree instanceof String)) {
            throw malformed(file, at + " must be text, not a list or a map");
        }
        return tree == null ? "" : (String) tree;
    }

    private static InvalidInputException malformed(Path file, String problem) {
        return new InvalidInputException(file + " is malformed: " + problem);
    }
}

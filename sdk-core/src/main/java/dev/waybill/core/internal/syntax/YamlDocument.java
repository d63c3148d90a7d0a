package dev.waybill.core.internal.syntax;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.internal.Text;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.events.AliasEvent;
import org.yaml.snakeyaml.events.Event;
import org.yaml.snakeyaml.events.NodeEvent;
import org.yaml.snakeyaml.events.ScalarEvent;
import org.yaml.snakeyaml.parser.Parser;

/**
 * Builds each document's tree from parser events. An alias shares its anchor's tree but is charged the full size, so a
 * document that would be huge when walked is refused without ever being expanded. An input's documents share its limits.
 */
final class YamlDocument {
    private static final String CORE_TAG = "tag:yaml.org,2002:";

    /** What it takes to keep a document and its name, however little it holds. */
    private static final int NODES_FOR_ANOTHER_DOCUMENT = 3;

    private final Parser parser;
    private final YamlReader limits;
    private final String origin;
    private final boolean scalarsAsText;
    private final boolean uniqueKeys;
    private final Map<String, Anchored> anchors = new HashMap<>();
    private long nodes;
    private long characters;
    private int deepest;

    private record Anchored(@Nullable Object tree, long nodes, long characters, int height) {}

    YamlDocument(Parser parser, YamlReader limits, String origin, YamlReader.Mode mode) {
        this.parser = parser;
        this.limits = limits;
        this.origin = origin;
        this.scalarsAsText = mode == YamlReader.Mode.SCALARS_AS_TEXT;
        this.uniqueKeys = mode == YamlReader.Mode.UNIQUE_KEYS;
    }

    static InvalidInputException malformed(String origin, Mark at, String problem) {
        return new InvalidInputException(origin + " is malformed YAML at line " + (at.getLine() + 1) + ", column "
                + (at.getColumn() + 1) + ": " + problem);
    }

    @Nullable
    Object readNext() {
        anchors.clear();
        nodes += nodes == 0 ? 0 : NODES_FOR_ANOTHER_DOCUMENT;
        return node(0, scalarsAsText);
    }

    private @Nullable Object node(int depth, boolean asText) {
        NodeEvent event = (NodeEvent) parser.getEvent();
        if (event instanceof AliasEvent) {
            Anchored anchored = anchors.get(event.getAnchor());
            if (anchored == null) {
                throw malformed(event, "an alias has no finished anchor before it; quote text that starts with '*'");
            }
            charge(event, anchored.nodes(), anchored.characters(), depth + anchored.height());
            return anchored.tree();
        }
        long nodesBefore = nodes;
        long charactersBefore = characters;
        int deepestBefore = deepest;
        deepest = depth;
        Object tree;
        if (event instanceof ScalarEvent scalar) {
            charge(event, 1, scalar.getValue().length(), depth);
            tree = scalar(scalar, asText);
        } else {
            charge(event, 1, 0, depth + 1);
            tree = event.is(Event.ID.SequenceStart) ? list(depth + 1) : map(depth + 1);
            parser.getEvent();
        }
        if (event.getAnchor() != null) {
            anchors.put(
                    event.getAnchor(),
                    new Anchored(tree, nodes - nodesBefore, characters - charactersBefore, deepest - depth));
        }
        deepest = Math.max(deepest, deepestBefore);
        return tree;
    }

    private Object list(int depth) {
        List<@Nullable Object> items = new ArrayList<>();
        while (!parser.checkEvent(Event.ID.SequenceEnd)) {
            items.add(node(depth, scalarsAsText));
        }
        return items;
    }

    private Object map(int depth) {
        Map<Object, @Nullable Object> entries = new LinkedHashMap<>();
        Set<Object> written = new HashSet<>();
        while (!parser.checkEvent(Event.ID.MappingEnd)) {
            Event at = parser.peekEvent();
            Object key = node(depth, true);
            if (key == null || key instanceof Map || key instanceof List) {
                throw malformed(at, "a key is null, a list or a map; quote it if it is text");
            }
            Object value = node(depth, scalarsAsText);
            // Kubernetes writes the key "<<" unquoted, so it merges only where there is something to merge.
            boolean merges = key.equals("<<") && (value instanceof Map || value instanceof List);
            if (merges && at instanceof ScalarEvent scalar && scalar.isPlain()) {
                merge(at, value, entries);
            } else if (uniqueKeys && !written.add(key)) {
                throw malformed(
                        at,
                        "the key " + Text.quote(key.toString())
                                + " is repeated; remove one, or put '---' between objects");
            } else {
                entries.put(key.toString(), value);
            }
        }
        return entries;
    }

    /** As in Go, a merge overrides the keys before it, and the first of several merged maps wins. */
    private void merge(Event at, @Nullable Object merged, Map<Object, @Nullable Object> entries) {
        List<?> maps = merged instanceof List<?> list ? list : Collections.singletonList(merged);
        for (int i = maps.size() - 1; i >= 0; i--) {
            if (!(maps.get(i) instanceof Map<?, ?> map)) {
                throw malformed(at, "'<<' merges only maps");
            }
            entries.putAll(map);
        }
    }

    private @Nullable Object scalar(ScalarEvent event, boolean asText) {
        String tag = event.getTag() == null ? "" : event.getTag();
        Object scalar = switch (tag) {
            case "" -> event.isPlain() ? YamlScalars.resolve(event.getValue()) : event.getValue();
            case CORE_TAG + "null", CORE_TAG + "bool", CORE_TAG + "int", CORE_TAG + "float" ->
                YamlScalars.resolve(event.getValue());
            case CORE_TAG + "binary" -> new String(Base64.getMimeDecoder().decode(event.getValue()), UTF_8);
            default -> event.getValue();
        };
        if (scalar == null || scalar instanceof String) {
            return scalar;
        } else if (asText) {
            return YamlScalars.asText(scalar);
        } else if (scalar instanceof Double) {
            throw malformed(event, "a number is not finite; quote it if it is text");
        } else if (scalar instanceof BigInteger integer) {
            return Numbers.normalise(new BigDecimal(integer));
        }
        return scalar instanceof BigDecimal decimal ? Numbers.normalise(decimal) : scalar;
    }

    private void charge(Event at, long moreNodes, long moreCharacters, int depth) {
        nodes += moreNodes;
        characters += moreCharacters;
        deepest = Math.max(deepest, depth);
        if (depth > limits.maxDepth) {
            throw pastLimit(at, limits.maxDepth + " levels", "maxDepth");
        } else if (nodes > limits.maxNodes) {
            throw pastLimit(at, limits.maxNodes + " nodes, counting aliases,", "maxNodes");
        } else if (characters > limits.maxBytes) {
            throw pastLimit(at, limits.maxBytes + " bytes, counting aliases,", "maxBytes");
        }
    }

    private InvalidInputException pastLimit(Event at, String limit, String setting) {
        return new InvalidInputException(origin + " passes the limit of " + limit + " at line "
                + (at.getStartMark().getLine() + 1) + "; simplify it, or raise " + setting + " on Yaml.builder()");
    }

    private InvalidInputException malformed(Event at, String problem) {
        return malformed(origin, at.getStartMark(), problem);
    }
}

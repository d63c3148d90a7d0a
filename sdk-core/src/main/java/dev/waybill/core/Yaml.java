package dev.waybill.core;

import dev.waybill.core.internal.ManifestFiles;
import dev.waybill.core.internal.syntax.YamlReader;
import dev.waybill.core.internal.syntax.YamlWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads and writes YAML as Kratix and Kubernetes do. Immutable and thread-safe.
 *
 * <p>Unquoted {@code yes}, {@code no}, {@code on}, {@code off}, {@code y} and {@code n} are booleans, {@code 010} is
 * eight, dates and {@code 12:30} are strings, and the last of a repeated key wins. Anchors, {@code <<} merges, JSON, a
 * byte order mark and CRLF all work. Input that is unreadable, malformed or past a limit throws an
 * {@link InvalidInputException} that names the file and, where there is one, the line.
 */
public final class Yaml {
    private static final Yaml STANDARD = builder().build();

    private final YamlReader reader;

    private Yaml(Builder builder) {
        reader = new YamlReader(builder.maxBytes, builder.maxDepth, builder.maxNodes);
    }

    /** With the default limits: 16 MiB, 100 levels, and 1,000,000 nodes after aliases. */
    public static Yaml standard() {
        return STANDARD;
    }

    /** Starts from the default limits. */
    public static Builder builder() {
        return new Builder();
    }

    /** The file's one document; null if it has none. Blank documents are skipped, and a second is refused. */
    public Value read(Path file) {
        return only(readAll(file), file.toString());
    }

    /** Like {@link #read}, for text that messages will call {@code origin}. */
    public Value parse(String text, String origin) {
        return only(parseAll(text, origin), origin);
    }

    /** Every document of the file that is not blank. */
    public List<Value> readAll(Path file) {
        return wrap(reader.read(file), file.toString());
    }

    /** Like {@link #readAll}, for text that messages will call {@code origin}. */
    public List<Value> parseAll(String text, String origin) {
        return wrap(reader.parse(text, origin), origin);
    }

    /**
     * Every Kubernetes object in a file, or in the {@code .yaml}, {@code .yml} and {@code .json} files below a
     * directory, in order of path. A {@code List}, as {@code kubectl get} prints it, gives its items. Hidden files and
     * directories are skipped. As by {@code kubectl apply}, a repeated key is refused, since it usually means a lost
     * {@code ---}.
     */
    public List<Value> readManifests(Path fileOrDirectory) {
        List<Value> objects = new ArrayList<>();
        for (Path file : ManifestFiles.in(fileOrDirectory)) {
            wrap(reader.readWithUniqueKeys(file), file.toString()).forEach(document -> flatten(document, objects));
        }
        return List.copyOf(objects);
    }

    /** Block YAML with keys in their order. Any string that Go or Python would read as another type is quoted. */
    public String write(Value value) {
        return YamlWriter.write(value.tree());
    }

    private static void flatten(Value document, List<Value> objects) {
        Value kind = document.find("kind").orElse(Value.NULL);
        boolean isList = kind.isString() && kind.asString().endsWith("List") && document.has("items");
        Value content = isList ? document.get("items") : document;
        if (content.isList()) {
            for (Value item : content.asList()) {
                flatten(item, objects);
            }
        } else if (content.isMap()) {
            objects.add(content);
        } else if (!content.isNull()) {
            throw content.wrongKind("a Kubernetes object", "");
        }
    }

    private static List<Value> wrap(List<@Nullable Object> trees, String origin) {
        List<Value> documents = new ArrayList<>();
        for (int i = 0; i < trees.size(); i++) {
            Object tree = trees.get(i);
            if (tree != null) {
                documents.add(new Value(tree, trees.size() == 1 ? origin : origin + " (document " + (i + 1) + ")"));
            }
        }
        return List.copyOf(documents);
    }

    private static Value only(List<Value> documents, String origin) {
        if (documents.size() > 1) {
            throw new InvalidInputException(
                    origin + " holds " + documents.size() + " YAML documents where one is expected; remove the others");
        }
        return new Value(documents.isEmpty() ? null : documents.get(0).tree(), origin);
    }

    /** Sets the limits past which input is refused. Not thread-safe. */
    public static final class Builder {
        private int maxBytes = YamlReader.MAX_BYTES;
        private int maxDepth = YamlReader.MAX_DEPTH;
        private int maxNodes = YamlReader.MAX_NODES;

        private Builder() {}

        /** The size of a file, and of its text after aliases. 16 MiB by default. */
        public Builder maxBytes(int maxBytes) {
            this.maxBytes = positive("maxBytes", maxBytes);
            return this;
        }

        /** How deeply maps and lists may nest. 100 by default. */
        public Builder maxDepth(int maxDepth) {
            this.maxDepth = positive("maxDepth", maxDepth);
            return this;
        }

        /**
         * Keys, scalars, maps and lists in a file, counting each use of an alias, and three for each document after the
         * first. 1,000,000 by default.
         */
        public Builder maxNodes(int maxNodes) {
            this.maxNodes = positive("maxNodes", maxNodes);
            return this;
        }

        /** The builder can go on being used. */
        public Yaml build() {
            return new Yaml(this);
        }

        private static int positive(String name, int limit) {
            if (limit <= 0) {
                throw new InvalidInputException(name + " must be above zero, but is " + limit);
            }
            return limit;
        }
    }
}

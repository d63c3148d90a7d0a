package dev.waybill.gitstate;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Value;
import dev.waybill.core.Yaml;
import dev.waybill.core.internal.Fields;
import dev.waybill.core.internal.Text;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;

/** What Kratix's two kinds of state store manifest have in common. */
final class StoreManifests {
    private static final String GROUP = "platform.kratix.io/";

    private StoreManifests() {}

    static <T> List<T> readAll(Path fileOrDirectory, String kind, Function<Value, T> reader) {
        Map<String, T> found = new LinkedHashMap<>();
        for (Value document : Yaml.standard().readManifests(fileOrDirectory)) {
            // A slip in the kind's spelling is reported rather than skipped as someone else's manifest.
            if (document.find("kind")
                    .filter(stated ->
                            stated.isString() && stated.asString().strip().equalsIgnoreCase(kind))
                    .isPresent()) {
                T manifest = reader.apply(document);
                Value name = document.get("metadata.name");
                if (found.putIfAbsent(name.asString(), manifest) != null) {
                    throw name.invalid("repeats the name " + Text.quote(name.asString()) + ". Rename or remove one.");
                }
            }
        }
        if (found.isEmpty()) {
            throw new InvalidInputException(
                    fileOrDirectory + " holds no manifest of kind " + kind + ". Check the path.");
        }
        return List.copyOf(found.values());
    }

    /** Hands the name and the spec to the reader, and then throws for all that it left unread or found wrong. */
    static <T> T read(Value manifest, String kind, BiFunction<String, Fields, T> reader) {
        if (!manifest.get("kind").asString().equals(kind)) {
            throw manifest.get("kind").invalid("must be " + kind);
        }
        if (!manifest.get("apiVersion").asString().startsWith(GROUP)) {
            throw manifest.get("apiVersion").invalid("must be " + GROUP + "v1alpha1");
        }
        Fields top = Fields.of(manifest);
        top.ignore("apiVersion", "kind", "metadata", "status");
        T spec = reader.apply(
                manifest.get("metadata.name").asString(),
                top.object("spec").orElseThrow(() -> manifest.invalid("needs a spec")));
        top.finish();
        return spec;
    }

    /** As in Kratix, an empty field takes its default. */
    static String text(Optional<Fields> fields, String key, String fallback) {
        return fields.flatMap(map -> map.string(key))
                .filter(text -> !text.isEmpty())
                .orElse(fallback);
    }

    static void check(Fields fields, String key, Runnable check) {
        try {
            check.run();
        } catch (InvalidInputException e) {
            fields.problem(key, "is invalid: " + e.getMessage());
        }
    }
}

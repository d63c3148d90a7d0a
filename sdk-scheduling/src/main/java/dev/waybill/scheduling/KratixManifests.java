package dev.waybill.scheduling;

import dev.waybill.core.Value;
import dev.waybill.core.Yaml;
import dev.waybill.core.internal.Text;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;

/** What reading any of Kratix's kinds needs: finding them among other manifests. */
final class KratixManifests {
    private static final String GROUP = "platform.kratix.io";

    private KratixManifests() {}

    /** The manifests of one kind by name, in the order read. */
    static Map<String, Value> byName(Path fileOrDirectory, String kind) {
        Map<String, Value> found = new LinkedHashMap<>();
        for (Value manifest : Yaml.standard().readManifests(fileOrDirectory)) {
            if (isMeantAs(manifest, kind)) {
                checkKind(manifest, kind);
                Value name = manifest.get("metadata.name");
                Value earlier = found.putIfAbsent(name.asString(), manifest);
                if (earlier != null) {
                    throw name.invalid("repeats the %s name %s, already used at %s. Rename or remove one."
                            .formatted(
                                    kind,
                                    Text.quote(name.asString()),
                                    earlier.get("metadata.name").location()));
                }
            }
        }
        return found;
    }

    /** Generous, so that a slip in the kind or version is reported rather than skipped as someone else's manifest. */
    private static boolean isMeantAs(Value manifest, String kind) {
        String version = text(manifest, "apiVersion");
        String stated = text(manifest, "kind");
        if (stated.equalsIgnoreCase(kind)) {
            return version.contains("kratix") || !version.contains("/");
        }
        return version.contains("kratix") && !stated.matches("[A-Za-z][A-Za-z0-9]*");
    }

    private static String text(Value manifest, String field) {
        return manifest.find(field)
                .filter(Value::isString)
                .map(Value::asString)
                .orElse("")
                .strip();
    }

    static void checkKind(Value manifest, String kind) {
        if (!manifest.get("kind").asString().equals(kind)) {
            throw manifest.get("kind").invalid("must be " + kind);
        }
        if (!manifest.get("apiVersion").asString().startsWith(GROUP + "/")) {
            throw manifest.get("apiVersion").invalid("must be " + GROUP + "/v1alpha1");
        }
    }

    /** Labels or annotations. As in Kubernetes, a key with nothing after it has the empty value. */
    static Map<String, String> strings(Value map) {
        Map<String, String> strings = new LinkedHashMap<>();
        map.asMap().forEach((key, value) -> {
            if (value.isNumber() || value.isBoolean()) {
                throw value.invalid("must be text, but YAML reads it as " + value + ". Put it in quotes.");
            }
            strings.put(key, value.isNull() ? "" : value.asString());
        });
        return strings;
    }
}

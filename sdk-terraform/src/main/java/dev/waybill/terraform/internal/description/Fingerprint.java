package dev.waybill.terraform.internal.description;

import dev.waybill.core.Value;
import dev.waybill.core.internal.Digests;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;

/** Digests of structured data that do not depend on the order of a map's keys. */
public final class Fingerprint {
    private Fingerprint() {}

    /** The SHA-256, in hexadecimal, of anything that {@link Value#of} accepts. */
    public static String of(Object... parts) {
        return Digests.sha256Hex(sorted(Value.of(Arrays.asList(parts))).toJson());
    }

    /** The value with the keys of every map in order. */
    public static Value sorted(Value value) {
        if (value.isList()) {
            return Value.of(value.asList().stream().map(Fingerprint::sorted).toList());
        }
        if (!value.isMap()) {
            return value;
        }
        Map<String, Value> entries = new TreeMap<>();
        value.asMap().forEach((key, child) -> entries.put(key, sorted(child)));
        return Value.of(entries);
    }
}

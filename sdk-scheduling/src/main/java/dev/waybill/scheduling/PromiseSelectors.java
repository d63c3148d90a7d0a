package dev.waybill.scheduling;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Value;
import dev.waybill.core.internal.Fields;
import dev.waybill.core.internal.Text;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * A Promise's {@code spec.destinationSelectors}, which apply to the root group of all its work. The entries are one
 * conjunction, not alternatives: the first to give a key wins it, and they win over a pipeline's selectors. Immutable.
 */
public final class PromiseSelectors {
    private static final String KIND = "Promise";

    private final List<SelectorSource> entries;

    private PromiseSelectors(List<SelectorSource> entries) {
        this.entries = entries;
    }

    /** From each entry's {@code matchLabels}, in order. Label syntax is checked when a {@link Work} is built. */
    public static PromiseSelectors of(List<Map<String, String>> matchLabels) {
        return new PromiseSelectors(matchLabels.stream()
                .map(labels -> new SelectorSource("the Promise", labels))
                .toList());
    }

    /**
     * Reads them from a Promise manifest, which need not have any.
     *
     * @throws InvalidInputException if it is no Promise, or an entry has anything but {@code matchLabels}
     */
    public static PromiseSelectors fromManifest(Value promise) {
        KratixManifests.checkKind(promise, KIND);
        List<SelectorSource> entries = new ArrayList<>();
        for (Value entry :
                promise.find("spec.destinationSelectors").map(Value::asList).orElse(List.of())) {
            Fields fields = Fields.of(entry);
            fields.refuse("matchExpressions", "Kratix selects by matchLabels alone");
            fields.read(
                            "matchLabels",
                            map -> new SelectorSource("the Promise", map.location(), KratixManifests.strings(map)))
                    .ifPresent(entries::add);
            fields.finish();
        }
        return new PromiseSelectors(List.copyOf(entries));
    }

    /**
     * Finds a Promise by name in a YAML or JSON file, or in a directory of them, and reads its selectors.
     *
     * @throws InvalidInputException if it is not there, or is invalid
     */
    public static PromiseSelectors read(Path fileOrDirectory, String promiseName) {
        Map<String, Value> promises = KratixManifests.byName(fileOrDirectory, KIND);
        Value promise = promises.get(promiseName);
        if (promise == null) {
            throw new InvalidInputException("%s holds no Promise named %s. Promises there: %s."
                    .formatted(fileOrDirectory, Text.quote(promiseName), Explanation.brief(promises.keySet())));
        }
        return fromManifest(promise);
    }

    /** Each entry's labels, in order. */
    public List<Map<String, String>> matchLabels() {
        return entries.stream().map(SelectorSource::labels).toList();
    }

    List<SelectorSource> entries() {
        return entries;
    }

    @Override
    public String toString() {
        return matchLabels().toString();
    }
}

package dev.waybill.pipeline;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.internal.SlashPaths;
import dev.waybill.core.internal.Text;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The labels that a destination must have to receive a pipeline's output, or one top-level directory of it. Immutable.
 *
 * <p>Kratix matches by equality alone, so there are no expressions. Label syntax is checked when selectors are written
 * or scheduled, so that a container can still read and mend what an earlier one wrote.
 */
public final class DestinationSelector {
    static final String ROOT = ".";

    private final String directory;
    private final Map<String, String> matchLabels;

    private DestinationSelector(String directory, Map<String, String> matchLabels) {
        this.directory = SlashPaths.clean(directory);
        this.matchLabels = Collections.unmodifiableMap(new TreeMap<>(matchLabels));
        for (Map.Entry<String, String> label : matchLabels.entrySet()) {
            if (label.getValue() == null) {
                throw new InvalidInputException("The label " + Text.quote(label.getKey()) + " has no value");
            }
        }
    }

    /** Selects for every file that no directory's selector claims. */
    public static DestinationSelector of(Map<String, String> matchLabels) {
        return of(ROOT, matchLabels);
    }

    /** Selects for everything below one top-level directory of the output. The empty string is the root. */
    public static DestinationSelector of(String directory, Map<String, String> matchLabels) {
        return new DestinationSelector(directory, matchLabels);
    }

    /**
     * Reads a {@code destination-selectors.yaml} as Kratix does, in order. A missing or empty file has no entries.
     *
     * @throws InvalidInputException where Kratix would fail the pipeline: the file is {@code malformed}, or an entry
     *     has {@code no-selectors}, a {@code duplicate-directory} or a {@code nested-directory}
     */
    public static List<DestinationSelector> readAll(Path file) {
        List<DestinationSelector> selectors = SelectorsFile.read(file);
        SelectorRules.checkEntries(selectors, file.toString());
        return selectors;
    }

    /** The cleaned directory: {@code ./a/} gives {@code a}, and the root is {@code .}. */
    public String directory() {
        return directory;
    }

    /** Unmodifiable, and sorted by key. */
    public Map<String, String> matchLabels() {
        return matchLabels;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof DestinationSelector selector
                && directory.equals(selector.directory)
                && matchLabels.equals(selector.matchLabels);
    }

    @Override
    public int hashCode() {
        return Objects.hash(directory, matchLabels);
    }

    @Override
    public String toString() {
        return directory.equals(ROOT) ? matchLabels.toString() : directory + ": " + matchLabels;
    }
}

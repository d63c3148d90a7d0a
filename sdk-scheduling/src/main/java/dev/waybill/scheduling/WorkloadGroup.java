package dev.waybill.scheduling;

import dev.waybill.core.FileSet;
import dev.waybill.core.InvalidInputException;
import dev.waybill.core.internal.Digests;
import dev.waybill.core.internal.LabelSyntax;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The files of a {@link Work} that travel together: a top-level directory with its own selector, or the rest. */
public final class WorkloadGroup {
    static final String ROOT = ".";

    private final String directory;
    private final String id;
    private final FileSet files;
    private final List<SelectorSource> sources;
    private final Map<String, String> selector;
    private final List<String> selectorKeys;
    private final List<String> selectorValues;

    /** {@code sources} come strongest first. As in Kratix, only the labels that win are checked. */
    WorkloadGroup(String directory, FileSet files, List<SelectorSource> sources) {
        this.directory = directory;
        this.id = Digests.md5Hex(directory);
        this.files = files;
        this.sources = List.copyOf(sources);
        Map<String, String> merged = new TreeMap<>();
        for (SelectorSource source : sources) {
            source.labels().forEach((key, value) -> {
                if (merged.putIfAbsent(key, value) == null) {
                    checkLabel(source, key, value);
                }
            });
        }
        this.selector = Collections.unmodifiableMap(merged);
        this.selectorKeys = List.copyOf(merged.keySet());
        this.selectorValues = List.copyOf(merged.values());
    }

    private static void checkLabel(SelectorSource source, String key, String value) {
        try {
            LabelSyntax.check(Map.of(key, value));
        } catch (InvalidInputException e) {
            throw new InvalidInputException(source.location() + ": " + e.getMessage(), e);
        }
    }

    /** The top-level directory of the pipeline's output, or {@code .} for the root group. */
    public String directory() {
        return directory;
    }

    /** Kratix's id: the MD5 of {@link #directory()} in hex. Its first five digits appear in paths. */
    public String id() {
        return id;
    }

    /** Paths are relative to the output's root, so they include {@link #directory()}. May be empty. */
    public FileSet files() {
        return files;
    }

    /** The labels that a destination must have, merged from all sources and sorted by key. */
    public Map<String, String> selector() {
        return selector;
    }

    List<SelectorSource> sources() {
        return sources;
    }

    List<String> selectorKeys() {
        return selectorKeys;
    }

    List<String> selectorValues() {
        return selectorValues;
    }

    @Override
    public String toString() {
        return directory.equals(ROOT) ? "root group" : "group " + directory + "/";
    }
}

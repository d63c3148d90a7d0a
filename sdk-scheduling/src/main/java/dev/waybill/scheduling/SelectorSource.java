package dev.waybill.scheduling;

import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;

/**
 * Labels that someone asked for.
 *
 * @param author who asked, as an explanation puts it
 * @param location where to look when a label is invalid
 */
record SelectorSource(String author, String location, Map<String, String> labels) {
    SelectorSource {
        labels = Collections.unmodifiableMap(new TreeMap<>(labels));
    }

    SelectorSource(String author, Map<String, String> labels) {
        this(author, "The selector from " + author, labels);
    }
}

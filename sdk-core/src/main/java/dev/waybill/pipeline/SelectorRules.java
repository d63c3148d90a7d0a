package dev.waybill.pipeline;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.internal.LabelSyntax;
import dev.waybill.core.internal.Text;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** What makes a list of selectors acceptable. */
final class SelectorRules {
    private SelectorRules() {}

    /** Kratix's checks, in its order: each runs over all entries before the next. */
    static void checkEntries(List<DestinationSelector> selectors, String origin) {
        for (int i = 0; i < selectors.size(); i++) {
            if (selectors.get(i).matchLabels().isEmpty()) {
                throw refuse(origin, i, "matchLabels", "no-selectors: an entry needs at least one label");
            }
        }
        Set<String> seen = new HashSet<>();
        for (int i = 0; i < selectors.size(); i++) {
            String directory = selectors.get(i).directory();
            if (!seen.add(directory)) {
                String problem = Text.quote(directory) + " has an earlier entry; put all its labels in one";
                throw refuse(origin, i, "directory", "duplicate-directory: " + problem);
            }
        }
        for (int i = 0; i < selectors.size(); i++) {
            String directory = selectors.get(i).directory();
            if (directory.contains("/") && !directory.equals("/")) {
                throw notTopLevel(origin, i, directory);
            }
        }
    }

    /** Adds what Kratix finds only later, or lets through to do harm. */
    static void checkBeforeWriting(List<DestinationSelector> selectors, String origin) {
        checkEntries(selectors, origin);
        for (int i = 0; i < selectors.size(); i++) {
            String directory = selectors.get(i).directory();
            if (directory.equals("/") || directory.equals("..")) {
                throw notTopLevel(origin, i, directory);
            }
            try {
                LabelSyntax.check(selectors.get(i).matchLabels());
            } catch (InvalidInputException e) {
                throw refuse(origin, i, "matchLabels", String.valueOf(e.getMessage()));
            }
        }
    }

    private static InvalidInputException notTopLevel(String origin, int index, String directory) {
        String problem = Text.quote(directory) + " must be the name of a directory at the top of the output";
        return refuse(origin, index, "directory", "nested-directory: " + problem);
    }

    private static InvalidInputException refuse(String origin, int index, String field, String problem) {
        return new InvalidInputException(origin + ": [" + index + "]." + field + ": " + problem);
    }
}

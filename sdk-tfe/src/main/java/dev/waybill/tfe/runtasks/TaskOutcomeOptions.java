package dev.waybill.tfe.runtasks;

import dev.waybill.tfe.Options;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** One finding for a run task to report. It needs an id and a description. */
public final class TaskOutcomeOptions extends Options {
    private TaskOutcomeOptions(Builder builder) {
        super(builder);
    }

    /** Starts with no field set. */
    public static Builder builder() {
        return new Builder();
    }

    /** Collects the fields to send. Not thread-safe. */
    public static final class Builder extends Options.Builder<Builder> {
        private final Map<String, List<Map<String, Object>>> tags = new LinkedHashMap<>();

        private Builder() {}

        /** Sets the task's own id for the finding. */
        public Builder outcomeId(String outcomeId) {
            return set("outcome-id", outcomeId);
        }

        /** Sums the finding up in one line. */
        public Builder description(String description) {
            return set("description", description);
        }

        /** Explains it, in Markdown. */
        public Builder body(String body) {
            return set("body", body);
        }

        /** Links to more. */
        public Builder url(String url) {
            return set("url", url);
        }

        /**
         * Adds a label under a heading. The headings {@code Status} and {@code Severity} are shown most prominently.
         */
        public Builder tag(String heading, String label, OutcomeLevel level) {
            tags.computeIfAbsent(heading, unused -> new ArrayList<>()).add(Map.of("label", label, "level", level));
            return set("tags", tags);
        }

        /** Takes an immutable snapshot. */
        public TaskOutcomeOptions build() {
            return new TaskOutcomeOptions(this);
        }
    }
}

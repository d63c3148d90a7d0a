package dev.waybill.terraform;

import static java.util.Objects.requireNonNull;

import dev.waybill.core.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What Terraform proposes to do. Immutable, and holds no value that Terraform marks as sensitive. */
public final class Plan {
    private final String id;
    private final boolean destroy;
    private final boolean initial;
    private final PlanSummary summary;
    private final List<ResourceChange> changes;
    private final Map<String, ChangeAction> outputChanges;
    private final List<ResourceChange> drift;
    private final boolean hasChanges;
    private final @Nullable Value json;

    private Plan(Builder builder) {
        id = builder.id;
        json = builder.json;
        destroy = builder.destroy;
        initial = builder.initial;
        changes = List.copyOf(builder.changes);
        outputChanges = Collections.unmodifiableMap(new LinkedHashMap<>(builder.outputChanges));
        drift = List.copyOf(builder.drift);
        summary = builder.summary != null ? builder.summary : PlanSummary.counting(changes);
        hasChanges = builder.hasChanges != null
                ? builder.hasChanges
                : !(changes.isEmpty() && outputChanges.isEmpty() && summary.isEmpty());
    }

    /** Starts a plan, for implementations of {@link Unit} and for tests of an {@link Approval}. */
    public static Builder builder(String id) {
        return new Builder(id);
    }

    /**
     * The name that an approval gives: a digest of the plan's inputs and changes, or a server's id for a plan that it
     * keeps. Either way it never fits a plan that would do something else.
     */
    public String id() {
        return id;
    }

    /** Whether this plan was asked to remove everything in the state. */
    public boolean isDestroy() {
        return destroy;
    }

    /** Whether the state is known to hold no resources yet, so that applying creates the unit and does not update it. */
    public boolean isInitial() {
        return initial;
    }

    /** Whether applying would change anything. A change to outputs alone counts, though the summary is then all zeros. */
    public boolean hasChanges() {
        return hasChanges;
    }

    /** Whether any resource would be deleted or replaced. */
    public boolean isDestructive() {
        return summary.destroyed() > 0
                || changes.stream().anyMatch(change -> change.action().isDestructive());
    }

    /** The counts that Terraform prints at the end of a plan. */
    public PlanSummary summary() {
        return summary;
    }

    /** The resources that would change. Empty, despite the summary, when a server discloses only the counts. */
    public List<ResourceChange> changes() {
        return changes;
    }

    /** The outputs that would change, by name. */
    public Map<String, ChangeAction> outputChanges() {
        return outputChanges;
    }

    /** What was changed outside Terraform since the state was last written. */
    public List<ResourceChange> drift() {
        return drift;
    }

    /**
     * This plan as text or Markdown.
     *
     * @since 0.2
     */
    public PlanRendering render() {
        return new PlanRendering(this);
    }

    /**
     * Terraform's JSON plan with secrets masked, and with only what changes: its {@code resource_changes},
     * {@code resource_drift} and {@code output_changes}. Empty if a server does not disclose it, and for a plan that the
     * first release held.
     *
     * @since 0.2
     */
    public Optional<Value> json() {
        return Optional.ofNullable(json);
    }

    @Override
    public String toString() {
        return id + ": " + (hasChanges ? summary : "no changes");
    }

    /** Collects a plan's parts, each of which is optional. Not thread-safe. */
    public static final class Builder {
        private final String id;
        private final List<ResourceChange> changes = new ArrayList<>();
        private final Map<String, ChangeAction> outputChanges = new LinkedHashMap<>();
        private final List<ResourceChange> drift = new ArrayList<>();
        private boolean destroy;
        private boolean initial;
        private @Nullable PlanSummary summary;
        private @Nullable Boolean hasChanges;
        private @Nullable Value json;

        private Builder(String id) {
            this.id = requireNonNull(id, "id");
        }

        /** Sets {@link Plan#isDestroy()}. */
        public Builder destroy(boolean destroy) {
            this.destroy = destroy;
            return this;
        }

        /** Sets {@link Plan#isInitial()}. */
        public Builder initial(boolean initial) {
            this.initial = initial;
            return this;
        }

        /** Adds to {@link Plan#changes()}. */
        public Builder change(ResourceChange change) {
            changes.add(change);
            return this;
        }

        /** Adds to {@link Plan#outputChanges()}. */
        public Builder outputChange(String name, ChangeAction action) {
            outputChanges.put(name, action);
            return this;
        }

        /** Adds to {@link Plan#drift()}. */
        public Builder drift(ResourceChange change) {
            drift.add(change);
            return this;
        }

        /** Sets the counts, which are otherwise taken from the changes. */
        public Builder summary(PlanSummary summary) {
            this.summary = summary;
            return this;
        }

        /** Sets Terraform's own verdict, which is otherwise taken from the changes and the counts. */
        public Builder hasChanges(boolean hasChanges) {
            this.hasChanges = hasChanges;
            return this;
        }

        /**
         * Sets {@link Plan#json()}, from which the caller has removed secrets.
         *
         * @since 0.2
         */
        public Builder json(Value json) {
            this.json = requireNonNull(json, "json");
            return this;
        }

        /** Makes the plan. The builder can be used again. */
        public Plan build() {
            return new Plan(this);
        }
    }
}

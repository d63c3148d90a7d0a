package dev.waybill.tfe.explorer;

import dev.waybill.core.Value;
import dev.waybill.tfe.ListOptions;
import java.util.ArrayList;
import java.util.List;

/**
 * A question for the explorer. Its fields are named in snake case, as in {@code workspace_name}.
 *
 * @since 0.2
 */
public final class ExplorerQuery extends ListOptions {
    private final Value document;

    private ExplorerQuery(Builder builder) {
        super(builder);
        this.document = builder.document;
    }

    /** Starts a query for every row and field of one type. */
    public static Builder builder(ExplorerType type) {
        return new Builder(type);
    }

    /** The form in which a saved view or a bulk action holds the query. */
    Value document() {
        return document;
    }

    /** Collects the query. Not thread-safe. */
    public static final class Builder extends ListOptions.Builder<Builder> {
        private final List<Value> filters = new ArrayList<>();
        private Value document;

        private Builder(ExplorerType type) {
            this.document = Value.emptyMap().with("type", type);
            set("type", type);
        }

        /** Keeps the rows whose field compares so with the value. A row must pass every filter. */
        public Builder filter(String field, ExplorerOperator operator, String value) {
            set("filter[" + filters.size() + "][" + field + "][" + operator + "][0]", value);
            filters.add(Value.emptyMap()
                    .with("field", field)
                    .with("operator", operator)
                    .with("value", List.of(value)));
            document = document.with("filter", filters);
            return this;
        }

        /** Keeps the rows whose field is empty, or those whose field is not. */
        public Builder filterEmpty(String field, boolean empty) {
            // The form of a filter has a value, though these two operators have no use for one.
            return filter(field, ExplorerOperator.of(empty ? "is_empty" : "is_not_empty"), "true");
        }

        /** Returns only these fields. */
        public Builder fields(String... fields) {
            document = document.with("fields", List.of(fields));
            return set("fields", fields);
        }

        /** Orders by a field; a leading hyphen reverses. */
        public Builder sort(String field) {
            document = document.with("sort", List.of(field));
            return set("sort", field);
        }

        /** Takes an immutable snapshot. */
        public ExplorerQuery build() {
            return new ExplorerQuery(this);
        }
    }
}

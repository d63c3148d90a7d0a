package dev.waybill.tfe.explorer;

import dev.waybill.core.Value;
import dev.waybill.tfe.ApiObject;
import java.time.Instant;
import java.util.Optional;

/**
 * A query of the explorer, kept under a name.
 *
 * @since 0.2
 */
public final class SavedView extends ApiObject {
    /** Gives a type to the result of a raw request. */
    public SavedView(ApiObject source) {
        super(source);
    }

    /** Returns the name. */
    public String name() {
        return text("name");
    }

    /** Returns what its rows are. */
    public ExplorerType queryType() {
        return choice("query-type", ExplorerType::of);
    }

    /** Returns its filters, fields and order. */
    public Value query() {
        return json("query");
    }

    /** Returns when it was created. */
    public Optional<Instant> createdAt() {
        return optionalTime("created-at");
    }
}

package dev.waybill.tfe.internal.follow;

import dev.waybill.tfe.Related;
import dev.waybill.tfe.ResponseException;
import dev.waybill.tfe.internal.failure.Outage;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

/** Reads related objects whether or not the server honoured the {@code include} that asked for them. */
public final class Included {
    private Included() {}

    /** The object as it was included, or else read by its id. Empty if there is none that the token may see. */
    public static <T> Optional<T> orRead(Related<T> related, Function<String, T> read) {
        return related.isLoaded() ? related.value() : related.id().flatMap(id -> ifAllowed(() -> read.apply(id)));
    }

    /** For a request that the work can do without: empty if the server refuses it. An outage is still thrown. */
    public static <T> Optional<T> ifAllowed(Supplier<T> request) {
        try {
            return Optional.of(request.get());
        } catch (ResponseException failure) {
            if (Outage.explains(failure)) {
                throw failure;
            }
            return Optional.empty();
        }
    }
}

package dev.waybill.gitstate.internal.dispatch;

import dev.waybill.gitstate.MisplacedPolicy;
import dev.waybill.gitstate.internal.store.Author;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The options of one call. A null message or author is the store's own. */
public record Choices(
        MisplacedPolicy misplaced,
        boolean allowsPartial,
        boolean allowsEmpty,
        boolean overwritesUnowned,
        boolean keepsFiles,
        @Nullable MessageTemplate message,
        @Nullable Author author,
        List<String> trailers) {
    public static final Choices DEFAULTS =
            new Choices(MisplacedPolicy.REFUSE, false, false, false, false, null, null, List.of());
}

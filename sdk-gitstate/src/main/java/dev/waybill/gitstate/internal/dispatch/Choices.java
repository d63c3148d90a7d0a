package dev.waybill.gitstate.internal.dispatch;

import dev.waybill.core.FileSet;
import dev.waybill.gitstate.MisplacedPolicy;
import dev.waybill.gitstate.internal.Accessor;
import dev.waybill.gitstate.internal.store.Author;
import dev.waybill.gitstate.internal.store.Topic;
import java.util.List;
import java.util.function.Function;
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
        List<String> trailers,
        @Nullable String expected,
        Function<String, FileSet> placeholder,
        Accessor.Guard guard,
        Topic.Review review) {
    public static final Choices DEFAULTS = new Choices(
            MisplacedPolicy.REFUSE,
            false,
            false,
            false,
            false,
            null,
            null,
            List.of(),
            null,
            destination -> FileSet.empty(),
            (destination, incoming, present) -> {},
            Topic.Review.NONE);

    FileSet placeholderOr(FileSet dispatchers, String destination) {
        return dispatchers.isEmpty() ? placeholder.apply(destination) : dispatchers;
    }
}

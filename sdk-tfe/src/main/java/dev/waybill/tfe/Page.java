package dev.waybill.tfe;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Value;
import dev.waybill.tfe.internal.jsonapi.Document;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * One page of a list. Immutable. A list that the server does not page is a single page with no totals.
 *
 * @param <T> the model of the items
 */
public final class Page<T> {
    private final List<T> items;
    private final int number;
    private final Value meta;
    private final Value pagination;
    private final Optional<Integer> nextPage;

    Page(Value body, int number, Function<ApiObject, T> model) {
        Document document = new Document(body);
        this.items = document.all().stream()
                .map(item -> model.apply(new ApiObject(item, document)))
                .toList();
        this.number = number;
        this.meta = body.find("meta").filter(Value::isMap).orElse(Value.emptyMap());
        // The block is usually in meta. The audit trail has it at the top, and the specification sometimes has none.
        this.pagination =
                meta.find("pagination").or(() -> body.find("pagination")).orElse(meta);
        this.nextPage = count("next-page").filter(next -> next > number);
        int sent = count("current-page").orElse(number);
        if (sent < number && !items.isEmpty()) {
            throw new InvalidInputException("page " + number + " was asked for and page " + sent + " was sent");
        }
    }

    /** Returns this page's items in the server's order. */
    public List<T> items() {
        return items;
    }

    /** Returns this page's position, counting from 1. */
    public int number() {
        return number;
    }

    /** Returns the number to give {@link PagedList#page} next, or empty on the last page. */
    public Optional<Integer> nextPage() {
        return nextPage;
    }

    /** Returns the number of pages, or empty where the server does not count, as for an organization's runs. */
    public Optional<Integer> totalPages() {
        return count("total-pages");
    }

    /** Returns the number of items on all pages, or empty where the server does not count. */
    public Optional<Integer> totalCount() {
        return count("total-count");
    }

    /** Returns what the server said about the list as a whole, such as {@code status-counts}. */
    public Value meta() {
        return meta;
    }

    Optional<String> cursor() {
        return meta.find("continuation").map(Document::idText).filter(cursor -> !cursor.isEmpty());
    }

    private Optional<Integer> count(String key) {
        return pagination
                .find(key)
                .or(() -> pagination.find(key.replace('-', '_')))
                .map(Value::asInt);
    }
}

package dev.waybill.tfe;

import dev.waybill.core.InvalidInputException;
import dev.waybill.tfe.internal.transport.ApiCall;
import dev.waybill.tfe.internal.transport.Transport;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.function.Function;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/**
 * A list that the server hands out a page at a time. Nothing is requested until it is iterated, a page is fetched
 * only once the one before is used up, and only that page is kept. Each iteration starts afresh, so a failure is
 * thrown from the iteration and not from the method that returned the list.
 *
 * <p>Pages are numbered, not a snapshot: an item created or deleted meanwhile shifts the others, and one may be
 * missed or seen twice. ApiCall {@link #toList()} before deleting what you list. The list is immutable and thread-safe;
 * its iterators are not.
 *
 * @param <T> the model of the items
 */
public final class PagedList<T> implements Iterable<T> {
    private static final int LARGEST_PAGE = 100;

    private final ApiCall call;
    private final Transport transport;
    private final Function<ApiObject, T> model;

    PagedList(Transport transport, ApiCall call, Function<ApiObject, T> model) {
        this.transport = transport;
        this.call = call;
        this.model = model;
    }

    /** Returns the same list in pages of 1 to 100 items. The default is 100, which makes the fewest requests. */
    public PagedList<T> pageSize(int size) {
        if (size < 1 || size > LARGEST_PAGE) {
            throw new InvalidInputException("The page size is " + size + ", but must be from 1 to 100.");
        }
        return new PagedList<>(transport, call.with("page[size]", Integer.toString(size)), model);
    }

    /** Fetches one page, counting from 1. */
    public Page<T> page(int number) {
        if (number < 1) {
            throw new InvalidInputException("The page number is " + number + ", but pages count from 1.");
        }
        ApiCall request = call;
        if (call.paged && !call.query.containsKey("page[size]")) {
            request = request.with("page[size]", Integer.toString(LARGEST_PAGE));
        }
        return fetch(
                call.paged || number > 1 ? request.with("page[number]", Integer.toString(number)) : request, number);
    }

    /** Returns the items as a lazy, sequential stream. */
    public Stream<T> stream() {
        return StreamSupport.stream(spliterator(), false);
    }

    /** Fetches every page and returns an immutable list. */
    public List<T> toList() {
        return stream().toList();
    }

    @Override
    public Spliterator<T> spliterator() {
        return Spliterators.spliteratorUnknownSize(iterator(), Spliterator.ORDERED | Spliterator.NONNULL);
    }

    @Override
    public Iterator<T> iterator() {
        return new Items();
    }

    private Page<T> fetch(ApiCall request, int number) {
        return new ApiResponse(transport.exchange(request)).decode(body -> new Page<>(body, number, model));
    }

    private Optional<Page<T>> after(Page<T> page) {
        return page.nextPage()
                .map(this::page)
                .or(() -> page.cursor()
                        .map(cursor -> fetch(call.with("cursor", cursor), page.number() + 1))
                        .filter(next -> !next.cursor().equals(page.cursor())));
    }

    private final class Items implements Iterator<T> {
        private @Nullable Page<T> page;
        private Iterator<T> items = Collections.emptyIterator();

        @Override
        public boolean hasNext() {
            while (!items.hasNext()) {
                Optional<Page<T>> next = page == null ? Optional.of(page(1)) : after(page);
                if (next.isEmpty()) {
                    return false;
                }
                page = next.get();
                items = page.items().iterator();
            }
            return true;
        }

        @Override
        public T next() {
            if (!hasNext()) {
                throw new NoSuchElementException();
            }
            return items.next();
        }
    }
}

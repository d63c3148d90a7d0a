package dev.waybill.testkit.internal.tfe.routing;

import static dev.waybill.testkit.internal.tfe.frame.Documents.object;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Json;
import dev.waybill.core.Value;
import dev.waybill.testkit.internal.tfe.access.Caller;
import dev.waybill.testkit.internal.tfe.access.Right;
import dev.waybill.testkit.internal.tfe.frame.Refusal;
import dev.waybill.testkit.internal.tfe.frame.Reply;
import dev.waybill.testkit.internal.tfe.frame.Request;
import dev.waybill.testkit.internal.tfe.model.Resource;
import dev.waybill.testkit.internal.tfe.model.World;
import java.net.URLEncoder;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A routed request as a handler sees it, and the ways to answer it. */
public final class Call {
    private static final int DEFAULT_PAGE_SIZE = 20;
    private static final int MAX_PAGE_SIZE = 100;

    public final Request request;

    /** The calling user; for a team's or organization's token, its service account. */
    public final Resource user;

    public final Caller caller;
    /** As the router has it, such as {@code GET /runs/{}}. */
    public final String route;
    /** The segments that stand where the route has {@code {text}}. */
    public final List<String> texts;

    private final World world;

    private final List<Resource> path;

    Call(World world, Request request, Resource user, String route, List<Resource> path, List<String> texts) {
        this.texts = texts;
        this.caller = new Caller(user);
        this.route = route;
        this.world = world;
        this.request = request;
        this.user = user;
        this.path = path;
    }

    /** The last resource that the path names. */
    public Resource target() {
        return path.get(path.size() - 1);
    }

    public boolean hasTarget() {
        return !path.isEmpty();
    }

    /** The first resource that the path names. */
    public Resource parent() {
        return path.get(0);
    }

    /** The target, which must belong to the resource named before it. */
    public Resource owned() {
        if (path.size() > 1 && !target().owner().is(path.get(path.size() - 2))) {
            throw Refusal.notFound();
        }
        return target();
    }

    /** Checks the route's right on what the path names. A handler whose path names nothing calls {@link #permitted}. */
    void authorize() {
        if (!caller.mayTry(route)) {
            throw Refusal.notFound();
        }
        if (!path.isEmpty()) {
            permitted(parent().type.equals("workspaces") ? parent() : target());
        }
    }

    /** The subject, if the caller has the route's right on it. What is forbidden is reported as missing. */
    public Resource permitted(Resource subject) {
        if (!caller.mayCall(route, subject) || (subject.type.startsWith("team") && !caller.sees(subject))) {
            throw Refusal.notFound();
        }
        return subject;
    }

    /** The subject, if the caller also has this right on it. */
    public Resource require(Right right, Resource subject) {
        if (!caller.may(right, subject)) {
            throw Refusal.notFound();
        }
        return subject;
    }

    /** The parameter, or empty. */
    public String query(String name) {
        return request.query().getOrDefault(name, "");
    }

    public List<String> queryList(String name) {
        return Stream.of(query(name).split(",", -1))
                .map(String::strip)
                .filter(item -> !item.isEmpty())
                .toList();
    }

    /** Whether the comma-separated filter is absent or lists the value. */
    public boolean allows(String filter, String value) {
        return query(filter).isEmpty() || queryList(filter).contains(value);
    }

    /** Whether the text contains the search parameter, in any case. */
    public boolean finds(String search, String text) {
        return text.toLowerCase(Locale.ROOT).contains(query(search).toLowerCase(Locale.ROOT));
    }

    public int number(String parameter, int absent) {
        if (query(parameter).isEmpty()) {
            return absent;
        }
        if (!query(parameter).matches("\\d{1,9}")) {
            throw Refusal.badRequest(parameter + " must be a number");
        }
        return Integer.parseInt(query(parameter));
    }

    public Value body() {
        try {
            return request.body().length == 0 ? Value.emptyMap() : Json.parse(request.body(), "request");
        } catch (InvalidInputException e) {
            throw Refusal.of(400, "JSON parse error", e.getMessage());
        }
    }

    public Input input(String type, String... aliases) {
        Input input = new Input(world, data(Value::isMap));
        return List.of(aliases).contains(input.type()) ? input : input.expect(type);
    }

    public List<Input> inputs(String type) {
        return data(Value::isList).asList().stream()
                .map(entry -> new Input(world, entry).expect(type))
                .toList();
    }

    /** The resources that a relationship edit lists, all in the target's organization. */
    public List<Resource> listed(String type) {
        return inputs(type).stream()
                .map(entry -> entry.resolve(type, target().organization()))
                .toList();
    }

    public Reply show() {
        return ok(owned());
    }

    public Reply delete() {
        world.remove(owned());
        return Reply.empty(204);
    }

    public Reply ok(Resource resource) {
        return single(200, resource);
    }

    public Reply created(Resource resource) {
        return single(201, resource);
    }

    public boolean asksForPage() {
        return !query("page[number]").isEmpty() || !query("page[size]").isEmpty();
    }

    /** A whole list, with no paging block. */
    public Reply all(String type, List<Resource> items) {
        return Reply.document(200, collection(type, visible(items)));
    }

    public Reply page(String type, List<Resource> items) {
        return page(type, items, true);
    }

    public Reply page(String type, List<Resource> all, boolean withTotals) {
        List<Resource> items = visible(all);
        int size = Math.min(Math.max(1, number("page[size]", DEFAULT_PAGE_SIZE)), MAX_PAGE_SIZE);
        int current = Math.max(1, number("page[number]", 1));
        int pages = Math.max(1, (items.size() + size - 1) / size);
        int from = (int) Math.min(items.size(), (current - 1L) * size);
        Integer previous = current > 1 ? current - 1 : null;
        Integer next = current < pages ? current + 1 : null;

        Map<String, @Nullable Object> pagination =
                object("current-page", current, "page-size", size, "prev-page", previous, "next-page", next);
        Map<String, @Nullable Object> links = object(
                "self",
                pageUrl(current, size),
                "first",
                pageUrl(1, size),
                "prev",
                previous == null ? null : pageUrl(previous, size),
                "next",
                next == null ? null : pageUrl(next, size));
        if (withTotals) {
            pagination.putAll(object("total-pages", pages, "total-count", items.size()));
            links.put("last", pageUrl(pages, size));
        }
        Map<String, @Nullable Object> document =
                collection(type, items.subList(from, Math.min(items.size(), from + size)));
        document.putAll(object("links", links, "meta", Map.of("pagination", pagination)));
        return Reply.document(200, document);
    }

    /** Orders by the {@code sort} parameter, one of the keys with or without a leading minus. */
    public List<Resource> sorted(List<Resource> items, String... keys) {
        String sort = query("sort");
        if (sort.isEmpty()) {
            return items;
        }
        String key = sort.startsWith("-") ? sort.substring(1) : sort;
        if (!List.of(keys).contains(key)) {
            throw Refusal.badRequest("Invalid sort parameter " + sort);
        }
        String[] steps = key.split("\\.", 2);
        Comparator<Resource> order = Comparator.comparing(
                item -> steps.length == 1
                        ? item.text(key)
                        : item.one(steps[0]).map(other -> other.text(steps[1])).orElse(""),
                String.CASE_INSENSITIVE_ORDER);
        return items.stream()
                .sorted(sort.startsWith("-") ? order.reversed() : order)
                .toList();
    }

    private Value data(Predicate<Value> shape) {
        return Optional.of(body())
                .filter(Value::isMap)
                .flatMap(body -> body.find("data"))
                .filter(shape)
                .orElseThrow(() -> Refusal.unprocessable("param is missing or the value is empty: data"));
    }

    private Reply single(int status, Resource resource) {
        Map<String, @Nullable Object> document = object("data", render(resource));
        include(document, resource.type, List.of(resource));
        return Reply.document(status, document);
    }

    private Map<String, @Nullable Object> collection(String type, List<Resource> items) {
        Map<String, @Nullable Object> document =
                object("data", items.stream().map(this::render).toList());
        include(document, type, items);
        return document;
    }

    private void include(Map<String, @Nullable Object> document, String type, List<Resource> primary) {
        if (!queryList("include").isEmpty()) {
            document.put(
                    "included",
                    Includes.reached(type, primary, queryList("include"), caller).stream()
                            .map(this::render)
                            .toList());
        }
    }

    private List<Resource> visible(List<Resource> items) {
        return items.stream()
                .filter(item -> !item.isStored() || caller.sees(item))
                .toList();
    }

    private Map<String, @Nullable Object> render(Resource resource) {
        return resource.render(all -> caller.permissionsOn(resource, all));
    }

    private String pageUrl(int number, int size) {
        Map<String, String> parameters = new LinkedHashMap<>(request.query());
        parameters.put("page[number]", String.valueOf(number));
        parameters.put("page[size]", String.valueOf(size));
        return parameters.entrySet().stream()
                .map(entry ->
                        URLEncoder.encode(entry.getKey(), UTF_8) + "=" + URLEncoder.encode(entry.getValue(), UTF_8))
                .collect(Collectors.joining("&", world.address + Request.API + request.path() + "?", ""));
    }
}

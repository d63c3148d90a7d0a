package dev.waybill.testkit.internal.tfe.routing;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.testkit.internal.tfe.frame.Refusal;
import dev.waybill.testkit.internal.tfe.frame.Reply;
import dev.waybill.testkit.internal.tfe.frame.Request;
import dev.waybill.testkit.internal.tfe.model.Resource;
import dev.waybill.testkit.internal.tfe.model.World;
import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the handler of a request and the resources that its path names.
 *
 * <p>In a route, {@code {}} is the id of a resource whose type is the segment before, {@code {type}} the id of one of
 * that type, {@code {name}} the name of a child of the resource before, and {@code {text}} a segment for the handler to read.
 */
public final class Router {
    private final World world;
    private final Map<String, List<Route>> routes = new HashMap<>();

    private BiConsumer<Call, Reply> listener = (call, reply) -> {};

    public Router(World world) {
        this.world = world;
    }

    /** Adds a route, written as {@code "GET /runs/{}"}. */
    public void on(String route, Function<Call, Reply> handler) {
        add(route, handler);
    }

    private void add(String route, @Nullable Function<Call, Reply> handler) {
        String[] parts = route.split(" ", 2);
        List<String> segments = List.of(parts[1].substring(1).split("/", -1));
        routes.computeIfAbsent(key(parts[0], segments), unused -> new ArrayList<>())
                .add(new Route(route, segments, handler));
    }

    /** Keeps a route that is not implemented from being taken for one with an id in its place. Call it first. */
    public void lacks(String route) {
        add(route, null);
    }

    /** Tells the listener of each request that is not refused. */
    public void afterEach(BiConsumer<Call, Reply> listener) {
        this.listener = listener;
    }

    public Reply route(Request request, Resource user) {
        // The documentation ends several paths with a slash.
        List<String> segments = Stream.of(
                        request.path().substring(1).replaceFirst("/$", "").split("/", -1))
                .map(segment -> URLDecoder.decode(segment.replace("+", "%2B"), UTF_8))
                .toList();
        for (Route route : routes.getOrDefault(key(request.method(), segments), List.of())) {
            if (route.fits(segments)) {
                Function<Call, Reply> handler = route.handler();
                if (handler == null) {
                    break;
                }
                Call call = new Call(
                        world, request, user, route.text(), resolve(route.pattern(), segments), route.texts(segments));
                call.authorize();
                Reply reply = handler.apply(call);
                listener.accept(call, reply);
                return reply;
            }
        }
        throw notImplemented(request);
    }

    public static Refusal notImplemented(Request request) {
        return Refusal.of(
                501, "not implemented", "FakeTfe does not implement " + request.method() + " " + request.path());
    }

    private List<Resource> resolve(List<String> pattern, List<String> segments) {
        List<Resource> found = new ArrayList<>();
        for (int i = 1; i < pattern.size(); i++) {
            String part = pattern.get(i);
            if (part.equals("{name}")) {
                found.add(found.get(found.size() - 1)
                        .child(pattern.get(i - 1), segments.get(i))
                        .orElseThrow(Refusal::notFound));
            } else if (part.startsWith("{") && !part.equals("{text}")) {
                found.add(world.get(
                        part.equals("{}") ? pattern.get(i - 1) : part.substring(1, part.length() - 1),
                        segments.get(i)));
            }
        }
        return found;
    }

    private static String key(String method, List<String> segments) {
        return method + " " + segments.get(0) + " " + segments.size();
    }

    private record Route(
            String text, List<String> pattern, @Nullable Function<Call, Reply> handler) {
        List<String> texts(List<String> segments) {
            return IntStream.range(0, pattern.size())
                    .filter(i -> pattern.get(i).equals("{text}"))
                    .mapToObj(segments::get)
                    .toList();
        }

        boolean fits(List<String> segments) {
            return IntStream.range(0, pattern.size())
                    .allMatch(i ->
                            pattern.get(i).startsWith("{") || pattern.get(i).equals(segments.get(i)));
        }
    }
}

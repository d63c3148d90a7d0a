package dev.waybill.testkit.internal.tfe.routing;

import dev.waybill.testkit.internal.tfe.frame.Refusal;
import dev.waybill.testkit.internal.tfe.frame.Reply;
import dev.waybill.testkit.internal.tfe.frame.Request;
import dev.waybill.testkit.internal.tfe.model.World;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;

/** URLs that need no token because they carry their own secret, and that expire. */
public final class SignedUrls {
    public static final String PREFIX = "/_archivist/v1/object/";
    public static final Duration LONG = Duration.ofHours(25);
    static final Duration SHORT = Duration.ofMinutes(1);

    private final World world;
    private final Map<String, Signed> signed = new HashMap<>();

    public SignedUrls(World world) {
        this.world = world;
    }

    /** A source of URLs for one object, each valid for {@code life} from when it is asked for. */
    public Supplier<String> sign(String method, Duration life, Function<Call, Reply> handler) {
        return sign(world.randomText(40), method, life, handler);
    }

    private Supplier<String> sign(String key, String method, Duration life, Function<Call, Reply> handler) {
        signed.put(key, new Signed(method, handler));
        return () -> world.address + PREFIX + key + "."
                + world.timeline.now().plus(life).getEpochSecond();
    }

    public Reply redirect(int status, String contentType, byte[] content) {
        return Reply.redirect(status, briefly(contentType, content));
    }

    /** A URL that serves the content for a minute. */
    public String briefly(String contentType, byte[] content) {
        String key = world.randomText(40);
        world.timeline.after(SHORT, () -> signed.remove(key));
        return sign(key, "GET", SHORT, call -> Reply.bytes(200, contentType, content))
                .get();
    }

    public Reply serve(Request request) {
        String[] parts = request.path().substring(PREFIX.length()).split("\\.", 2);
        Signed object = signed.get(parts[0]);
        if (object == null
                || parts.length < 2
                || !parts[1].matches("\\d{1,18}")
                || Long.parseLong(parts[1]) < world.timeline.now().getEpochSecond()) {
            throw Refusal.notFound();
        }
        if (!object.method().equals(request.method())) {
            throw Refusal.of(405, "method not allowed", null);
        }
        return object.handler().apply(new Call(world, request, world.root, "", List.of(), List.of()));
    }

    private record Signed(String method, Function<Call, Reply> handler) {}
}

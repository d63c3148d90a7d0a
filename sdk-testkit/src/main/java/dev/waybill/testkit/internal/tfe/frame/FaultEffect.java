package dev.waybill.testkit.internal.tfe.frame;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Duration;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** What a fault does to a reply: replace it, drop it or hold it back. */
public final class FaultEffect {
    private final UnaryOperator<Optional<Reply>> rewrite;
    private final Duration delay;

    private FaultEffect(UnaryOperator<Optional<Reply>> rewrite, Duration delay) {
        this.rewrite = rewrite;
        this.delay = delay;
    }

    public static FaultEffect error(int status, String detail) {
        return replacing(() -> Refusal.of(status, "error", detail).reply());
    }

    public static FaultEffect page(int status) {
        String html = "<html><head><title>" + status + "</title></head><body><h1>" + status
                + " Gateway error</h1></body></html>";
        return replacing(() -> Reply.bytes(status, "text/html", html.getBytes(UTF_8)));
    }

    public static FaultEffect rateLimited(Duration reset) {
        return replacing(() -> RateLimit.refusal(reset));
    }

    public static FaultEffect drop() {
        return new FaultEffect(reply -> Optional.empty(), Duration.ZERO);
    }

    public static FaultEffect delay(Duration delay) {
        return new FaultEffect(UnaryOperator.identity(), delay);
    }

    private static FaultEffect replacing(Supplier<Reply> replacement) {
        return new FaultEffect(reply -> Optional.of(replacement.get()), Duration.ZERO);
    }

    /** Empty in means that the server did not act; empty out, that the connection is dropped. */
    public Optional<Reply> apply(Optional<Reply> reply) {
        return rewrite.apply(reply);
    }

    public Duration holdBack() {
        return delay;
    }
}

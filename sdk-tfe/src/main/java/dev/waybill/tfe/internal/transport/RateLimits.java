package dev.waybill.tfe.internal.transport;

import dev.waybill.tfe.TransportException;
import dev.waybill.tfe.internal.failure.Failures;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import okhttp3.Response;

/**
 * The server's rate limits, one {@link Pacer} for each. The header that announces a limit has no unit, so the unit
 * comes from the route. Signed URLs are not the API's and have no limit.
 */
final class RateLimits {
    private static final Duration MINUTE = Duration.ofMinutes(1);
    private static final Duration LONGEST_QUEUE = Duration.ofMinutes(10);
    private static final Pattern COUNT = Pattern.compile("[1-9]\\d{0,8}");

    private final ClientSettings settings;
    private final Pacer general;
    private final List<SlowRoute> slowRoutes;

    RateLimits(ClientSettings settings) {
        this.settings = settings;
        this.general = new Pacer(30, Duration.ofSeconds(1), 30, settings.requestsPerSecond(), settings.clock());
        this.slowRoutes = List.of(
                perMinute(30, "GET (/(workspaces|organizations)/[^/]+)?/runs"),
                perMinute(10, "POST /notification-configurations/[^/]+/actions/verify"),
                perMinute(10, "DELETE /oauth-tokens/[^/]+"),
                perMinute(100, "(POST|PATCH) /account/(create|update|password)"));
    }

    void awaitTurn(ApiCall call) throws InterruptedException {
        if (!isLimited(call)) {
            return;
        }
        Optional<Pacer> slow = slowPacer(call);
        if (slow.isPresent()) {
            awaitTurn(call, slow.get());
        }
        awaitTurn(call, general);
    }

    /** Holds back every thread that shares the limit which this call has just met. */
    void pause(ApiCall call, Duration duration) {
        if (isLimited(call)) {
            slowPacer(call).orElse(general).pause(duration);
        }
    }

    void learn(ApiCall call, Response response) {
        if (call.isLink()) {
            return;
        }
        Pacer pacer = slowPacer(call).orElse(general);
        String limit = response.header("X-RateLimit-Limit");
        if (limit != null && COUNT.matcher(limit).matches()) {
            pacer.announce(Integer.parseInt(limit));
        } else if (response.isSuccessful()) {
            pacer.announceNone();
            general.announceNone();
        }
    }

    private void awaitTurn(ApiCall call, Pacer pacer) throws InterruptedException {
        // In this order, so that threads leave a pause spaced out and not all at once.
        Duration pause = pacer.remainingPause();
        if (pause.compareTo(call.timeLeft()) > 0) {
            throw tooFarOff(call, call.timeLeft());
        }
        sleep(pause);
        Duration patience = Collections.min(List.of(LONGEST_QUEUE, call.timeLeft()));
        sleep(pacer.reserve(patience).orElseThrow(() -> tooFarOff(call, patience)));
    }

    /** The queue will shorten, so this is a failure of the kind that passes. */
    private static TransportException tooFarOff(ApiCall call, Duration patience) {
        return Failures.get()
                .unanswered(
                        call.operation(),
                        "was not sent: its turn under the rate limit is over " + patience.toSeconds()
                                + " seconds away. Make fewer requests at once.",
                        null);
    }

    private void sleep(Duration wait) throws InterruptedException {
        if (wait.compareTo(Duration.ZERO) > 0) {
            settings.sleeper().sleep(wait);
        }
    }

    private boolean isLimited(ApiCall call) {
        return !call.isLink() || (call.authenticated && settings.isApiOrigin(call.url()));
    }

    private Optional<Pacer> slowPacer(ApiCall call) {
        String request = call.method + " " + call.route;
        return slowRoutes.stream()
                .filter(route -> route.requests().matcher(request).matches())
                .map(SlowRoute::pacer)
                .findFirst();
    }

    /** In six bursts, so that a list of a few pages needs no pause. */
    private SlowRoute perMinute(int limit, String requests) {
        return new SlowRoute(Pattern.compile(requests), new Pacer(limit, MINUTE, 6, Pacer.UNLIMITED, settings.clock()));
    }

    private record SlowRoute(Pattern requests, Pacer pacer) {}
}

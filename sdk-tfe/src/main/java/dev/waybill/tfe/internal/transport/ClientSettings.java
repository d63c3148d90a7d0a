package dev.waybill.tfe.internal.transport;

import dev.waybill.core.Secret;
import dev.waybill.core.Sleeper;
import java.time.Clock;
import java.time.Duration;
import java.util.function.Supplier;
import okhttp3.HttpUrl;

/** A builder's choices, checked and with the conventions applied. */
public record ClientSettings(
        HttpUrl address,
        Supplier<Secret> token,
        String userAgent,
        Clock clock,
        Sleeper sleeper,
        int maxRetries,
        Duration maxRateLimitWait,
        int requestsPerSecond,
        int maxResponseBytes,
        RequestObserver observer) {

    /** Whether the token may go to this URL. */
    boolean isApiOrigin(HttpUrl url) {
        return url.scheme().equals(address.scheme())
                && url.host().equals(address.host())
                && url.port() == address.port();
    }
}

package dev.waybill.tfe;

import dev.waybill.tfe.internal.failure.Refusal;
import java.time.Duration;

/** A 429 that outlasted {@link TfeClient.Builder#maxRateLimitWait}. The request had no effect. */
public final class RateLimitException extends ResponseException {
    private static final long serialVersionUID = 1L;

    private final Duration retryAfter;

    RateLimitException(Refusal refusal, Duration retryAfter) {
        super(refusal, "The limit is shared by all of a user's tokens: send less, or raise maxRateLimitWait.");
        this.retryAfter = retryAfter;
    }

    /** Returns how long the server asked to be left alone, or one second if it did not say. */
    public Duration retryAfter() {
        return retryAfter;
    }
}

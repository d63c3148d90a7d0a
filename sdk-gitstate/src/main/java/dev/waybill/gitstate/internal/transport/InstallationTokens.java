package dev.waybill.gitstate.internal.transport;

import static dev.waybill.gitstate.internal.Accessor.API;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.core.Json;
import dev.waybill.core.Secret;
import dev.waybill.core.Value;
import dev.waybill.core.WaybillException;
import dev.waybill.gitstate.GitException;
import dev.waybill.gitstate.GitException.Reason;
import java.io.IOException;
import java.io.InputStream;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** Trades a GitHub App's key for installation tokens, and keeps the latest while it is good. Thread-safe. */
public final class InstallationTokens {
    private static final Duration RENEW_AHEAD = Duration.ofMinutes(5);
    private static final int MAX_REPLY_BYTES = 16 << 20;

    private final ReentrantLock renewal = new ReentrantLock();
    private volatile @Nullable Token latest;

    /** The value of the {@code Authorization} header for Git requests. */
    Secret authorization(AppInstallation app, Access access) throws InterruptedException {
        renewal.lockInterruptibly();
        try {
            Token held = latest;
            if (held != null && held.outlasts(app, RENEW_AHEAD)) {
                return held.authorization();
            }
            try {
                Token fresh = request(app, access);
                latest = fresh;
                return fresh.authorization();
            } catch (GitException e) {
                if (e.isRetryable() && held != null && held.outlasts(app, access.timeout())) {
                    return held.authorization();
                }
                throw e;
            }
        } finally {
            renewal.unlock();
        }
    }

    /** Drops the token after the Git server refused it, since it may have been revoked. */
    void forget() {
        latest = null;
    }

    private static Token request(AppInstallation app, Access access) {
        String failure = "Cannot get a token for " + app + " from " + app.tokenAddress() + ": ";
        try (HttpCall call = new HttpCall(app.tokenAddress().toURL(), access)) {
            call.setRequestMethod("POST");
            call.setRequestProperty("Authorization", "Bearer " + app.assertion().reveal());
            call.setRequestProperty("Accept", "application/vnd.github+json");
            call.setDoOutput(true);
            call.getOutputStream().close();
            int status = call.getResponseCode();
            if (status / 100 != 2) {
                throw API.gitException(
                        Reason.CONFIGURATION, failure + "HTTP " + status + ". Check the API address.", null);
            }
            try (InputStream body = call.getInputStream()) {
                return parse(app, new String(body.readNBytes(MAX_REPLY_BYTES), UTF_8), failure);
            }
        } catch (HttpCall.Refusal e) {
            Reason reason = Failures.reasonOf(e);
            throw reason.equals(Reason.UNAVAILABLE)
                    ? Failures.explain(failure, e)
                    : API.gitException(
                            Reason.AUTHENTICATION,
                            failure + e.getMessage()
                                    + ". Check the app id, the installation id, the private key and this machine's clock.",
                            e);
        } catch (IOException | GeneralSecurityException e) {
            throw Failures.explain(failure, e);
        }
    }

    private static Token parse(AppInstallation app, String body, String failure) {
        try {
            Value reply = Json.parse(body);
            Secret authorization = Credentials.Header.token(
                            Secret.of(reply.get("token").asString()))
                    .value();
            return new Token(app, authorization, reply.get("expires_at").asInstant());
        } catch (WaybillException e) {
            // The cause is left out because its message may quote the token.
            throw API.gitException(
                    Reason.CONFIGURATION,
                    failure + "the reply lacks a token and its expiry. Check the API address.",
                    null);
        }
    }

    private record Token(AppInstallation app, Secret authorization, Instant expiry) {
        boolean outlasts(AppInstallation wanted, Duration margin) {
            return app.equals(wanted) && wanted.clock().instant().plus(margin).isBefore(expiry);
        }
    }
}

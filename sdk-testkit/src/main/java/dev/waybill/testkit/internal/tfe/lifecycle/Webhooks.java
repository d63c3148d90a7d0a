package dev.waybill.testkit.internal.tfe.lifecycle;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.testkit.internal.tfe.model.World;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.security.GeneralSecurityException;
import java.util.HexFormat;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** Sends signed webhooks, only when asked to and only to this machine, since tests are full of made-up URLs. */
public final class Webhooks {
    public static final String URL = "https?://\\S+";

    private static final Pattern LOOPBACK = Pattern.compile("http://(127\\.0\\.0\\.1|localhost)(:\\d{1,5})?(/\\S*)?");
    private static final int TIMEOUT_MILLIS = 10_000;

    private final World world;
    private CompletableFuture<?> lastQueued = CompletableFuture.completedFuture(true);

    public Webhooks(World world) {
        this.world = world;
    }

    /** What a receiver said; the code is 0 if it could not be reached. */
    public record Receipt(int code, String body) {
        public boolean successful() {
            return code / 100 == 2;
        }
    }

    public boolean reaches(String url) {
        return world.settings.deliverWebhooks() && LOOPBACK.matcher(url).matches();
    }

    /** Sends in the background, in the order asked; {@code then} runs under the world's lock. */
    public void queue(String url, Map<String, String> headers, byte[] body, Consumer<Receipt> then) {
        lastQueued = lastQueued.whenCompleteAsync(
                (done, failure) -> {
                    Receipt receipt = send(url, headers, body);
                    world.update(() -> then.accept(receipt));
                },
                world::inBackground);
    }

    public static Receipt send(String url, Map<String, String> headers, byte[] body) {
        try {
            // Unlike java.net.http's client on Java 17, this one leaves no thread behind.
            HttpURLConnection connection =
                    (HttpURLConnection) URI.create(url).toURL().openConnection(Proxy.NO_PROXY);
            try {
                connection.setInstanceFollowRedirects(false);
                connection.setConnectTimeout(TIMEOUT_MILLIS);
                connection.setReadTimeout(TIMEOUT_MILLIS);
                connection.setDoOutput(true);
                connection.setRequestProperty("Content-Type", "application/json");
                headers.forEach(connection::setRequestProperty);
                connection.getOutputStream().write(body);
                return new Receipt(connection.getResponseCode(), Objects.toString(connection.getResponseMessage(), ""));
            } finally {
                connection.disconnect();
            }
        } catch (IOException | IllegalArgumentException e) {
            return new Receipt(0, e.toString());
        }
    }

    public static String signature(String key, byte[] body) {
        try {
            Mac mac = Mac.getInstance("HmacSHA512");
            mac.init(new SecretKeySpec(key.getBytes(UTF_8), mac.getAlgorithm()));
            return HexFormat.of().formatHex(mac.doFinal(body));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("This JDK lacks HMAC-SHA512", e);
        }
    }
}

package dev.waybill.tfe.internal.transport;

import dev.waybill.core.Secret;
import dev.waybill.core.Sleeper;
import dev.waybill.core.internal.Tls;
import dev.waybill.tfe.internal.discovery.Addresses;
import dev.waybill.tfe.internal.discovery.EnvironmentProxy;
import dev.waybill.tfe.internal.discovery.Tokens;
import java.net.URI;
import java.time.Clock;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Supplier;
import okhttp3.ConnectionPool;
import okhttp3.HttpUrl;
import okhttp3.OkHttpClient;
import org.jspecify.annotations.Nullable;

/** What a client's builder has been told, and how the parts of a client are put together from it. */
public final class ClientAssembly {
    public static final String PRODUCT = "waybill";

    public @Nullable URI address;

    public @Nullable Supplier<Secret> token;

    public @Nullable Map<String, String> environment;

    public boolean allowPlainHttp;

    public @Nullable String caCertificates;

    public @Nullable OkHttpClient httpClient;

    public @Nullable Duration timeout;

    public String userAgent = PRODUCT;
    public Clock clock = Clock.systemUTC();
    public Sleeper sleeper = Sleeper.system();
    public int maxRetries = 4;
    public Duration maxRateLimitWait = Duration.ofMinutes(3);
    public int requestsPerSecond = Pacer.UNLIMITED;
    public int maxResponseBytes = 64 * 1024 * 1024;
    public Function<Clock, Breaker> breaker = unused -> Breaker.NONE;
    public RequestObserver observer = (call, status, elapsed) -> {};

    public Transport assemble() {
        Map<String, String> variables = environment == null ? processEnvironment() : environment;
        HttpUrl given = Addresses.resolve(address, variables, allowPlainHttp);
        HttpUrl origin = given.newBuilder().encodedPath("/").build();
        ClientSettings settings = new ClientSettings(
                origin,
                token == null ? fixed(Tokens.resolve(origin, variables)) : token,
                userAgent,
                clock,
                sleeper,
                maxRetries,
                maxRateLimitWait,
                requestsPerSecond,
                maxResponseBytes,
                observer);
        OkHttpClient.Builder http = http();
        if (httpClient == null) {
            EnvironmentProxy.configure(http, origin, variables);
        }
        Wire wire = new Wire(settings, http, httpClient == null);
        return new Transport(settings, new ApiBase(settings, given), wire, breaker.apply(clock));
    }

    private OkHttpClient.Builder http() {
        OkHttpClient.Builder http = httpClient != null
                ? httpClient.newBuilder()
                // Idle connections go early: one that a firewall has dropped in silence costs a whole timeout.
                : new OkHttpClient.Builder().connectionPool(new ConnectionPool(16, 20, TimeUnit.SECONDS));
        if (timeout != null || httpClient == null) {
            Duration silence = Objects.requireNonNullElse(timeout, Duration.ofMinutes(1));
            http.connectTimeout(silence).readTimeout(silence).writeTimeout(silence);
        }
        if (caCertificates != null) {
            http.sslSocketFactory(Tls.context(caCertificates).getSocketFactory(), Tls.trustManager(caCertificates));
        }
        return http;
    }

    private static Map<String, String> processEnvironment() {
        Map<String, String> variables = new HashMap<>(System.getenv());
        variables.putIfAbsent("HOME", System.getProperty("user.home"));
        return variables;
    }

    private static Supplier<Secret> fixed(Secret token) {
        return () -> token;
    }
}

package dev.waybill.tfe;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Secret;
import dev.waybill.core.Sleeper;
import dev.waybill.core.internal.Tls;
import io.micrometer.core.instrument.MeterRegistry;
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

/** The settings of a {@link TfeClient}, all optional where the environment has a token. Not thread-safe. */
public final class TfeClientBuilder {
    private static final String PRODUCT = "waybill";

    private @Nullable URI address;
    private @Nullable Supplier<Secret> token;
    private @Nullable Map<String, String> environment;
    private boolean allowPlainHttp;
    private @Nullable String caCertificates;
    private @Nullable OkHttpClient httpClient;
    private @Nullable Duration timeout;
    private String userAgent = PRODUCT;
    private Clock clock = Clock.systemUTC();
    private Sleeper sleeper = Sleeper.system();
    private int maxRetries = 4;
    private Duration maxRateLimitWait = Duration.ofMinutes(3);
    private int requestsPerSecond = Pacer.UNLIMITED;
    private int maxResponseBytes = 64 * 1024 * 1024;
    private Function<Clock, Breaker> breaker = unused -> Breaker.NONE;
    private RequestObserver observer = (call, status, elapsed) -> {};

    TfeClientBuilder() {}

    /**
     * Sets the server's scheme, host and port. The default is {@code TFE_ADDRESS}, then {@code TFE_HOSTNAME}, then HCP
     * Terraform.
     */
    public TfeClientBuilder address(URI address) {
        this.address = Objects.requireNonNull(address, "address");
        return this;
    }

    /**
     * Sets the API token. The default is {@code TFE_TOKEN}, then {@code TF_TOKEN_<host>}, then the host's entry in the
     * {@code credentials.tfrc.json} that {@code terraform login} writes.
     */
    public TfeClientBuilder token(Secret token) {
        Secret usable = Tokens.usable(token);
        return tokenSupplier(() -> usable);
    }

    /** Asks for the token at every attempt, on the caller's thread, so that it can be rotated under a live client. */
    public TfeClientBuilder tokenSupplier(Supplier<Secret> token) {
        this.token = Objects.requireNonNull(token, "token");
        return this;
    }

    /** Replaces the process's environment, including the {@code HOME} under which credentials are looked for. */
    public TfeClientBuilder environment(Map<String, String> environment) {
        this.environment = Map.copyOf(environment);
        return this;
    }

    /** Accepts an {@code http} address beyond this machine, which exposes the token. Off by default. */
    public TfeClientBuilder allowPlainHttp(boolean allow) {
        this.allowPlainHttp = allow;
        return this;
    }

    /** Trusts the authorities in this PEM text, in place of the JVM's. */
    public TfeClientBuilder caCertificates(String pem) {
        this.caCertificates = Objects.requireNonNull(pem, "pem");
        return this;
    }

    /**
     * Uses this client's connection pool, proxy, TLS, timeouts and interceptors, and leaves it open. Its retries,
     * redirects, cookies, cache, authenticator and dispatcher are not used. Its interceptors see the token.
     */
    public TfeClientBuilder httpClient(OkHttpClient httpClient) {
        this.httpClient = Objects.requireNonNull(httpClient, "httpClient");
        return this;
    }

    /**
     * Limits how long connecting, or a silence in mid-transfer, may last. The default is one minute, or the timeouts
     * of the {@linkplain #httpClient caller's own client}.
     */
    public TfeClientBuilder timeout(Duration timeout) {
        check(timeout.toMillis() > 0, "timeout must be a millisecond or more");
        this.timeout = timeout;
        return this;
    }

    /** Names the application to the server, as in {@code deployer/1.4}, ahead of the library's own name. */
    public TfeClientBuilder userAgent(String application) {
        check(application.matches("[!-~][ -~]*"), "userAgent must be printable ASCII");
        this.userAgent = application + " " + PRODUCT;
        return this;
    }

    /** Sets how often a request is repeated after a 5xx or a network failure, where that is safe. The default is 4. */
    public TfeClientBuilder maxRetries(int retries) {
        check(retries >= 0 && retries < Integer.MAX_VALUE, "maxRetries must be zero or more");
        this.maxRetries = retries;
        return this;
    }

    /** Sets how long one request may wait out 429s in all. The default is three minutes; zero fails at the first. */
    public TfeClientBuilder maxRateLimitWait(Duration wait) {
        check(!wait.isNegative(), "maxRateLimitWait must be zero or more");
        this.maxRateLimitWait = wait;
        return this;
    }

    /**
     * Keeps below this rate even where the server allows more, to leave room for the same user's other clients. By
     * default the client follows the limit that the server announces.
     */
    public TfeClientBuilder requestsPerSecond(int requests) {
        check(requests > 0, "requestsPerSecond must be one or more");
        this.requestsPerSecond = requests;
        return this;
    }

    /**
     * Fails fast, with a {@link CircuitOpenException}, once this many attempts in a row have met a 5xx or a network
     * failure. After the rest one request is let through, and its success ends the episode. Off by default.
     */
    public TfeClientBuilder circuitBreaker(int failuresInARow, Duration rest) {
        check(failuresInARow > 0 && rest.toMillis() > 0, "circuitBreaker needs one failure or more and a rest");
        this.breaker = time -> Breaker.of(failuresInARow, rest, time);
        return this;
    }

    /** Limits a reply that is held in memory. The default is 64 MiB. State, logs and archives are streamed. */
    public TfeClientBuilder maxResponseBytes(int bytes) {
        check(bytes > 0, "maxResponseBytes must be one or more");
        this.maxResponseBytes = bytes;
        return this;
    }

    /** Times every attempt as {@code waybill.tfe.requests}, tagged with its method, route and status. */
    @SuppressWarnings("exports") // Requiring Micrometer transitively would force it on every modular user.
    public TfeClientBuilder meterRegistry(MeterRegistry registry) {
        this.observer = new MeterObserver(Objects.requireNonNull(registry, "registry"));
        return this;
    }

    /** Replaces the clock behind deadlines and the circuit breaker. */
    public TfeClientBuilder clock(Clock clock) {
        this.clock = Objects.requireNonNull(clock, "clock");
        return this;
    }

    /** Replaces every wait for a retry, a poll or a rate limit. Deadlines need it to advance the clock. */
    public TfeClientBuilder sleeper(Sleeper sleeper) {
        this.sleeper = Objects.requireNonNull(sleeper, "sleeper");
        return this;
    }

    /**
     * Makes the client, with no request to the server.
     *
     * @throws InvalidInputException if the address or the certificates are unusable, or there is no token
     */
    public TfeClient build() {
        Map<String, String> variables = environment == null ? processEnvironment() : environment;
        HttpUrl origin = Addresses.resolve(address, variables, allowPlainHttp);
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
        Transport transport =
                new Transport(settings, new Wire(settings, http(), httpClient == null), breaker.apply(clock));
        return new TfeClient(new Api(transport, settings));
    }

    private OkHttpClient.Builder http() {
        OkHttpClient.Builder http = httpClient != null
                ? httpClient.newBuilder()
                // Idle connections go early: a POST that meets one which the server has dropped cannot be repeated.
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

    private static void check(boolean valid, String rule) {
        if (!valid) {
            throw new InvalidInputException("The client's " + rule + ".");
        }
    }
}

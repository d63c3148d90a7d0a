package dev.waybill.tfe.internal.transport;

import dev.waybill.core.Secret;
import dev.waybill.tfe.internal.discovery.Tokens;
import java.io.IOException;
import java.time.Duration;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import okhttp3.Authenticator;
import okhttp3.Callback;
import okhttp3.Connection;
import okhttp3.ConnectionPool;
import okhttp3.CookieJar;
import okhttp3.Dispatcher;
import okhttp3.HttpUrl;
import okhttp3.Interceptor;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.Response;

/**
 * Sends one request and follows its redirects. It decides where the token goes and which connection is used, and never
 * repeats anything that was sent.
 */
final class Wire {
    private static final int MOST_REDIRECTS = 5;
    private static final Set<Integer> REDIRECTS = Set.of(301, 302, 303, 307, 308);

    private final ClientSettings settings;
    private final OkHttpClient http;
    private final OkHttpClient unpooled;
    private final IdleConnections idle = new IdleConnections();
    private final boolean ownsConnections;
    private final ExecutorService threads = Executors.newCachedThreadPool(Wire::daemon);
    private final Set<okhttp3.Call> open = ConcurrentHashMap.newKeySet();

    Wire(ClientSettings settings, OkHttpClient.Builder base, boolean ownsConnections) {
        // Callers block on their own requests, so their number is the only limit needed.
        Dispatcher dispatcher = new Dispatcher(threads);
        dispatcher.setMaxRequests(Integer.MAX_VALUE);
        dispatcher.setMaxRequestsPerHost(Integer.MAX_VALUE);
        this.settings = settings;
        this.ownsConnections = ownsConnections;
        this.http = base.dispatcher(dispatcher)
                .retryOnConnectionFailure(false)
                .followRedirects(false)
                .authenticator(Authenticator.NONE)
                // A session cookie would take precedence over the token.
                .cookieJar(CookieJar.NO_COOKIES)
                .cache(null)
                .addNetworkInterceptor(this::depart)
                .build();
        this.unpooled = http.newBuilder()
                .connectionPool(new ConnectionPool(0, 1, TimeUnit.SECONDS))
                .build();
    }

    /** Returns the last reply, whose body is still to be read. The caller ends the attempt. */
    Response send(Attempt attempt) throws IOException, InterruptedException {
        ApiCall call = attempt.call;
        HttpUrl url = call.url();
        for (int redirects = 0; ; redirects++) {
            Response response = hop(attempt, request(attempt, url));
            if (!REDIRECTS.contains(response.code())) {
                return response;
            }
            response.close();
            url = redirectTarget(call, response, redirects);
        }
    }

    boolean isClosed() {
        return threads.isShutdown();
    }

    void close() {
        threads.shutdown();
        open.forEach(okhttp3.Call::cancel);
        if (ownsConnections) {
            http.connectionPool().evictAll();
        }
    }

    private Request request(Attempt attempt, HttpUrl url) {
        ApiCall call = attempt.call;
        Request.Builder request = new Request.Builder()
                .url(url)
                .method(call.method, call.writes() ? Objects.requireNonNullElseGet(call.body, Payload::empty) : null)
                .header("Accept", call.isLink() ? "*/*" : Payload.JSON_API + ", */*;q=0.5")
                .header("User-Agent", settings.userAgent())
                .tag(Attempt.class, attempt);
        if (call.authenticated && settings.isApiOrigin(url)) {
            Secret token = Objects.requireNonNullElseGet(call.bearer, settings.token());
            request.header("Authorization", "Bearer " + Tokens.usable(token).reveal());
        }
        return request.build();
    }

    private Response hop(Attempt attempt, Request request) throws IOException, InterruptedException {
        try {
            return await(attempt.needsNewConnection ? unpooled : http, attempt, request);
        } catch (IdleConnections.Closed nothingSent) {
            return await(unpooled, attempt, request);
        }
    }

    /** Waits for another thread, because a thread that reads a socket itself cannot be interrupted. */
    private Response await(OkHttpClient client, Attempt attempt, Request request)
            throws IOException, InterruptedException {
        okhttp3.Call exchange = client.newCall(request);
        Duration left = attempt.call.timeLeft();
        if (left.compareTo(ApiCall.UNBOUNDED) < 0) {
            long millis = Math.max(1, left.toMillis());
            if (client.callTimeoutMillis() == 0 || millis < client.callTimeoutMillis()) {
                exchange.timeout().timeout(millis, TimeUnit.MILLISECONDS);
            }
        }
        open.add(exchange);
        attempt.begin(exchange, () -> open.remove(exchange));
        CompletableFuture<Response> reply = new CompletableFuture<>();
        exchange.enqueue(new Callback() {
            @Override
            public void onResponse(okhttp3.Call ignored, Response response) {
                try {
                    attempt.receive(response);
                } catch (IOException | RuntimeException | Error failure) {
                    // Whatever it is, even a full heap, the caller must not be left waiting.
                    reply.completeExceptionally(failure);
                }
                if (!reply.complete(response)) {
                    response.close();
                }
            }

            @Override
            public void onFailure(okhttp3.Call ignored, IOException failure) {
                reply.completeExceptionally(failure);
            }
        });
        try {
            return reply.get();
        } catch (ExecutionException failed) {
            if (failed.getCause() instanceof Error error) {
                throw error;
            }
            throw failed.getCause() instanceof IOException failure ? failure : new IOException(failed.getCause());
        } catch (InterruptedException interrupted) {
            reply.cancel(false);
            exchange.cancel();
            throw interrupted;
        }
    }

    private static HttpUrl redirectTarget(ApiCall call, Response response, int redirects) {
        HttpUrl from = response.request().url();
        String location = response.header("Location");
        HttpUrl to = location == null ? null : from.resolve(location);
        String problem;
        if (to == null) {
            problem = "the redirect names no usable URL";
        } else if (call.writes()) {
            problem = "a write was redirected to " + to.host() + ". Give the client the server's own address";
        } else if (from.isHttps() && !to.isHttps()) {
            problem = "the redirect leaves TLS for plain HTTP at " + to.host() + ". Correct the server's own URL";
        } else if (redirects == MOST_REDIRECTS) {
            problem = "there were more than " + MOST_REDIRECTS + " redirects";
        } else {
            return to;
        }
        throw Refusals.unusable(call, response.code(), problem);
    }

    /** Network interceptors run once there is a connection, so a failure before this point sent nothing. */
    private Response depart(Interceptor.Chain chain) throws IOException {
        Connection connection = Objects.requireNonNull(chain.connection());
        idle.requireOpen(connection);
        // The call's request, since an interceptor of the caller's may have built another without the tag.
        Objects.requireNonNull(chain.call().request().tag(Attempt.class)).departed = true;
        Response response = chain.proceed(chain.request());
        idle.noteUse(connection);
        return response;
    }

    private static Thread daemon(Runnable task) {
        Thread thread = new Thread(task, "waybill-tfe");
        thread.setDaemon(true);
        return thread;
    }
}

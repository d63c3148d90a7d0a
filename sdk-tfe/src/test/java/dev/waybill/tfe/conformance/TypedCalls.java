package dev.waybill.tfe.conformance;

import dev.waybill.core.Json;
import dev.waybill.core.Secret;
import dev.waybill.core.Value;
import dev.waybill.core.WaybillException;
import dev.waybill.tfe.Api;
import dev.waybill.tfe.PagedList;
import dev.waybill.tfe.TfeClient;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Method;
import java.net.InetAddress;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import mockwebserver3.Dispatcher;
import mockwebserver3.MockResponse;
import mockwebserver3.MockWebServer;
import mockwebserver3.RecordedRequest;
import okhttp3.HttpUrl;
import okhttp3.Interceptor;
import okhttp3.OkHttpClient;
import okhttp3.Response;

/**
 * Calls every typed method of the client, in every way that {@link Arguments} finds, against a server that answers
 * 404. What arrives there is each call's first request.
 */
final class TypedCalls implements AutoCloseable {
    /** A request as the server saw it. The body is a null value unless it is JSON. */
    record Sent(String method, String path, Map<String, String> query, Value body) {}

    record Call(Object service, Method method, List<Object> arguments) {}

    /** What one call sent, and what it threw or else returned. */
    record Outcome(Call call, List<Sent> requests, Object result) {}

    private final Queue<Sent> arrived = new ConcurrentLinkedQueue<>();
    private final AtomicReference<Value> nextReply = new AtomicReference<>();
    private final Map<Method, List<Outcome>> outcomes = new LinkedHashMap<>();
    private final MockWebServer server = new MockWebServer();
    private final TfeClient tfe;
    private volatile boolean answersPing;

    TypedCalls(Path scratch) throws IOException {
        server.setDispatcher(new Recorder());
        server.start(InetAddress.getLoopbackAddress(), 0);
        URI address = URI.create("http://127.0.0.1:" + server.getPort() + "/api/v2");
        tfe = TfeClient.builder()
                .environment(Map.of())
                .address(address)
                .token(Secret.of("token"))
                .httpClient(new OkHttpClient.Builder()
                        .addInterceptor(this::stayOnTheServer)
                        .build())
                .sleeper(wait -> {})
                .build();
        Arguments arguments = new Arguments(tfe.api().address(), scratch);
        record(tfe, Reflection.method(TfeClient.class, "ping"), arguments);
        // Some calls first ask what the server is.
        answersPing = true;
        accessors(TfeClient.class).forEach(accessor -> visit(Reflection.invoke(accessor, tfe), arguments));
    }

    /** The classes of all services, with those that other services lead to. */
    static Stream<Class<?>> services() {
        return servicesOf(TfeClient.class).distinct();
    }

    Map<Method, List<Outcome>> outcomes() {
        return outcomes;
    }

    /** The calls that sent each operation. */
    Map<Operation, List<Outcome>> byOperation() {
        List<Operation> operations = Operation.all();
        Map<Operation, List<Outcome>> calls = new LinkedHashMap<>();
        outcomes.values().stream()
                .flatMap(List::stream)
                .forEach(outcome -> outcome.requests().stream()
                        .limit(1)
                        .flatMap(request -> Operation.of(request.method(), request.path(), operations).stream())
                        .forEach(operation -> calls.computeIfAbsent(operation, unused -> new ArrayList<>())
                                .add(outcome)));
        return calls;
    }

    /** Makes a call again, and this time answers its first request with the document. */
    Outcome replay(Call call, Value reply) {
        // The samples' links name real hosts, which no test may reach.
        nextReply.set(Json.parse(reply.toJson()
                .replaceAll("https?://[^/\"]+", tfe.api().address().toString())));
        return make(call);
    }

    @Override
    public void close() {
        tfe.close();
        server.close();
    }

    private Response stayOnTheServer(Interceptor.Chain chain) throws IOException {
        HttpUrl url = chain.request().url();
        if (!url.host().equals("127.0.0.1") || url.port() != server.getPort()) {
            throw new IOException("A call left the test's server for " + url.host());
        }
        return chain.proceed(chain.request());
    }

    private static Stream<Class<?>> servicesOf(Class<?> owner) {
        return accessors(owner)
                .map(Method::getReturnType)
                .flatMap(service -> Stream.concat(Stream.of(service), servicesOf(service)));
    }

    private static Stream<Method> accessors(Class<?> owner) {
        return Reflection.publicMethods(owner).filter(TypedCalls::leadsToAService);
    }

    private static boolean leadsToAService(Method method) {
        Class<?> type = method.getReturnType();
        return type.getPackageName().startsWith("dev.waybill.tfe.")
                && Arrays.stream(type.getDeclaredFields()).anyMatch(field -> field.getType() == Api.class);
    }

    private void visit(Object service, Arguments arguments) {
        Reflection.publicMethods(service.getClass()).forEach(method -> {
            if (leadsToAService(method)) {
                visit(Reflection.invoke(method, service), arguments);
            } else {
                record(service, method, arguments);
            }
        });
    }

    private void record(Object service, Method method, Arguments arguments) {
        for (Object[] list : arguments.of(method)) {
            outcomes.computeIfAbsent(method, unused -> new ArrayList<>())
                    .add(make(new Call(service, method, List.of(list))));
        }
    }

    private Outcome make(Call call) {
        arrived.clear();
        Object result;
        try {
            result = consume(Reflection.invoke(
                    call.method(), call.service(), call.arguments().toArray()));
        } catch (WaybillException failure) {
            result = failure;
        }
        return new Outcome(call, List.copyOf(arrived), result);
    }

    /** Makes a lazy result send its request. */
    private static Object consume(Object result) {
        if (result instanceof PagedList<?> list) {
            return list.page(1).items();
        }
        if (result instanceof Stream<?> lines) {
            return lines.toList();
        }
        if (result instanceof InputStream stream) {
            try (stream) {
                return stream.read();
            } catch (IOException e) {
                return e;
            }
        }
        return result;
    }

    private final class Recorder extends Dispatcher {
        @Override
        public MockResponse dispatch(RecordedRequest request) {
            if (answersPing && request.getUrl().encodedPath().endsWith("/ping")) {
                return new MockResponse.Builder()
                        .code(204)
                        .addHeader("TFP-AppName", "HCP Terraform")
                        .build();
            }
            Map<String, String> query = new LinkedHashMap<>();
            request.getUrl()
                    .queryParameterNames()
                    .forEach(name -> query.put(name, request.getUrl().queryParameter(name)));
            Value body = Optional.ofNullable(request.getBody())
                    .filter(bytes -> bytes.size() > 0
                            && String.valueOf(request.getHeaders().get("Content-Type"))
                                    .contains("json"))
                    .map(bytes -> Json.parse(bytes.toByteArray()))
                    .orElse(Value.NULL);
            arrived.add(new Sent(request.getMethod(), request.getUrl().encodedPath(), query, body));
            Value reply = nextReply.getAndSet(null);
            return (reply == null
                            ? new MockResponse.Builder().code(404)
                            : new MockResponse.Builder().body(reply.toJson()))
                    .build();
        }
    }
}

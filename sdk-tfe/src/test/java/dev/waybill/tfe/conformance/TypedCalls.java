package dev.waybill.tfe.conformance;

import dev.waybill.core.Json;
import dev.waybill.core.Secret;
import dev.waybill.core.Value;
import dev.waybill.core.WaybillException;
import dev.waybill.tfe.TfeClient;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Method;
import java.net.InetAddress;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Stream;
import mockwebserver3.Dispatcher;
import mockwebserver3.MockResponse;
import mockwebserver3.MockWebServer;
import mockwebserver3.RecordedRequest;

/**
 * Calls every typed method of the client, in every way that {@link Arguments} finds, against a server that answers
 * 404. What arrives there is each call's first request.
 */
final class TypedCalls {
    /** A request as the server saw it. The body is a null value unless it is JSON. */
    record Sent(String method, String path, Map<String, String> query, Value body) {}

    /** What one call sent, and what it threw or else returned. */
    record Outcome(List<Sent> requests, Object result) {}

    private final Queue<Sent> arrived = new ConcurrentLinkedQueue<>();
    private final Map<Method, List<Outcome>> outcomes = new LinkedHashMap<>();

    private TypedCalls() {}

    static Map<Method, List<Outcome>> makeAll(Path scratch) throws IOException {
        TypedCalls calls = new TypedCalls();
        Path state = Files.writeString(scratch.resolve("state"), "{\"version\":4,\"serial\":1,\"lineage\":\"a\"}");
        try (MockWebServer server = new MockWebServer()) {
            server.setDispatcher(calls.new Recorder());
            server.start(InetAddress.getLoopbackAddress(), 0);
            URI address = URI.create("http://127.0.0.1:" + server.getPort());
            try (TfeClient tfe = TfeClient.builder()
                    .address(address)
                    .token(Secret.of("token"))
                    .sleeper(wait -> {})
                    .build()) {
                calls.callServices(tfe, new Arguments(address, state));
            }
        }
        return calls.outcomes;
    }

    /** The accessors of the client that return the service of an area. */
    static Stream<Method> services() {
        return Reflection.publicMethods(TfeClient.class)
                .filter(method -> method.getReturnType().getPackageName().startsWith("dev.waybill.tfe."));
    }

    private void callServices(TfeClient tfe, Arguments arguments) {
        call(Reflection.method(TfeClient.class, "ping"), tfe, arguments);
        services()
                .map(accessor -> Reflection.invoke(accessor, tfe))
                .forEach(service -> Reflection.publicMethods(service.getClass())
                        .forEach(method -> call(method, service, arguments)));
    }

    private void call(Method method, Object service, Arguments arguments) {
        for (Object[] list : arguments.of(method)) {
            Object result;
            try {
                result = consume(Reflection.invoke(method, service, list));
            } catch (WaybillException failure) {
                result = failure;
            }
            outcomes.computeIfAbsent(method, unused -> new ArrayList<>())
                    .add(new Outcome(List.copyOf(arrived), result));
            arrived.clear();
        }
    }

    /** Makes a lazy result send its request. */
    private static Object consume(Object result) {
        if (result instanceof Iterable<?> list) {
            return list.iterator().hasNext();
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
            return new MockResponse.Builder().code(404).build();
        }
    }
}

package dev.waybill.tfe;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.core.Choice;
import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Secret;
import dev.waybill.core.Value;
import dev.waybill.tfe.internal.transport.ApiCall;
import dev.waybill.tfe.internal.transport.Payload;
import dev.waybill.tfe.internal.transport.Transport;
import java.io.InputStream;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One request in the making: add a query and a body, then end with a method that sends it. Those throw a {@link
 * TfeException} unless the server reports success. Not thread-safe.
 */
public final class ApiRequest {
    private final Transport transport;
    private final ApiCall call;
    private Value document = Value.NULL;

    ApiRequest(Transport transport, ApiCall call) {
        this.transport = transport;
        this.call = call;
    }

    /** Sets a query parameter. An array or a collection is joined by commas, and a secret is kept out of errors. */
    public ApiRequest query(String name, Object value) {
        if (value instanceof Secret secret) {
            // A server that quotes the URL quotes it encoded.
            String encoded = URLEncoder.encode(secret.reveal(), UTF_8).replace("+", "%20");
            return conceal(secret).conceal(Secret.of(encoded)).query(name, secret.reveal());
        }
        call.query.put(name, ListOptions.format(name, value));
        return this;
    }

    /** Sets the query parameters that the options hold. */
    public ApiRequest query(ListOptions options) {
        call.query.putAll(options.parameters());
        return this;
    }

    /** Asks for related objects to be sent along. With none, the request is unchanged. */
    public ApiRequest include(Choice... includes) {
        return includes.length == 0 ? this : query("include", includes);
    }

    /** Sends the JSON as it is. */
    public ApiRequest body(Value document) {
        this.document = document;
        return payload(Payload.json(document));
    }

    /** Sends one object of the given type. */
    public ApiRequest body(String type, Options options) {
        return object(type, null, options);
    }

    /** Sends one object of the given type, for the updates that want its id repeated in the body. */
    public ApiRequest body(String type, String id, Options options) {
        return object(type, id, options);
    }

    /**
     * Sends one object of the given type whose few attributes need no options class.
     *
     * @since 0.2
     */
    public ApiRequest attributes(String type, Map<String, ?> attributes) {
        // Sorted, since Map.of has no order and the same call should send the same bytes.
        return data(Value.emptyMap().with("type", type).with("attributes", new TreeMap<>(attributes)));
    }

    /**
     * Sends the fields as an HTML form would.
     *
     * @since 0.2
     */
    public ApiRequest form(Map<String, String> fields) {
        return payload(Payload.form(fields));
    }

    /** Sends several objects of the given type, each under its id. */
    public ApiRequest bodies(String type, Map<String, ? extends Options> objects) {
        objects.values().forEach(options -> call.secrets.addAll(options.secrets()));
        return data(objects.entrySet().stream()
                .map(object -> object.getValue().toResource(type, object.getKey()))
                .toList());
    }

    /** Adds a to-one relationship to the object that was given as the body before. */
    public ApiRequest relate(String key, String type, String id) {
        return body(document.with(Value.pathOf("data", "relationships", key, "data"), Options.identifier(type, id)));
    }

    /**
     * Is {@link #relate} for a to-many relationship.
     *
     * @since 0.2
     */
    public ApiRequest relateAll(String key, String type, Collection<String> ids) {
        return body(document.with(Value.pathOf("data", "relationships", key, "data"), Options.identifiers(type, ids)));
    }

    /** Sends a list of references, as the edits of a to-many relationship do. */
    public ApiRequest identifiers(String type, Collection<String> ids) {
        return data(Options.identifiers(type, ids));
    }

    /** Sends an object whose one member, {@code data}, is anything that {@link Value#of} accepts. */
    public ApiRequest data(Object data) {
        return body(Value.of(Map.of("data", data)));
    }

    /** Streams a file as {@code application/octet-stream}. It must not change until the request has ended. */
    public ApiRequest upload(Path file) {
        return payload(Payload.file(file));
    }

    /** Sends bytes as {@code application/octet-stream}. */
    public ApiRequest upload(byte[] bytes) {
        return payload(Payload.bytes(bytes));
    }

    /** Keeps a value of the body out of exceptions, should the server quote it. Options do this for their secrets. */
    public ApiRequest conceal(Secret secret) {
        call.secrets.add(secret);
        return this;
    }

    /** Authenticates with another token than the client's, such as the one that a run task was handed. */
    public ApiRequest bearer(Secret token) {
        call.bearer = token;
        return this;
    }

    /** Marks a request that creates something although it is not a POST, so that it too is never repeated blindly. */
    public ApiRequest once() {
        call.repeatable = false;
        return this;
    }

    /** Marks a list that takes no page parameters. Should the server page it all the same, the pages are followed. */
    public ApiRequest unpaged() {
        call.paged = false;
        return this;
    }

    /** Sends the request and returns the whole reply. */
    public ApiResponse send() {
        return new ApiResponse(transport.exchange(call));
    }

    /** Sends the request and returns the object in the reply. */
    public ApiObject one() {
        return one(Function.identity());
    }

    /** Sends the request and returns the object in the reply as a model, as in {@code one(Workspace::new)}. */
    public <T> T one(Function<ApiObject, T> model) {
        return model.apply(send().decode(ApiObject::of));
    }

    /** Is like {@link #one(Function)}, but empty for a 404, which can also mean that the token may not see it. */
    public <T> Optional<T> find(Function<ApiObject, T> model) {
        try {
            return Optional.of(one(model));
        } catch (NotFoundException absent) {
            return Optional.empty();
        }
    }

    /**
     * Is like {@link #one(Function)}, but empty for a successful reply that holds no object. A 404 is still thrown.
     *
     * @since 0.2
     */
    public <T> Optional<T> optional(Function<ApiObject, T> model) {
        return plain(reply -> Optional.of(reply)
                        .filter(json -> json.isMap() && json.find("data").isPresent())
                        .map(ApiObject::of))
                .map(model);
    }

    /**
     * Sends the request and decodes a reply that is plain JSON. What the decoder rejects is a {@link ResponseException}.
     *
     * @since 0.2
     */
    public <T> T plain(Function<Value, T> decoder) {
        return send().decode(decoder);
    }

    /** Returns the objects on all pages, requested as they are iterated. */
    public PagedList<ApiObject> list() {
        return list(Function.identity());
    }

    /** Returns the objects on all pages as models, requested as they are iterated. */
    public <T> PagedList<T> list(Function<ApiObject, T> model) {
        return new PagedList<>(transport, call.copy(), model);
    }

    /**
     * Sends the request and returns the reply's body unbuffered, or empty for a 204. The caller closes the stream. A
     * failure part of the way is thrown from its {@code read} as a {@link TransportException}.
     */
    public Optional<InputStream> stream() {
        return transport.stream(call);
    }

    private ApiRequest payload(Payload payload) {
        if (!call.writes()) {
            throw new InvalidInputException(call.operation() + " cannot have a body. Give parameters to query().");
        }
        call.body = payload;
        return this;
    }

    private ApiRequest object(String type, @Nullable String id, Options options) {
        call.secrets.addAll(options.secrets());
        return data(options.toResource(type, id));
    }
}

package dev.waybill.tfe.sync.internal.frame;

import dev.waybill.core.Value;
import dev.waybill.tfe.ApiObject;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** JSON:API in the raw. A sync compares attributes by the API's own names, so it has little use for typed models. */
public final class JsonApi {
    private JsonApi() {}

    /** An object for {@code ApiRequest.data}. */
    public static Value resource(String type, Value attributes) {
        return Value.emptyMap().with("type", type).with("attributes", attributes);
    }

    public static Value relate(Value resource, String key, String type, String id) {
        return resource.with(Value.pathOf("relationships", key, "data"), Map.of("type", type, "id", id));
    }

    public static Optional<String> relatedId(ApiObject object, String key) {
        return object.related(key, Function.identity()).id();
    }

    /** A string attribute, or the empty string. */
    public static String text(ApiObject object, String path) {
        return object.attributes().find(path).map(Value::asString).orElse("");
    }

    public static boolean flag(ApiObject object, String path) {
        return object.attributes().find(path).map(Value::asBoolean).orElse(false);
    }
}

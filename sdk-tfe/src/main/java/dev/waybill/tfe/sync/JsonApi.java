package dev.waybill.tfe.sync;

import dev.waybill.core.Value;
import dev.waybill.tfe.ApiObject;
import dev.waybill.tfe.NotFoundException;
import dev.waybill.tfe.TfeException;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** JSON:API in the raw. A sync compares attributes by the API's own names, so it has little use for typed models. */
final class JsonApi {
    private JsonApi() {}

    /** An object for {@code ApiRequest.data}. */
    static Value resource(String type, Value attributes) {
        return Value.emptyMap().with("type", type).with("attributes", attributes);
    }

    static Value relate(Value resource, String key, String type, String id) {
        return resource.with(Value.pathOf("relationships", key, "data"), Map.of("type", type, "id", id));
    }

    static Optional<String> relatedId(ApiObject object, String key) {
        return object.related(key, Function.identity()).id();
    }

    /** A string attribute, or the empty string. */
    static String text(ApiObject object, String path) {
        return object.attributes().find(path).map(Value::asString).orElse("");
    }

    static boolean flag(ApiObject object, String path) {
        return object.attributes().find(path).map(Value::asBoolean).orElse(false);
    }

    /** Whether the server has certainly not acted, unlike after a lost reply or a gateway's error. */
    static boolean isRefusal(RuntimeException failure) {
        return failure instanceof TfeException refusal && !refusal.mayHaveTakenEffect();
    }

    /** Runs a deletion, and says whether there was anything to delete. */
    static boolean ignoringAbsence(Runnable deletion) {
        try {
            deletion.run();
            return true;
        } catch (NotFoundException alreadyGone) {
            return false;
        }
    }
}

package dev.waybill.tfe;

import dev.waybill.core.Json;
import dev.waybill.core.Value;
import dev.waybill.tfe.internal.failure.Refusal;
import java.util.List;

/** The server answered, but with a refusal or with something that the client cannot use. */
public class ResponseException extends TfeException {
    private static final long serialVersionUID = 1L;

    private final int status;

    /** As JSON text, which can be serialized. */
    private final String errors;

    ResponseException(Refusal refusal, String remedy) {
        super(refusal.operation(), refusal.describe(remedy), null);
        this.status = refusal.status();
        this.errors = Value.of(
                        refusal.errors().stream().map(ApiError::attributes).toList())
                .toJson();
    }

    /** Returns the HTTP status. */
    public final int status() {
        return status;
    }

    /** Returns the server's own account, less any secrets of the request; none if the reply was not the API's. */
    public final List<ApiError> errors() {
        return Json.parse(errors).asList().stream().map(ApiError::new).toList();
    }
}

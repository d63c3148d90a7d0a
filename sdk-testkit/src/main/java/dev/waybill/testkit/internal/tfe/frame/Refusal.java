package dev.waybill.testkit.internal.tfe.frame;

import static dev.waybill.testkit.internal.tfe.frame.Documents.object;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Ends a request with a JSON:API error. */
public final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final int status;
    private final String title;
    private final @Nullable String detail;
    private final @Nullable String pointer;

    private Refusal(int status, String title, @Nullable String detail, @Nullable String pointer) {
        super(detail, null, false, false);
        this.status = status;
        this.title = title;
        this.detail = detail;
        this.pointer = pointer;
    }

    public static Refusal of(int status, String title, @Nullable String detail) {
        return new Refusal(status, title, detail, null);
    }

    public static Refusal notFound() {
        return of(404, "not found", null);
    }

    public static Refusal badRequest(String detail) {
        return of(400, "bad request", detail);
    }

    public static Refusal conflict(String detail) {
        return of(409, "conflict", detail);
    }

    public static Refusal transition(String detail) {
        return of(409, "transition not allowed", detail);
    }

    public static Refusal unprocessable(String detail) {
        return of(422, "unprocessable entity", detail);
    }

    /** Words the problem as the real server does: {@code ("name", "is invalid")} gives "Name is invalid". */
    public static Refusal invalid(String attribute, String problem) {
        String words = Character.toUpperCase(attribute.charAt(0))
                + attribute.substring(1).replace('-', ' ');
        return new Refusal(422, "invalid attribute", words + " " + problem, "/data/attributes/" + attribute);
    }

    public Reply reply() {
        Map<String, @Nullable Object> error = object("status", String.valueOf(status), "title", title);
        if (detail != null) {
            error.put("detail", detail);
        }
        if (pointer != null) {
            error.put("source", Map.of("pointer", pointer));
        }
        return Reply.document(status, Map.of("errors", List.of(error)));
    }
}

package dev.waybill.tfe;

import java.util.List;

/** What the server said when it refused, with the request's secrets taken out. */
record Refusal(String operation, int status, List<ApiError> errors, String explanation) {}

package dev.waybill.tfe.internal.failure;

import dev.waybill.tfe.ApiError;
import java.util.List;
import java.util.Optional;

/**
 * What the server said when it refused, with the request's secrets taken out.
 *
 * @param remedy advice for this case, in place of what its status usually calls for
 */
public record Refusal(
        String operation, int status, List<ApiError> errors, String explanation, Optional<String> remedy) {
    public String describe(String usualRemedy) {
        return ("failed with " + status + ": " + explanation + ". " + remedy.orElse(usualRemedy)).strip();
    }
}

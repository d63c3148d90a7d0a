package dev.waybill.tfe;

import java.util.List;
import java.util.Optional;

/**
 * What the server said when it refused, with the request's secrets taken out.
 *
 * @param remedy advice for this case, in place of what its status usually calls for
 */
record Refusal(String operation, int status, List<ApiError> errors, String explanation, Optional<String> remedy) {
    Refusal(String operation, int status, List<ApiError> errors, String explanation) {
        this(operation, status, errors, explanation, Optional.empty());
    }

    Refusal withRemedy(String advice) {
        return new Refusal(operation, status, errors, explanation, Optional.of(advice));
    }

    String describe(String usualRemedy) {
        return ("failed with " + status + ": " + explanation + ". " + remedy.orElse(usualRemedy)).strip();
    }
}

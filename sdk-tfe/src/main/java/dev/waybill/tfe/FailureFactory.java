package dev.waybill.tfe;

import dev.waybill.core.Value;
import dev.waybill.tfe.internal.failure.Failures;
import dev.waybill.tfe.internal.failure.Refusal;
import dev.waybill.tfe.internal.failure.RunFailure;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Opens this package's exception constructors to the rooms. */
final class FailureFactory extends Failures {
    @Override
    public TfeException failed(String operation, String problem, @Nullable Throwable cause) {
        return new TfeException(operation, problem, cause);
    }

    @Override
    public TransportException unanswered(String operation, String problem, @Nullable Throwable cause) {
        return new TransportException(operation, problem, cause);
    }

    @Override
    public CircuitOpenException circuitOpen(String operation) {
        return new CircuitOpenException(operation);
    }

    @Override
    public ResponseException refused(Refusal refusal, Duration retryAfter) {
        return switch (refusal.status()) {
            case 400, 412, 422 -> new ValidationException(refusal);
            case 401 -> new UnauthorizedException(refusal);
            case 403 -> new ForbiddenException(refusal);
            case 404 -> new NotFoundException(refusal);
            case 429 -> new RateLimitException(refusal, retryAfter);
            default -> refusal.status() >= 500 ? new ServerException(refusal) : new ResponseException(refusal, "");
        };
    }

    @Override
    public ConflictException conflict(Refusal refusal, ConflictException.Reason reason, String remedy) {
        return new ConflictException(refusal, reason, remedy);
    }

    @Override
    public ApiError error(Value attributes) {
        return new ApiError(attributes);
    }

    @Override
    public void markMayHaveTakenEffect(TfeException failure) {
        failure.markMayHaveTakenEffect();
    }

    @Override
    public RunException runFailed(RunFailure failure, @Nullable Throwable cause) {
        return new RunException(failure, cause);
    }
}

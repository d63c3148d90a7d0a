package dev.waybill.flow;

import static java.util.Objects.requireNonNull;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Value;
import dev.waybill.flow.internal.progress.StatusFormat;
import dev.waybill.terraform.Outputs;
import dev.waybill.terraform.Plan;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What has come of one request so far. Immutable, and free of secrets when printed.
 *
 * @since 0.2
 */
public final class RequestStatus {
    private final RequestPhase phase;
    private final String message;
    private final List<RequestPlacement> placements;
    private final List<String> commits;
    private final @Nullable URI url;
    private final @Nullable Plan plan;
    private final Outputs outputs;
    private final @Nullable String checkpoint;
    private final @Nullable Duration retryAfter;

    private RequestStatus(Builder builder) {
        phase = builder.phase;
        message = builder.message;
        placements = builder.placements;
        commits = builder.commits;
        url = builder.url;
        plan = builder.plan;
        outputs = builder.outputs;
        checkpoint = builder.checkpoint;
        retryAfter = builder.retryAfter;
    }

    /** Starts a status, for tests of code that reads one. */
    public static Builder builder(RequestPhase phase) {
        return new Builder(phase);
    }

    /**
     * Reads what {@link #toValue()} wrote.
     *
     * @throws InvalidInputException if it is something else, or from a newer Waybill
     */
    public static RequestStatus of(Value stored) {
        return StatusFormat.read(stored);
    }

    /** Where the request stands. */
    public RequestPhase phase() {
        return phase;
    }

    /** What is happening or went wrong, for the requester. It may span lines, and its wording may change. */
    public String message() {
        return message;
    }

    /** Where the request's files are or, until they are committed, would be. None for a deletion. */
    public List<RequestPlacement> placements() {
        return placements;
    }

    /** The commits that this call made. None if the store already held the change; each placement still names its own. */
    public List<String> commits() {
        return commits;
    }

    /** The page of the pull request that it waits for, or else of the latest run or check. Empty if there is no such page. */
    public Optional<URI> url() {
        return Optional.ofNullable(url);
    }

    /**
     * This request's own changes, in a preview and while they wait for approval. Its id is what {@link
     * Intent#withApprovedPlan} takes. It lists no changes if none could be planned, and the message then says so.
     */
    public Optional<Plan> plan() {
        return Optional.ofNullable(plan);
    }

    /**
     * The outputs that this request's files declare. Empty unless the phase is {@link RequestPhase#READY}, and asking
     * for one by name then fails with the phase and the message.
     */
    public Outputs outputs() {
        return outputs.isEmpty() && !phase.equals(RequestPhase.READY)
                ? Outputs.empty("the request is " + this)
                : outputs;
    }

    /** Text without secrets from which any process can carry on. Save it after each step, and give it to the next. */
    public Optional<String> checkpoint() {
        return Optional.ofNullable(checkpoint);
    }

    /** When the next step is due, which may be at once; empty when the phase is final. */
    public Optional<Duration> retryAfter() {
        return Optional.ofNullable(retryAfter);
    }

    /**
     * The status as a versioned document to store or to show. It leaves out sensitive outputs, the checkpoint and the
     * time of the next step.
     */
    public Value toValue() {
        return StatusFormat.write(this);
    }

    @Override
    public String toString() {
        return phase + (message.isEmpty() ? "" : ": " + message);
    }

    /** Collects a status's parts, each of which is optional. Not thread-safe. */
    public static final class Builder {
        private final RequestPhase phase;
        private String message = "";
        private List<RequestPlacement> placements = List.of();
        private List<String> commits = List.of();
        private @Nullable URI url;
        private @Nullable Plan plan;
        private Outputs outputs = Outputs.empty();
        private @Nullable String checkpoint;
        private @Nullable Duration retryAfter;

        private Builder(RequestPhase phase) {
            this.phase = requireNonNull(phase, "phase");
        }

        /** Sets {@link RequestStatus#message()}. */
        public Builder message(String message) {
            this.message = requireNonNull(message, "message");
            return this;
        }

        /** Sets {@link RequestStatus#placements()}. */
        public Builder placements(List<RequestPlacement> placements) {
            this.placements = List.copyOf(placements);
            return this;
        }

        /** Sets {@link RequestStatus#commits()}. */
        public Builder commits(List<String> commits) {
            this.commits = List.copyOf(commits);
            return this;
        }

        /** Sets {@link RequestStatus#url()}. */
        public Builder url(URI url) {
            this.url = url;
            return this;
        }

        /** Sets {@link RequestStatus#plan()}. */
        public Builder plan(Plan plan) {
            this.plan = plan;
            return this;
        }

        /** Sets {@link RequestStatus#outputs()}. */
        public Builder outputs(Outputs outputs) {
            this.outputs = requireNonNull(outputs, "outputs");
            return this;
        }

        /** Sets {@link RequestStatus#checkpoint()}. */
        public Builder checkpoint(String checkpoint) {
            this.checkpoint = checkpoint;
            return this;
        }

        /** Sets {@link RequestStatus#retryAfter()}. */
        public Builder retryAfter(Duration retryAfter) {
            this.retryAfter = retryAfter;
            return this;
        }

        /** Makes the status. The builder can be used again. */
        public RequestStatus build() {
            return new RequestStatus(this);
        }
    }
}

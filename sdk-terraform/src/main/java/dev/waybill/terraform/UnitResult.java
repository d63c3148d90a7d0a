package dev.waybill.terraform;

import static java.util.Objects.requireNonNull;

import dev.waybill.core.WaybillException;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What came of a {@link UnitRequest}. Immutable, and free of secrets when printed. */
public final class UnitResult {
    private final UnitStatus status;
    private final String message;
    private final @Nullable Plan plan;
    private final Outputs outputs;
    private final @Nullable RuntimeException outputsFailure;
    private final List<Diagnostic> diagnostics;
    private final @Nullable String revision;
    private final @Nullable String runId;
    private final @Nullable String checkpoint;
    private final @Nullable Duration retryAfter;
    private final @Nullable URI url;
    private final @Nullable RuntimeException failure;

    private UnitResult(Builder builder) {
        status = builder.status;
        message = builder.message;
        plan = builder.plan;
        outputs = builder.outputs;
        outputsFailure = builder.outputsFailure;
        diagnostics = builder.diagnostics;
        revision = builder.revision;
        runId = builder.runId;
        checkpoint = builder.checkpoint;
        retryAfter = builder.retryAfter;
        url = builder.url;
        failure = builder.failure;
    }

    /** Starts a result, for implementations of {@link Unit}. */
    public static Builder builder(UnitStatus status) {
        return new Builder(status);
    }

    /** Records what a unit threw, with the diagnostics if it is a {@link UnitException}. */
    public static UnitResult failed(RuntimeException failure) {
        Builder builder = new Builder(UnitStatus.FAILED);
        builder.failure = failure;
        builder.message =
                failure instanceof WaybillException ? String.valueOf(failure.getMessage()) : failure.toString();
        if (failure instanceof UnitException unitFailure) {
            builder.diagnostics = unitFailure.diagnostics();
        }
        return builder.build();
    }

    /** Where the request stands. */
    public UnitStatus status() {
        return status;
    }

    /** Whether the state now matches what was asked for: the status is applied or unchanged. */
    public boolean succeeded() {
        return status.equals(UnitStatus.APPLIED) || status.equals(UnitStatus.UNCHANGED);
    }

    /** Why the unit waits, was rejected, failed or was skipped; otherwise usually empty. */
    public String message() {
        return message;
    }

    /** The plan that was made, held, refused or applied; empty before there is one. */
    public Optional<Plan> plan() {
        return Optional.ofNullable(plan);
    }

    /**
     * The outputs of the resulting state.
     *
     * @throws UnitException unless the request {@link #succeeded()}, so that a held or refused plan is never mistaken
     *     for a root without outputs; or if it succeeded, but the engine was not allowed to read them
     */
    public Outputs outputs() {
        if (!succeeded()) {
            throw new UnitException("There are no outputs, because the unit is " + this, diagnostics, failure);
        }
        if (outputsFailure != null) {
            throw new UnitException(
                    "The unit is " + status + ", but its outputs could not be read: " + outputsFailure.getMessage(),
                    List.of(),
                    outputsFailure);
        }
        return outputs;
    }

    /** Terraform's warnings, and after a failure its errors. */
    public List<Diagnostic> diagnostics() {
        return diagnostics;
    }

    /** The revision of the configuration that was planned, where the engine knows it. */
    public Optional<String> revision() {
        return Optional.ofNullable(revision);
    }

    /** The server's id for the work, if the engine has a server and work was started there. */
    public Optional<String> runId() {
        return Optional.ofNullable(runId);
    }

    /**
     * Short text, without secrets, that lets a later request carry on with unfinished work, even after a restart. It is
     * empty when nothing is unfinished, or when the engine remembers by itself.
     */
    public Optional<String> checkpoint() {
        return Optional.ofNullable(checkpoint);
    }

    /** When it is worth asking again; present while running, and while a person may act on the server. */
    public Optional<Duration> retryAfter() {
        return Optional.ofNullable(retryAfter);
    }

    /** A page where a person can watch or approve the work, if the engine has one. */
    public Optional<URI> url() {
        return Optional.ofNullable(url);
    }

    /** What the unit threw; present when the status is failed. */
    public Optional<RuntimeException> failure() {
        return Optional.ofNullable(failure);
    }

    @Override
    public String toString() {
        String changes = plan != null && plan.hasChanges() ? " (" + plan + ")" : "";
        return status + changes + (message.isEmpty() ? "" : ": " + message);
    }

    /** Collects a result's parts, each of which is optional. Not thread-safe. */
    public static final class Builder {
        private final UnitStatus status;
        private String message = "";
        private @Nullable Plan plan;
        private Outputs outputs = Outputs.empty();
        private @Nullable RuntimeException outputsFailure;
        private List<Diagnostic> diagnostics = List.of();
        private @Nullable String revision;
        private @Nullable String runId;
        private @Nullable String checkpoint;
        private @Nullable Duration retryAfter;
        private @Nullable URI url;
        private @Nullable RuntimeException failure;

        private Builder(UnitStatus status) {
            this.status = requireNonNull(status, "status");
        }

        /** Sets {@link UnitResult#message()}. */
        public Builder message(String message) {
            this.message = requireNonNull(message, "message");
            return this;
        }

        /** Sets {@link UnitResult#plan()}. */
        public Builder plan(Plan plan) {
            this.plan = plan;
            return this;
        }

        /** Sets {@link UnitResult#outputs()}; none by default. */
        public Builder outputs(Outputs outputs) {
            this.outputs = requireNonNull(outputs, "outputs");
            outputsFailure = null;
            return this;
        }

        /**
         * Has {@link UnitResult#outputs()} throw with this cause, while the rest of the result stands.
         *
         * @since 0.2
         */
        public Builder outputsUnreadable(RuntimeException cause) {
            outputsFailure = requireNonNull(cause, "cause");
            return this;
        }

        /** Sets {@link UnitResult#diagnostics()}. */
        public Builder diagnostics(List<Diagnostic> diagnostics) {
            this.diagnostics = List.copyOf(diagnostics);
            return this;
        }

        /** Sets {@link UnitResult#revision()}. */
        public Builder revision(String revision) {
            this.revision = revision;
            return this;
        }

        /** Sets {@link UnitResult#runId()}. */
        public Builder runId(String runId) {
            this.runId = runId;
            return this;
        }

        /** Sets {@link UnitResult#checkpoint()}. */
        public Builder checkpoint(String checkpoint) {
            this.checkpoint = checkpoint;
            return this;
        }

        /** Sets {@link UnitResult#retryAfter()}. */
        public Builder retryAfter(Duration retryAfter) {
            this.retryAfter = retryAfter;
            return this;
        }

        /** Sets {@link UnitResult#url()}. */
        public Builder url(URI url) {
            this.url = url;
            return this;
        }

        /** Makes the result. The builder can be used again. */
        public UnitResult build() {
            return new UnitResult(this);
        }
    }
}

package dev.waybill.tfe;

import dev.waybill.core.Choice;
import dev.waybill.terraform.UnitException;
import dev.waybill.tfe.internal.failure.RunFailure;
import java.net.URI;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A workspace run did not succeed, did not end in time, or never started. */
public final class RunException extends UnitException {
    private static final long serialVersionUID = 1L;

    private final String reason;
    private final @Nullable String runId;
    private final @Nullable URI url;
    private final @Nullable String checkpoint;

    RunException(RunFailure failure, @Nullable Throwable cause) {
        super(failure.message() + (failure.url() == null ? "" : " See " + failure.url()), failure.diagnostics(), cause);
        this.reason = failure.reason().value();
        this.runId = failure.runId();
        this.url = failure.url() == null ? null : URI.create(failure.url());
        this.checkpoint = failure.checkpoint();
    }

    /** What went wrong. */
    public Reason reason() {
        return Reason.of(reason);
    }

    /** The run, if one was created or found. */
    public Optional<String> runId() {
        return Optional.ofNullable(runId);
    }

    /** The run's page. */
    public Optional<URI> url() {
        return Optional.ofNullable(url);
    }

    /** Where to carry on, with a fresh deadline; present when it was the following that stopped, not the run. */
    public Optional<String> checkpoint() {
        return Optional.ofNullable(checkpoint);
    }

    /** The kinds of failure. Later versions may add values. */
    public static final class Reason extends Choice {
        /** Terraform, a policy or a run task failed the run. */
        public static final Reason FAILED = of("failed");

        /** Somebody cancelled the run. */
        public static final Reason CANCELED = of("canceled");

        /** The deadline passed. The message says whether the run was then stopped. */
        public static final Reason TIMED_OUT = of("timed-out");

        /** The thread was interrupted, and its flag is still set. The run goes on. */
        public static final Reason INTERRUPTED = of("interrupted");

        /** The server refused a request, and asking again would not help. The cause is its {@link TfeException}. */
        public static final Reason REFUSED = of("refused");

        /** No run was started, and none is to be expected. */
        public static final Reason NO_RUN = of("no-run");

        private Reason(String value) {
            super(value);
        }

        /** The reason with this text, whether or not it has a constant. */
        public static Reason of(String value) {
            return new Reason(value);
        }
    }
}

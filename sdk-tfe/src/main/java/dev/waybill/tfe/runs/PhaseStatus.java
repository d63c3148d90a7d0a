package dev.waybill.tfe.runs;

import dev.waybill.core.Choice;
import java.util.List;

/** Where a plan or an apply stands. */
public final class PhaseStatus extends Choice {
    /** The run has not reached it yet. */
    public static final PhaseStatus PENDING = of("pending");

    /** It exists but is not queued. */
    public static final PhaseStatus CREATED = of("created");

    /** Waiting for room under the organization's limit. */
    public static final PhaseStatus MANAGED_QUEUED = of("managed_queued");

    /** Waiting for an agent. */
    public static final PhaseStatus AGENT_QUEUED = of("agent_queued");

    /** Waiting for a worker. */
    public static final PhaseStatus QUEUED = of("queued");

    /** Waiting for a second factor. */
    public static final PhaseStatus MFA_WAITING = of("mfa_waiting");

    /** Terraform is at work. */
    public static final PhaseStatus RUNNING = of("running");

    /** Final: it succeeded. */
    public static final PhaseStatus FINISHED = of("finished");

    /** Final: it failed. */
    public static final PhaseStatus ERRORED = of("errored");

    /** Final: it was stopped. */
    public static final PhaseStatus CANCELED = of("canceled");

    /** Final: the run ended before it. */
    public static final PhaseStatus UNREACHABLE = of("unreachable");

    private PhaseStatus(String value) {
        super(value);
    }

    /** Takes a value as the API spells it, whether or not it has a constant. */
    public static PhaseStatus of(String value) {
        return new PhaseStatus(value);
    }

    /** Tells whether the phase has ended, well or not. False for a status that this release does not know. */
    public boolean isFinal() {
        return List.of(FINISHED, ERRORED, CANCELED, UNREACHABLE).contains(this);
    }
}

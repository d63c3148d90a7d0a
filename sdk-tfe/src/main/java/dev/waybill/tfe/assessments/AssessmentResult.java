package dev.waybill.tfe.assessments;

import dev.waybill.tfe.ApiObject;
import dev.waybill.tfe.Related;
import dev.waybill.tfe.workspaces.Workspace;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Function;

/** The result of one health assessment of a workspace. */
public final class AssessmentResult extends ApiObject {
    /** Gives a type to the result of a raw request. */
    public AssessmentResult(ApiObject source) {
        super(source);
    }

    /** Tells whether the assessment ran to its end. If not, the other findings mean nothing. */
    public boolean succeeded() {
        return flag("succeeded");
    }

    /** Returns why the assessment did not run to its end. */
    public Optional<String> errorMessage() {
        return optionalText("error-message").or(() -> optionalText("error-msg"));
    }

    /** Tells whether real resources differ from the state. */
    public boolean drifted() {
        return flag("drifted");
    }

    /** Returns how many resources differ. */
    public Optional<Integer> resourcesDrifted() {
        return optionalInteger("resources-drifted");
    }

    /** Returns how many resources match. */
    public Optional<Integer> resourcesUndrifted() {
        return optionalInteger("resources-undrifted");
    }

    /** Tells whether every check and condition in the configuration holds. */
    public boolean allChecksSucceeded() {
        return flag("all-checks-succeeded");
    }

    /** Returns how many checks hold. */
    public Optional<Integer> checksPassed() {
        return optionalInteger("checks-passed");
    }

    /** Returns how many checks do not hold. */
    public Optional<Integer> checksFailed() {
        return optionalInteger("checks-failed");
    }

    /** Returns how many checks raised an error. */
    public Optional<Integer> checksErrored() {
        return optionalInteger("checks-errored");
    }

    /** Returns how many checks could not be decided. */
    public Optional<Integer> checksUnknown() {
        return optionalInteger("checks-unknown");
    }

    /** Returns when it was made. */
    public Instant createdAt() {
        return time("created-at");
    }

    /** Returns the workspace. */
    public Related<Workspace> workspace() {
        return related("workspace", Workspace::new);
    }

    /** Returns the run or assessment that produced the result. */
    public Related<ApiObject> source() {
        return related("source", Function.identity());
    }
}

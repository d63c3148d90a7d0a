package dev.waybill.tfe.notifications;

import dev.waybill.core.Choice;

/** An event that can be notified. */
public final class NotificationTrigger extends Choice {
    /** A run was queued. */
    public static final NotificationTrigger RUN_CREATED = of("run:created");

    /** A run began to plan. */
    public static final NotificationTrigger RUN_PLANNING = of("run:planning");

    /** A run waits for a confirmation or an override. */
    public static final NotificationTrigger RUN_NEEDS_ATTENTION = of("run:needs_attention");

    /** A run began to apply. */
    public static final NotificationTrigger RUN_APPLYING = of("run:applying");

    /** A run ended well. */
    public static final NotificationTrigger RUN_COMPLETED = of("run:completed");

    /** A run failed or was canceled. */
    public static final NotificationTrigger RUN_ERRORED = of("run:errored");

    /** An assessment found drift. */
    public static final NotificationTrigger ASSESSMENT_DRIFTED = of("assessment:drifted");

    /** An assessment found a check that does not hold. */
    public static final NotificationTrigger ASSESSMENT_CHECK_FAILURE = of("assessment:check_failure");

    /** An assessment could not be completed. */
    public static final NotificationTrigger ASSESSMENT_FAILED = of("assessment:failed");

    /** An automatic destroy is near. */
    public static final NotificationTrigger WORKSPACE_AUTO_DESTROY_REMINDER = of("workspace:auto_destroy_reminder");

    /** An automatic destroy has ended. */
    public static final NotificationTrigger WORKSPACE_AUTO_DESTROY_RUN_RESULTS =
            of("workspace:auto_destroy_run_results");

    /** A change request was made of a team. */
    public static final NotificationTrigger CHANGE_REQUEST_CREATED = of("change_request:created");

    private NotificationTrigger(String value) {
        super(value);
    }

    /** Takes a value as the API spells it, whether or not it has a constant. */
    public static NotificationTrigger of(String value) {
        return new NotificationTrigger(value);
    }
}

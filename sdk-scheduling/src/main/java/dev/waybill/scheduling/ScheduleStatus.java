package dev.waybill.scheduling;

import dev.waybill.core.Choice;

/** The outcome of scheduling a workload group or a whole work, in Kratix's terms. */
public final class ScheduleStatus extends Choice {
    /** Placed, and only on eligible destinations. */
    public static final ScheduleStatus SCHEDULED = of("scheduled");

    /** Placed earlier on a destination that is no longer eligible, or no longer exists. */
    public static final ScheduleStatus MISPLACED = of("misplaced");

    /** Not placed, and no destination is eligible. */
    public static final ScheduleStatus UNSCHEDULED = of("unscheduled");

    private ScheduleStatus(String value) {
        super(value);
    }

    /** The status with this text, known here or not. */
    public static ScheduleStatus of(String value) {
        return new ScheduleStatus(value);
    }
}

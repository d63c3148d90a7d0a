package dev.waybill.tfe.notifications;

import dev.waybill.core.Choice;

/** The kind of receiver. */
public final class NotificationDestination extends Choice {
    /** A webhook that takes JSON, signed if there is a token. */
    public static final NotificationDestination GENERIC = of("generic");

    /** Email to members or addresses. */
    public static final NotificationDestination EMAIL = of("email");

    /** A Slack incoming webhook. */
    public static final NotificationDestination SLACK = of("slack");

    /** A Microsoft Teams incoming webhook. */
    public static final NotificationDestination MICROSOFT_TEAMS = of("microsoft-teams");

    private NotificationDestination(String value) {
        super(value);
    }

    /** Takes a value as the API spells it, whether or not it has a constant. */
    public static NotificationDestination of(String value) {
        return new NotificationDestination(value);
    }
}

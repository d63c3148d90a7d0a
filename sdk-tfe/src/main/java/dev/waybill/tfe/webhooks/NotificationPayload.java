package dev.waybill.tfe.webhooks;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Secret;
import dev.waybill.core.Value;
import dev.waybill.tfe.View;
import dev.waybill.tfe.notifications.NotificationTrigger;
import dev.waybill.tfe.runs.RunStatus;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What the server posts to a generic notification destination. It reads both versions of the payload alike: 1 for runs,
 * and 2 for assessments and workspaces.
 *
 * <p>Nothing in it proves when it was sent, so a receiver must bear duplicates and replays.
 */
public final class NotificationPayload extends View {
    /** The header that holds the signature. */
    public static final String SIGNATURE_HEADER = "X-TFE-Notification-Signature";

    private NotificationPayload(Value attributes) {
        super(attributes);
    }

    /**
     * Checks the signature in constant time, and only then parses the body.
     *
     * @param body the request's bytes, exactly as they came
     * @param signature the value of {@link #SIGNATURE_HEADER}, or null if the request has none
     * @param key the notification configuration's token
     * @throws InvalidSignatureException if the signature is missing or wrong
     * @throws InvalidInputException if the key is empty, or the body is not a payload of a known version
     */
    public static NotificationPayload verify(byte[] body, @Nullable String signature, Secret key) {
        WebhookBodies.verify(body, SIGNATURE_HEADER, signature, key);
        return parseUnverified(body);
    }

    /** Parses a body that anyone may have written, for a receiver that has no key. */
    public static NotificationPayload parseUnverified(byte[] body) {
        return new NotificationPayload(WebhookBodies.parse(body, "The notification", 2));
    }

    /** Returns what happened. The API documents one event a payload; any others are in {@link #attributes()}. */
    public NotificationTrigger trigger() {
        return NotificationTrigger.of(
                required("trigger", optionalText("trigger").or(() -> optionalText("notifications[0].trigger"))));
    }

    /** Tells whether this is the server's test call, which needs a 2xx and has no run or workspace. */
    public boolean isVerification() {
        return trigger().value().equals("verification");
    }

    /** Returns what happened in words, such as {@code Drift Detected}. */
    public Optional<String> message() {
        return optionalText("message").or(() -> optionalText("notifications[0].message"));
    }

    /** Returns the organization in which it happened. */
    public Optional<String> organizationName() {
        return optionalText("organization_name").or(() -> optionalText("details.organization_name"));
    }

    /** Returns the workspace's id, which payloads about automatic destroys lack. */
    public Optional<String> workspaceId() {
        return optionalText("workspace_id").or(() -> optionalText("details.workspace_id"));
    }

    /** Returns the workspace in which it happened. */
    public Optional<String> workspaceName() {
        return optionalText("workspace_name").or(() -> optionalText("details.workspace_name"));
    }

    /** Returns the run, if it is about one. */
    public Optional<String> runId() {
        return optionalText("run_id").or(() -> optionalText("details.run_external_id"));
    }

    /** Returns where the run stood. It tells a canceled run from a failed one, which share a trigger. */
    public Optional<RunStatus> runStatus() {
        return optionalText("notifications[0].run_status")
                .or(() -> optionalText("details.run_status"))
                .map(RunStatus::of);
    }

    /** Returns when the run was queued. */
    public Optional<Instant> runCreatedAt() {
        return optionalTime("run_created_at").or(() -> optionalTime("details.run_created_at"));
    }

    /** Returns the configuration that caused it. */
    public Optional<String> notificationConfigurationId() {
        return optionalText("notification_configuration_id");
    }

    /** Returns the run's web page. */
    public Optional<String> runUrl() {
        return optionalText("run_url");
    }

    /** Returns the text that the run was given. */
    public Optional<String> runMessage() {
        return optionalText("run_message");
    }

    /** Returns the username of whoever queued the run. */
    public Optional<String> runCreatedBy() {
        return optionalText("run_created_by");
    }

    /** Returns when the run came to its status. */
    public Optional<Instant> runUpdatedAt() {
        return optionalTime("notifications[0].run_updated_at");
    }

    /** Returns the username of whoever brought it there. */
    public Optional<String> runUpdatedBy() {
        return optionalText("notifications[0].run_updated_by");
    }

    /** Returns what a version 2 payload adds for its trigger, such as {@code new_assessment_result}. */
    public Value details() {
        return json("details");
    }
}

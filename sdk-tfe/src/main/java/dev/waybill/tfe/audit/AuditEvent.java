package dev.waybill.tfe.audit;

import dev.waybill.core.Value;
import dev.waybill.tfe.View;
import java.time.Instant;
import java.util.Optional;

/**
 * One thing that was done to one object.
 *
 * @since 0.2
 */
public final class AuditEvent extends View {
    AuditEvent(Value attributes) {
        super(attributes);
    }

    /** Returns the id. */
    public String id() {
        return text("id");
    }

    /** Returns when it was done. */
    public Instant timestamp() {
        return time("timestamp");
    }

    /** Returns the kind of event, such as {@code Resource}. */
    public String type() {
        return text("type");
    }

    /** Returns what was done, such as {@code create}. */
    public String action() {
        return text("resource.action");
    }

    /** Returns the kind of object, such as {@code workspace}. */
    public String resourceType() {
        return text("resource.type");
    }

    /** Returns the object's id. */
    public Optional<String> resourceId() {
        return optionalText("resource.id");
    }

    /** Returns what else the server recorded. */
    public Value details() {
        return json("resource.meta");
    }

    /** Returns the id of whoever did it. */
    public Optional<String> actorId() {
        return optionalText("auth.accessor_id");
    }

    /** Returns their name. */
    public Optional<String> actorName() {
        return optionalText("auth.description");
    }

    /** Returns how they acted: {@code Client}, {@code Impersonated} or {@code System}. */
    public Optional<String> actorType() {
        return optionalText("auth.type");
    }

    /** Returns the administrator who acted in their name. */
    public Optional<String> impersonatorId() {
        return optionalText("auth.impersonator_id");
    }

    /** Returns the organization's external id. */
    public Optional<String> organizationId() {
        return optionalText("auth.organization_id");
    }

    /** Returns the id of the request that did it. */
    public Optional<String> requestId() {
        return optionalText("request.id");
    }
}

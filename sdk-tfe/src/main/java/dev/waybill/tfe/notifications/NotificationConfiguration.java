package dev.waybill.tfe.notifications;

import dev.waybill.core.Secret;
import dev.waybill.tfe.ApiObject;
import dev.waybill.tfe.Related;
import dev.waybill.tfe.RelatedList;
import dev.waybill.tfe.users.User;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** A receiver and the events sent to it. Its signing token cannot be read back. */
public final class NotificationConfiguration extends ApiObject {
    /** Gives a type to the result of a raw request. */
    public NotificationConfiguration(ApiObject source) {
        super(source);
    }

    /** Returns the name. */
    public String name() {
        return text("name");
    }

    /** Returns the kind of receiver. */
    public NotificationDestination destinationType() {
        return choice("destination-type", NotificationDestination::of);
    }

    /** Tells whether events are sent. */
    public boolean enabled() {
        return flag("enabled");
    }

    /** Returns the events that are sent. */
    public List<NotificationTrigger> triggers() {
        return choices("triggers", NotificationTrigger::of);
    }

    /**
     * Returns where events are posted; empty for email. A chat webhook's address is a credential, so this is a secret.
     */
    public Optional<Secret> url() {
        return secret("url");
    }

    /** Returns the addresses that get email, where the server allows any address. */
    public List<String> emailAddresses() {
        return texts("email-addresses");
    }

    /** Returns those recipients that are members of the organization. */
    public List<String> userEmailAddresses() {
        return texts("user-email-addresses");
    }

    /** Returns those recipients that are not members. */
    public List<String> externalEmailAddresses() {
        return texts("external-email-addresses");
    }

    /** Returns what the receiver answered to the latest events. */
    public List<DeliveryResponse> deliveryResponses() {
        return views("delivery-responses", DeliveryResponse::new);
    }

    /** Returns when it was created. */
    public Instant createdAt() {
        return time("created-at");
    }

    /** Returns when it last changed. */
    public Instant updatedAt() {
        return time("updated-at");
    }

    /** Returns the workspace, project or team whose events are sent. */
    public Related<ApiObject> subscribable() {
        return related("subscribable", Function.identity());
    }

    /** Returns the members who get email. */
    public RelatedList<User> users() {
        return relatedList("users", User::new);
    }
}

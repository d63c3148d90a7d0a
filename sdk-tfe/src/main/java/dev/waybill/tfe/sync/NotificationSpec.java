package dev.waybill.tfe.sync;

import dev.waybill.core.Secret;
import dev.waybill.core.Value;
import dev.waybill.tfe.notifications.NotificationDestination;
import dev.waybill.tfe.notifications.NotificationTrigger;
import java.net.URI;
import java.util.Collection;

/** One notification of a {@link WorkspaceSpec}: enabled, and with no triggers until it is given some. Immutable. */
public final class NotificationSpec {
    private final Value fields;

    private NotificationSpec(Value fields) {
        this.fields = fields;
    }

    /** To a generic, Slack or Microsoft Teams webhook. Plans mask the URL, since it often works as a password. */
    public static NotificationSpec webhook(String name, NotificationDestination type, URI url) {
        return new NotificationSpec(named(name, type).with("url", url.toString()));
    }

    /** By email, to the recipients given by {@link #withUsers} and {@link #withAddresses}. */
    public static NotificationSpec email(String name) {
        return new NotificationSpec(named(name, NotificationDestination.EMAIL));
    }

    private static Value named(String name, NotificationDestination type) {
        return Value.emptyMap().with("name", name).with("type", type);
    }

    /** A copy that is sent on these events. */
    public NotificationSpec withTriggers(Collection<NotificationTrigger> triggers) {
        return new NotificationSpec(fields.with("triggers", triggers));
    }

    /** A copy that is switched on or off. */
    public NotificationSpec withEnabled(boolean enabled) {
        return new NotificationSpec(fields.with("enabled", enabled));
    }

    /** A copy of a generic webhook that signs its messages. Without one, any token on the server is kept. */
    public NotificationSpec withToken(Secret token) {
        return new NotificationSpec(fields.with("token", token.reveal()));
    }

    /** A copy that mails the organization's members with these addresses. */
    public NotificationSpec withUsers(Collection<String> emailAddresses) {
        return new NotificationSpec(fields.with("emailUsers", emailAddresses));
    }

    /** A copy that mails these addresses, members or not. Only Terraform Enterprise takes them. */
    public NotificationSpec withAddresses(Collection<String> emailAddresses) {
        return new NotificationSpec(fields.with("emailAddresses", emailAddresses));
    }

    Value toValue() {
        return fields;
    }

    /** The name, and never the URL or token. */
    @Override
    public String toString() {
        return "notification " + fields.get("name");
    }
}

package dev.waybill.tfe.notifications;

import dev.waybill.core.Secret;
import dev.waybill.core.Value;
import dev.waybill.tfe.Api;
import java.util.Map;

/**
 * Does what the links in a notification's email do. Each call takes the token from such a link. Thread-safe.
 *
 * @since 0.2
 */
public final class EmailRecipients {
    private static final String VERIFY = "/email-recipient-statuses/verify";
    private static final String UNSUBSCRIBE = "/email-recipient-statuses/unsubscribe";

    private final Api api;

    /** Does what {@link dev.waybill.tfe.TfeClient#emailRecipients()} does, which is the usual way here. */
    public EmailRecipients(Api api) {
        this.api = api;
    }

    /** Reads the HTML page that asks a recipient to confirm their address. */
    public String readVerificationPage(Secret token) {
        return api.get(VERIFY).query("token", token).send().text();
    }

    /** Confirms an address. */
    public void verify(Secret token) {
        api.post(VERIFY)
                .body(Value.emptyMap().with("token", token.reveal()))
                .conceal(token)
                .send();
    }

    /** Stops the emails to an address. */
    public EmailRecipient unsubscribe(Secret token) {
        return api.get(UNSUBSCRIBE).query("token", token).one(EmailRecipient::new);
    }

    /** Stops the emails from the project of one notification configuration. */
    public void unsubscribeFromProject(Secret token, String configurationId) {
        api.post(UNSUBSCRIBE)
                .query("token", token)
                .form(Map.of("unsubscribe_preference", "project", "configuration", configurationId))
                .send();
    }

    /** Stops the emails from a whole organization. */
    public void unsubscribeFromOrganization(Secret token) {
        api.post(UNSUBSCRIBE)
                .query("token", token)
                .form(Map.of("unsubscribe_preference", "all_organization"))
                .send();
    }
}

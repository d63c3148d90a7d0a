package dev.waybill.tfe.admin;

import dev.waybill.tfe.ApiObject;
import java.util.Optional;

/**
 * How the installation sends text messages.
 *
 * @since 0.2
 */
public final class TwilioSettings extends ApiObject {
    /** Gives a type to the result of a raw request. */
    public TwilioSettings(ApiObject source) {
        super(source);
    }

    /** Tells whether they are sent. */
    public boolean enabled() {
        return flag("enabled");
    }

    /** Returns the account at Twilio. */
    public Optional<String> accountSid() {
        return optionalText("account-sid");
    }

    /** Returns the number that they come from. */
    public Optional<String> fromNumber() {
        return optionalText("from-number");
    }
}

package dev.waybill.tfe.admin;

import dev.waybill.tfe.ApiObject;
import java.util.Optional;

/**
 * The installation's own texts.
 *
 * @since 0.2
 */
public final class CustomizationSettings extends ApiObject {
    /** Gives a type to the result of a raw request. */
    public CustomizationSettings(ApiObject source) {
        super(source);
    }

    /** Returns the address to which users are sent for help. */
    public Optional<String> supportEmailAddress() {
        return optionalText("support-email-address");
    }

    /** Returns the text on the sign-in page. */
    public Optional<String> loginHelp() {
        return optionalText("login-help");
    }

    /** Returns the text at the foot of each page. */
    public Optional<String> footer() {
        return optionalText("footer");
    }

    /** Returns the text on error pages. */
    public Optional<String> error() {
        return optionalText("error");
    }

    /** Returns the text for users who have no organization. */
    public Optional<String> newUser() {
        return optionalText("new-user");
    }
}

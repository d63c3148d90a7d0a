package dev.waybill.tfe.admin;

import dev.waybill.tfe.ApiObject;
import java.util.Optional;

/**
 * How the installation sends email.
 *
 * @since 0.2
 */
public final class SmtpSettings extends ApiObject {
    /** Gives a type to the result of a raw request. */
    public SmtpSettings(ApiObject source) {
        super(source);
    }

    /** Tells whether it is sent. */
    public boolean enabled() {
        return flag("enabled");
    }

    /** Returns the mail server. */
    public Optional<String> host() {
        return optionalText("host");
    }

    /** Returns its port. */
    public Optional<Integer> port() {
        return optionalInteger("port");
    }

    /** Returns the address that email comes from. */
    public Optional<String> sender() {
        return optionalText("sender");
    }

    /** Returns how to sign in: {@code none}, {@code plain} or {@code login}. */
    public Optional<String> auth() {
        return optionalText("auth");
    }

    /** Returns the name to sign in with. */
    public Optional<String> username() {
        return optionalText("username");
    }
}

package dev.waybill.tfe.notifications;

import dev.waybill.core.Secret;
import dev.waybill.core.Value;
import dev.waybill.tfe.View;
import dev.waybill.tfe.internal.jsonapi.LooseBoolean;
import java.time.Instant;
import java.util.Optional;

/** What a receiver answered to one event. */
public final class DeliveryResponse extends View {
    DeliveryResponse(Value attributes) {
        super(attributes);
    }

    /** Returns where the event was posted. */
    public Optional<Secret> url() {
        return secret("url");
    }

    /** Returns the HTTP status, as text. */
    public Optional<String> code() {
        return optionalText("code");
    }

    /** Returns the body of the answer. */
    public Optional<String> body() {
        return optionalText("body");
    }

    /** Returns the headers of the answer, each name with a list of values. */
    public Value headers() {
        return json("headers");
    }

    /** Returns when the event was posted. */
    public Optional<Instant> sentAt() {
        return optionalTime("sent-at");
    }

    /** Tells whether the receiver accepted the event. */
    public boolean successful() {
        return read("successful", "true or false", LooseBoolean::read).orElse(false);
    }
}

package dev.waybill.tfe.internal.jsonapi;

import dev.waybill.core.Value;

/** Reads the few booleans that the API is documented to send as strings. */
public final class LooseBoolean {
    private LooseBoolean() {}

    public static boolean read(Value value) {
        return value.equals(Value.of("true")) || (!value.equals(Value.of("false")) && value.asBoolean());
    }
}

package dev.waybill.tfe.registry;

import dev.waybill.tfe.ApiObject;
import java.time.Instant;
import java.util.Optional;

/**
 * A public key that signs providers.
 *
 * @since 0.2
 */
public final class GpgKey extends ApiObject {
    /** Gives a type to the result of a raw request. */
    public GpgKey(ApiObject source) {
        super(source);
    }

    /** Returns the id by which versions and calls name it. */
    public String keyId() {
        return text("key-id");
    }

    /** Returns the organization. */
    public String namespace() {
        return text("namespace");
    }

    /** Returns the key as text. */
    public String asciiArmor() {
        return text("ascii-armor");
    }

    /** Returns who vouches for it. */
    public Optional<String> source() {
        return optionalText("source");
    }

    /** Returns the page of whoever vouches for it. */
    public Optional<String> sourceUrl() {
        return optionalText("source-url");
    }

    /** Returns the signature by which they do. */
    public Optional<String> trustSignature() {
        return optionalText("trust-signature");
    }

    /** Returns when it was created. */
    public Optional<Instant> createdAt() {
        return optionalTime("created-at");
    }

    /** Returns when it last changed. */
    public Optional<Instant> updatedAt() {
        return optionalTime("updated-at");
    }
}

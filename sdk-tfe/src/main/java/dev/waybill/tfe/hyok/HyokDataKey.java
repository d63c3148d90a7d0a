package dev.waybill.tfe.hyok;

import dev.waybill.core.Secret;
import dev.waybill.tfe.ApiObject;
import dev.waybill.tfe.Related;
import java.time.Instant;
import java.util.Optional;

/**
 * The key of one state or plan, encrypted with the organization's.
 *
 * @since 0.2
 */
public final class HyokDataKey extends ApiObject {
    /** Gives a type to the result of a raw request. */
    public HyokDataKey(ApiObject source) {
        super(source);
    }

    /** Returns the encrypted key. */
    public Optional<Secret> encryptedDek() {
        return secret("encrypted-dek");
    }

    /** Returns the name of the key that decrypts it. */
    public Optional<String> customerKeyName() {
        return optionalText("customer-key-name");
    }

    /** Returns when it was created. */
    public Optional<Instant> createdAt() {
        return optionalTime("created-at");
    }

    /** Returns the version of that key. */
    public Related<HyokKeyVersion> keyVersion() {
        return related("hyok-customer-key-version", HyokKeyVersion::new);
    }
}

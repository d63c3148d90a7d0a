package dev.waybill.tfe.registry;

import dev.waybill.core.Secret;
import dev.waybill.tfe.ApiObject;
import dev.waybill.tfe.Related;
import dev.waybill.tfe.RelatedList;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * One version of a private provider.
 *
 * @since 0.2
 */
public final class ProviderVersion extends ApiObject {
    /** Gives a type to the result of a raw request. */
    public ProviderVersion(ApiObject source) {
        super(source);
    }

    /** Returns the version number. */
    public String version() {
        return text("version");
    }

    /** Returns the GPG key that signed its checksums. */
    public String keyId() {
        return text("key-id");
    }

    /** Returns the versions of the plugin protocol that it speaks. */
    public List<String> protocols() {
        return texts("protocols");
    }

    /** Tells whether the checksums are there. */
    public boolean shasumsUploaded() {
        return flag("shasums-uploaded");
    }

    /** Tells whether their signature is there. */
    public boolean signatureUploaded() {
        return flag("shasums-sig-uploaded");
    }

    /** Returns where to put the checksums, until they are there. */
    public Optional<Secret> shasumsUploadUrl() {
        return secretLink("shasums-upload");
    }

    /** Returns where to put their signature, until it is there. */
    public Optional<Secret> signatureUploadUrl() {
        return secretLink("shasums-sig-upload");
    }

    /** Returns where to get the checksums. */
    public Optional<Secret> shasumsDownloadUrl() {
        return secretLink("shasums-download");
    }

    /** Returns where to get their signature. */
    public Optional<Secret> signatureDownloadUrl() {
        return secretLink("shasums-sig-download");
    }

    /** Tells whether the token may delete it. */
    public boolean canDelete() {
        return flag("permissions.can-delete");
    }

    /** Returns when it was created. */
    public Optional<Instant> createdAt() {
        return optionalTime("created-at");
    }

    /** Returns when it last changed. */
    public Optional<Instant> updatedAt() {
        return optionalTime("updated-at");
    }

    /** Returns the provider. */
    public Related<RegistryProvider> registryProvider() {
        return related("registry-provider", RegistryProvider::new);
    }

    /** Returns the platforms that it was built for. */
    public RelatedList<ProviderPlatform> platforms() {
        return relatedList("platforms", ProviderPlatform::new);
    }
}

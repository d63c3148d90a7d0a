package dev.waybill.tfe.registry;

import dev.waybill.core.Secret;
import dev.waybill.tfe.ApiObject;
import dev.waybill.tfe.Related;
import java.util.Optional;

/**
 * A provider's version as built for one system.
 *
 * @since 0.2
 */
public final class ProviderPlatform extends ApiObject {
    /** Gives a type to the result of a raw request. */
    public ProviderPlatform(ApiObject source) {
        super(source);
    }

    /** Returns the operating system, such as {@code linux}. */
    public String os() {
        return text("os");
    }

    /** Returns the architecture, such as {@code amd64}. */
    public String arch() {
        return text("arch");
    }

    /** Returns the name of the archive. */
    public String filename() {
        return text("filename");
    }

    /** Returns the archive's SHA-256, in hex. */
    public String shasum() {
        return text("shasum");
    }

    /** Tells whether the archive is there. */
    public boolean binaryUploaded() {
        return flag("provider-binary-uploaded");
    }

    /** Returns where to put the archive, until it is there. */
    public Optional<Secret> binaryUploadUrl() {
        return secretLink("provider-binary-upload");
    }

    /** Returns where to get the archive. */
    public Optional<Secret> binaryDownloadUrl() {
        return secretLink("provider-binary-download");
    }

    /** Tells whether the token may delete it. */
    public boolean canDelete() {
        return flag("permissions.can-delete");
    }

    /** Returns the version. */
    public Related<ProviderVersion> version() {
        return related("registry-provider-version", ProviderVersion::new);
    }
}

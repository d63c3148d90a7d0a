package dev.waybill.tfe.registry;

import dev.waybill.core.Secret;
import dev.waybill.tfe.ApiObject;
import dev.waybill.tfe.Related;
import java.time.Instant;
import java.util.Optional;

/**
 * One version of a module.
 *
 * @since 0.2
 */
public final class ModuleVersion extends ApiObject {
    /** Gives a type to the result of a raw request. */
    public ModuleVersion(ApiObject source) {
        super(source);
    }

    /** Returns the version number. */
    public String version() {
        return text("version");
    }

    /** Returns the commit that a module which follows a branch takes the files from. */
    public Optional<String> commitSha() {
        return optionalText("commit-sha");
    }

    /** Returns the branch of that commit. */
    public Optional<String> branch() {
        return optionalText("branch");
    }

    /** Returns how far the server has got with its files. */
    public ModuleVersionStatus status() {
        return choice("status", ModuleVersionStatus::of);
    }

    /** Returns where the files came from, such as {@code tfe-api}. */
    public Optional<String> source() {
        return optionalText("source");
    }

    /** Returns {@code Revoked} if new workspaces may not use it. */
    public Optional<String> revocationStatus() {
        return optionalText("revocation.status");
    }

    /** Returns where to put the files, until they are there. */
    public Optional<Secret> uploadUrl() {
        return secretLink("upload");
    }

    /** Returns when it was created. */
    public Optional<Instant> createdAt() {
        return optionalTime("created-at");
    }

    /** Returns when it last changed. */
    public Optional<Instant> updatedAt() {
        return optionalTime("updated-at");
    }

    /** Returns the module. */
    public Related<RegistryModule> registryModule() {
        return related("registry-module", RegistryModule::new);
    }
}

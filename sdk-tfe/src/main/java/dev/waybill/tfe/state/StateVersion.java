package dev.waybill.tfe.state;

import dev.waybill.core.Secret;
import dev.waybill.core.Value;
import dev.waybill.tfe.ApiObject;
import dev.waybill.tfe.Related;
import dev.waybill.tfe.RelatedList;
import dev.waybill.tfe.runs.Run;
import dev.waybill.tfe.users.User;
import dev.waybill.tfe.workspaces.Workspace;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** One snapshot of a workspace's state. */
public final class StateVersion extends ApiObject {
    /** Gives a type to the result of a raw request. */
    public StateVersion(ApiObject source) {
        super(source);
    }

    /** Returns where the version stood when it was read; old servers do not say. */
    public Optional<StateVersionStatus> status() {
        return optionalChoice("status", StateVersionStatus::of);
    }

    /** Returns the size of the state in bytes. */
    public Optional<Long> size() {
        return read("size", "a whole number", Value::asLong);
    }

    /** Returns the counter that Terraform raises with every change to the state. */
    public long serial() {
        return required("serial", read("serial", "a whole number", Value::asLong));
    }

    /**
     * Tells whether the server has read the state. Until then its outputs, resources, modules and providers are
     * missing.
     */
    public boolean resourcesProcessed() {
        return flag("resources-processed");
    }

    /** Tells whether it was written in the middle of an apply. */
    public boolean intermediate() {
        return flag("intermediate");
    }

    /** Returns the version of Terraform that wrote it. */
    public Optional<String> terraformVersion() {
        return optionalText("terraform-version");
    }

    /** Returns the version of the state file's format. */
    public Optional<Integer> formatVersion() {
        return optionalInteger("state-version");
    }

    /** Returns a summary of each resource block. */
    public List<StateResource> resources() {
        return views("resources", StateResource::new);
    }

    /** Returns, for each module, the number of resources of each type. */
    public Value modules() {
        return json("modules");
    }

    /** Returns, for each provider, the number of resources of each type. */
    public Value providers() {
        return json("providers");
    }

    /** Returns how many of its resources count towards the bill. */
    public Optional<Integer> billableRumCount() {
        return optionalInteger("billable-rum-count");
    }

    /** Returns the commit of the run that wrote it. */
    public Optional<String> vcsCommitSha() {
        return optionalText("vcs-commit-sha");
    }

    /** Returns that commit's web page. */
    public Optional<String> vcsCommitUrl() {
        return optionalText("vcs-commit-url");
    }

    /** Returns when the version was made. */
    public Optional<Instant> createdAt() {
        return optionalTime("created-at");
    }

    /** Returns the URL of the state, which {@link StateVersions#download} reads. */
    public Optional<Secret> hostedStateDownloadUrl() {
        return secret("hosted-state-download-url");
    }

    /** Returns the URL of the state as {@code terraform show -json} prints it. */
    public Optional<Secret> hostedJsonStateDownloadUrl() {
        return secret("hosted-json-state-download-url");
    }

    /** Returns the signed URL that takes the state of a pending version, once. */
    public Optional<Secret> hostedStateUploadUrl() {
        return secret("hosted-state-upload-url");
    }

    /** Returns the signed URL that takes its JSON form, once. */
    public Optional<Secret> hostedJsonStateUploadUrl() {
        return secret("hosted-json-state-upload-url");
    }

    /** Returns the URL of the state as the organization's own key encrypted it. */
    public Optional<Secret> encryptedStateDownloadUrl() {
        return secret("encrypted-state-download-url");
    }

    /** Returns the URL of the state with its sensitive values taken out. */
    public Optional<Secret> sanitizedStateDownloadUrl() {
        return secret("sanitized-state-download-url");
    }

    /** Returns the signed URL that takes that form. */
    public Optional<Secret> sanitizedStateUploadUrl() {
        return secret("sanitized-state-upload-url");
    }

    /** Tells whether the token may bring back a state that is marked for deletion. */
    public boolean canRestoreBackingData() {
        return flag("permissions.can-restore-backing-data");
    }

    /** Returns the workspace that it belongs to. */
    public Related<Workspace> workspace() {
        return related("workspace", Workspace::new);
    }

    /** Returns the run that wrote it, if one did. */
    public Related<Run> run() {
        return related("run", Run::new);
    }

    /** Returns who made it. */
    public Related<User> createdBy() {
        return related("created-by", User::new);
    }

    /** Returns the version before. */
    public Related<StateVersion> previousStateVersion() {
        return related("previous-state-version", StateVersion::new);
    }

    /** Returns the version after. */
    public Related<StateVersion> nextStateVersion() {
        return related("next-state-version", StateVersion::new);
    }

    /** Returns the version that it copies, if a rollback made it. */
    public Related<StateVersion> rollbackStateVersion() {
        return related("rollback-state-version", StateVersion::new);
    }

    /** Returns the key that encrypts it, where the organization holds its own. */
    public Related<ApiObject> hyokEncryptedDataKey() {
        return related("hyok-encrypted-data-key", Function.identity());
    }

    /** Returns its outputs. */
    public RelatedList<StateVersionOutput> outputs() {
        return relatedList("outputs", StateVersionOutput::new);
    }
}

package dev.waybill.tfe.queries;

import dev.waybill.core.Secret;
import dev.waybill.tfe.ApiObject;
import dev.waybill.tfe.Related;
import dev.waybill.tfe.configurations.ConfigurationVersion;
import dev.waybill.tfe.runs.PhaseStatus;
import dev.waybill.tfe.users.User;
import dev.waybill.tfe.workspaces.Workspace;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;

/**
 * One run of {@code terraform query}.
 *
 * @since 0.2
 */
public final class QueryRun extends ApiObject {
    /** Gives a type to the result of a raw request. */
    public QueryRun(ApiObject source) {
        super(source);
    }

    /** Returns how far it has got. */
    public PhaseStatus status() {
        return choice("status", PhaseStatus::of);
    }

    /** Returns the version of Terraform. */
    public Optional<String> terraformVersion() {
        return optionalText("terraform-version");
    }

    /** Tells whether it writes configuration for what it finds. */
    public boolean generateConfigOut() {
        return flag("generate-config-out");
    }

    /** Returns the signed URL of its log. */
    public Optional<Secret> logReadUrl() {
        return secret("log-read-url");
    }

    /** Returns when it reached each status so far. */
    public Map<String, Instant> statusTimestamps() {
        return times("status-timestamps");
    }

    /** Returns when it was created. */
    public Optional<Instant> createdAt() {
        return optionalTime("created-at");
    }

    /** Returns the workspace. */
    public Related<Workspace> workspace() {
        return related("workspace", Workspace::new);
    }

    /** Returns the configuration, by default the workspace's latest. */
    public Related<ConfigurationVersion> configurationVersion() {
        return related("configuration-version", ConfigurationVersion::new);
    }

    /** Returns who started it. */
    public Related<User> createdBy() {
        return related("created-by", User::new);
    }
}

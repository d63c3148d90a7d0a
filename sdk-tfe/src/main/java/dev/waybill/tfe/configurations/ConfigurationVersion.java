package dev.waybill.tfe.configurations;

import dev.waybill.core.Secret;
import dev.waybill.tfe.ApiObject;
import dev.waybill.tfe.Related;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One snapshot of a workspace's configuration files. */
public final class ConfigurationVersion extends ApiObject {
    /** Gives a type to the result of a raw request. */
    public ConfigurationVersion(ApiObject source) {
        super(source);
    }

    /** Returns where the version stood when it was read. */
    public ConfigurationStatus status() {
        return choice("status", ConfigurationStatus::of);
    }

    /** Returns where it came from. */
    public Optional<ConfigurationSource> source() {
        return optionalChoice("source", ConfigurationSource::of);
    }

    /** Tells whether a run starts as soon as it is uploaded. */
    public boolean autoQueueRuns() {
        return flag("auto-queue-runs");
    }

    /** Tells whether its runs can only plan. */
    public boolean speculative() {
        return flag("speculative");
    }

    /** Tells whether it becomes the current one only when a run of it is applied. */
    public boolean provisional() {
        return flag("provisional");
    }

    /** Returns the kind of failure, if it errored. */
    public Optional<String> error() {
        return optionalText("error");
    }

    /** Returns the failure in words, if it errored. */
    public Optional<String> errorMessage() {
        return optionalText("error-message");
    }

    /** Returns the paths that its commit changed, where the server says. */
    public List<String> changedFiles() {
        return texts("changed-files");
    }

    /** Returns the signed URL for its archive, which only the reply to its creation has. */
    public Optional<Secret> uploadUrl() {
        return secret("upload-url");
    }

    /** Returns the commit that it was fetched from. */
    public Related<IngressAttributes> ingressAttributes() {
        return related("ingress-attributes", IngressAttributes::new);
    }

    /** Returns when each step so far happened, under the API's keys, such as {@code uploaded-at}. */
    public Map<String, Instant> statusTimestamps() {
        return times("status-timestamps");
    }
}

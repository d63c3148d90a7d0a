package dev.waybill.tfe.sync;

import dev.waybill.tfe.sync.internal.tracking.TrackedRun;
import dev.waybill.tfe.sync.internal.workspace.WorkspaceRuns;
import java.util.Objects;
import java.util.Optional;

/**
 * Asks a workspace's sync for one run. Syncing again with the same key starts no other, so the key can be anything that
 * names the occasion, such as a ticket or a commit. Immutable.
 */
public final class RunRequest {
    final WorkspaceRuns.Request request;

    private RunRequest(String operation, String key, Optional<String> terraformVersion) {
        this.request = new WorkspaceRuns.Request(operation, Objects.requireNonNull(key), terraformVersion);
    }

    /** A speculative plan, which cannot be applied. */
    public static RunRequest plan(String key) {
        return new RunRequest(TrackedRun.PLAN, key, Optional.empty());
    }

    /** A speculative plan with another version of Terraform than the workspace's. */
    public static RunRequest plan(String key, String terraformVersion) {
        return new RunRequest(TrackedRun.PLAN, key, Optional.of(terraformVersion));
    }

    /** A plan, applied if the workspace applies automatically or a person confirms it. */
    public static RunRequest apply(String key) {
        return new RunRequest(TrackedRun.APPLY, key, Optional.empty());
    }

    /** A run that updates the state from reality, and is confirmed like {@link #apply}. */
    public static RunRequest refresh(String key) {
        return new RunRequest(TrackedRun.REFRESH, key, Optional.empty());
    }

    @Override
    public String toString() {
        return request.operation() + " run for " + request.key();
    }
}

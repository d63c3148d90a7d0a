package dev.waybill.tfe.sync;

import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Asks a workspace's sync for one run. Syncing again with the same key starts no other, so the key can be anything that
 * names the occasion, such as a ticket or a commit. Immutable.
 */
public final class RunRequest {
    private final String operation;
    private final String key;
    private final @Nullable String terraformVersion;

    RunRequest(String operation, String key, @Nullable String terraformVersion) {
        this.operation = operation;
        this.key = Objects.requireNonNull(key);
        this.terraformVersion = terraformVersion;
    }

    /** A speculative plan, which cannot be applied. */
    public static RunRequest plan(String key) {
        return new RunRequest(TrackedRun.PLAN, key, null);
    }

    /** A speculative plan with another version of Terraform than the workspace's. */
    public static RunRequest plan(String key, String terraformVersion) {
        return new RunRequest(TrackedRun.PLAN, key, Objects.requireNonNull(terraformVersion));
    }

    /** A plan, applied if the workspace applies automatically or a person confirms it. */
    public static RunRequest apply(String key) {
        return new RunRequest(TrackedRun.APPLY, key, null);
    }

    /** A run that updates the state from reality, and is confirmed like {@link #apply}. */
    public static RunRequest refresh(String key) {
        return new RunRequest(TrackedRun.REFRESH, key, null);
    }

    String operation() {
        return operation;
    }

    String key() {
        return key;
    }

    Optional<String> terraformVersion() {
        return Optional.ofNullable(terraformVersion);
    }

    @Override
    public String toString() {
        return operation + " run for " + key;
    }
}

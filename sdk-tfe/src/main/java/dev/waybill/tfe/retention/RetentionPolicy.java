package dev.waybill.tfe.retention;

import dev.waybill.tfe.ApiObject;
import dev.waybill.tfe.Related;
import java.util.Optional;
import java.util.function.Function;

/**
 * When the files of an organization or a workspace are deleted.
 *
 * @since 0.2
 */
public final class RetentionPolicy extends ApiObject {
    /** Gives a type to the result of a raw request. */
    public RetentionPolicy(ApiObject source) {
        super(source);
    }

    /** Tells whether nothing is ever deleted. */
    public boolean keepsForever() {
        return resourceType().equals("data-retention-policy-dont-deletes");
    }

    /** Returns the age in days at which any file goes. */
    public Optional<Integer> deleteOlderThanDays() {
        return optionalInteger("deleteOlderThanNDays").or(() -> optionalInteger("delete-older-than-n-days"));
    }

    /** Tells whether state is deleted. */
    public boolean deleteStateVersions() {
        return flag("deleteStateVersions");
    }

    /** Tells whether configuration is deleted. */
    public boolean deleteConfigurationVersions() {
        return flag("deleteConfigurationVersions");
    }

    /** Tells whether runs' files and logs are deleted. */
    public boolean deleteRunDataAndLogs() {
        return flag("deleteRunDataAndLogs");
    }

    /** Returns the age in days at which state goes. */
    public Optional<Integer> stateVersionsDays() {
        return optionalInteger("stateVersionsDeleteAfterNDays");
    }

    /** Returns the age in days at which configuration goes. */
    public Optional<Integer> configurationVersionsDays() {
        return optionalInteger("configurationVersionsDeleteAfterNDays");
    }

    /** Returns the age in days at which runs' files and logs go. */
    public Optional<Integer> runDataDays() {
        return optionalInteger("runDataAndLogsDeleteAfterNDays");
    }

    /** Returns how many of the latest states stay, whatever their age. */
    public Optional<Integer> stateVersionsKept() {
        return optionalInteger("stateVersionsKeepLatestCount");
    }

    /** Returns how many of the latest configurations stay, whatever their age. */
    public Optional<Integer> configurationVersionsKept() {
        return optionalInteger("configurationVersionsKeepLatestCount");
    }

    /** Returns how many of the latest runs keep their files, whatever their age. */
    public Optional<Integer> runDataKept() {
        return optionalInteger("runDataKeepLatestCount");
    }

    /** Returns the organization or workspace. */
    public Related<ApiObject> target() {
        return related("target", Function.identity());
    }
}

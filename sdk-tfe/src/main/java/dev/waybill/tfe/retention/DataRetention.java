package dev.waybill.tfe.retention;

import dev.waybill.tfe.Api;

/**
 * Leads to the calls that decide when Terraform Enterprise deletes old files. Thread-safe.
 *
 * @since 0.2
 */
public final class DataRetention {

    private final Api api;

    /** Does what {@link dev.waybill.tfe.TfeClient#dataRetention()} does, which is the usual way here. */
    public DataRetention(Api api) {
        this.api = api;
    }

    /** Returns the calls on organizations' policies, which take an organization's name. */
    public RetentionPolicies organizations() {
        return new RetentionPolicies(api, "/organizations");
    }

    /** Returns the calls on workspaces' policies, which take a workspace's id. */
    public RetentionPolicies workspaces() {
        return new RetentionPolicies(api, "/workspaces");
    }

    /** Returns the calls on the files of state versions. */
    public BackingData stateVersions() {
        return new BackingData(api, "/state-versions", '_');
    }

    /** Returns the calls on the files of configuration versions. */
    public BackingData configurationVersions() {
        return new BackingData(api, "/configuration-versions", '_');
    }

    /** Returns the calls on the files of plans. */
    public BackingData plans() {
        return new BackingData(api, "/plans", '-');
    }

    /** Returns the calls on the files of applies. */
    public BackingData applies() {
        return new BackingData(api, "/applies", '-');
    }

    /** Returns the calls on the files of health assessments. */
    public BackingData assessments() {
        return new BackingData(api, "/assessments", '-');
    }
}

package dev.waybill.tfe.admin;

import dev.waybill.tfe.Api;
import dev.waybill.tfe.PagedList;

/**
 * Calls on the versions of one tool that the installation offers: Terraform, Sentinel or OPA. Thread-safe.
 *
 * @since 0.2
 */
public final class ToolVersions {
    private final String type;
    private final String route;

    private final Api api;

    ToolVersions(Api api, String type) {
        this.api = api;
        this.type = type;
        this.route = "/admin/" + type;
    }

    /** Lists all versions. */
    public PagedList<ToolVersion> list() {
        return api.get(route).list(ToolVersion::new);
    }

    /** Lists the versions whose number contains the text. */
    public PagedList<ToolVersion> list(String search) {
        return api.get(route).query("search[version]", search).list(ToolVersion::new);
    }

    /** Reads a version by its id. */
    public ToolVersion read(String versionId) {
        return api.get(route + "/{}", versionId).one(ToolVersion::new);
    }

    /** Adds a version. */
    public ToolVersion create(ToolVersionOptions options) {
        return api.post(route).body(type, options).one(ToolVersion::new);
    }

    /** Changes the settings that the options name and leaves the rest. */
    public ToolVersion update(String versionId, ToolVersionOptions options) {
        return api.patch(route + "/{}", versionId).body(type, options).one(ToolVersion::new);
    }

    /** Deletes a version. The server refuses for one that is official or in use. */
    public void delete(String versionId) {
        api.delete(route + "/{}", versionId).send();
    }
}

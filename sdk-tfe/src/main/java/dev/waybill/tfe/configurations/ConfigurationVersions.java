package dev.waybill.tfe.configurations;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Secret;
import dev.waybill.core.Value;
import dev.waybill.core.WaybillException;
import dev.waybill.tfe.Api;
import dev.waybill.tfe.ApiObject;
import dev.waybill.tfe.ConflictException;
import dev.waybill.tfe.PagedList;
import dev.waybill.tfe.WaitTimeoutException;
import dev.waybill.tfe.internal.Polling;
import dev.waybill.tfe.internal.ScratchFile;
import dev.waybill.tfe.internal.Uploads;
import java.io.InputStream;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;

/**
 * Uploads, reads and downloads the configuration of workspaces. Thread-safe.
 *
 * <p>See the <a href="https://developer.hashicorp.com/terraform/cloud-docs/api-docs/configuration-versions">API's
 * page</a>.
 */
public final class ConfigurationVersions {
    private static final Set<ConfigurationStatus> SETTLED = Set.of(
            ConfigurationStatus.UPLOADED,
            ConfigurationStatus.ERRORED,
            ConfigurationStatus.ARCHIVED,
            ConfigurationStatus.BACKING_DATA_SOFT_DELETED,
            ConfigurationStatus.BACKING_DATA_PERMANENTLY_DELETED);

    private final Api api;

    /** Does what {@link dev.waybill.tfe.TfeClient#configurationVersions()} does, which is the usual way here. */
    public ConfigurationVersions(Api api) {
        this.api = api;
    }

    /** Lists a workspace's configuration versions, newest first. */
    public PagedList<ConfigurationVersion> list(String workspaceId, ConfigurationVersionInclude... includes) {
        return api.get("/workspaces/{}/configuration-versions", workspaceId)
                .include(includes)
                .list(ConfigurationVersion::new);
    }

    /** Uploads an ordinary configuration and returns it when it is ready for a run. No run is started. */
    public ConfigurationVersion createAndUpload(String workspaceId, ConfigurationArchive archive) {
        return createAndUpload(
                workspaceId, archive, ConfigurationVersionOptions.builder().build());
    }

    /**
     * Packs the archive, creates a version, uploads to it, and waits up to five minutes for it to be ready. An archive
     * that is refused leaves nothing on the server. No run is started unless the options ask for one.
     */
    public ConfigurationVersion createAndUpload(
            String workspaceId, ConfigurationArchive archive, ConfigurationVersionOptions options) {
        ConfigurationVersionOptions.Builder quiet =
                ConfigurationVersionOptions.builder().autoQueueRuns(false).copy(options);
        ConfigurationVersion version =
                Uploads.send(api, archive, () -> create(workspaceId, quiet.build()), ConfigurationVersion::uploadUrl);
        return awaitUploaded(version.id(), Uploads.PROCESSING);
    }

    /** Creates a version that waits for {@link #upload}. By the server's default, that upload starts a run. */
    public ConfigurationVersion create(String workspaceId, ConfigurationVersionOptions options) {
        // False is the default, but Terrakube fails unless it is said.
        ConfigurationVersionOptions.Builder explicit =
                ConfigurationVersionOptions.builder().speculative(false).copy(options);
        return api.post("/workspaces/{}/configuration-versions", workspaceId)
                .body("configuration-versions", explicit.build())
                .one(ConfigurationVersion::new);
    }

    /** Sends the archive of a version as {@link #create} returned it. The server then needs a moment to read it. */
    public void upload(ConfigurationVersion version, ConfigurationArchive archive) {
        Secret url = uploadUrl(version);
        try (ScratchFile packed = new ScratchFile()) {
            archive.writeTo(packed.path());
            Uploads.send(
                    api,
                    version,
                    Optional.of(url),
                    packed.path(),
                    () -> !read(version.id()).status().equals(ConfigurationStatus.PENDING));
        }
    }

    /**
     * Waits until a version is ready for a run.
     *
     * @throws WaybillException in the server's words if it never will be, or a {@link WaitTimeoutException}
     */
    public ConfigurationVersion awaitUploaded(String versionId, Duration timeout) {
        ConfigurationVersion version = new Polling(api, timeout)
                .until(
                        "the configuration " + versionId + " to be uploaded",
                        () -> read(versionId),
                        read -> SETTLED.contains(read.status()));
        if (!version.status().equals(ConfigurationStatus.UPLOADED)) {
            throw Uploads.rejected(
                    "The configuration " + versionId,
                    version.status(),
                    version.errorMessage().or(version::error),
                    "Upload another");
        }
        return version;
    }

    /** Reads a version by id. */
    public ConfigurationVersion read(String versionId, ConfigurationVersionInclude... includes) {
        return api.get("/configuration-versions/{}", versionId)
                .include(includes)
                .one(ConfigurationVersion::new);
    }

    /** Reads the version that a run plans. */
    public ConfigurationVersion readForRun(String runId) {
        return api.get("/runs/{}/configuration-version", runId).one(ConfigurationVersion::new);
    }

    /** Reads the commit that a version was fetched from, or returns empty for one that was uploaded. */
    public Optional<IngressAttributes> readIngressAttributes(String versionId) {
        Value document = api.get("/configuration-versions/{}/ingress-attributes", versionId)
                .send()
                .json();
        return document.find("data").map(data -> new IngressAttributes(ApiObject.of(document)));
    }

    /** Opens a version's files as a gzipped tar. The caller closes the stream. */
    public InputStream download(String versionId) {
        return api.get("/configuration-versions/{}/download", versionId).stream()
                .orElseGet(InputStream::nullInputStream);
    }

    /** Is {@link #download} for the version that a run plans. */
    public InputStream downloadForRun(String runId) {
        return api.get("/runs/{}/configuration-version/download", runId).stream()
                .orElseGet(InputStream::nullInputStream);
    }

    /**
     * Has the server remove a version's files for good.
     *
     * @throws ConflictException if it is the current one, is in use by a run, or came from version control
     */
    public void archive(String versionId) {
        api.post("/configuration-versions/{}/actions/archive", versionId).send();
    }

    private static Secret uploadUrl(ConfigurationVersion version) {
        return version.uploadUrl()
                .orElseThrow(
                        () -> new InvalidInputException(
                                version
                                        + " has no upload URL. Only the version that create returns has one, and it takes one upload."));
    }
}

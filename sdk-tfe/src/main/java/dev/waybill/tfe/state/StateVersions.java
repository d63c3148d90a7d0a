package dev.waybill.tfe.state;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Secret;
import dev.waybill.core.WaybillException;
import dev.waybill.core.internal.Disk;
import dev.waybill.tfe.Api;
import dev.waybill.tfe.NotFoundException;
import dev.waybill.tfe.PagedList;
import dev.waybill.tfe.ResponseException;
import dev.waybill.tfe.ValidationException;
import dev.waybill.tfe.WaitTimeoutException;
import dev.waybill.tfe.internal.Polling;
import dev.waybill.tfe.internal.ScratchFile;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;

/**
 * Reads, downloads and uploads the state of workspaces. State is streamed, so its size is no concern. Thread-safe.
 *
 * <p>See the <a href="https://developer.hashicorp.com/terraform/cloud-docs/api-docs/state-versions">API's page</a>.
 */
public final class StateVersions {
    private static final String TYPE = "state-versions";
    private static final String CURRENT = "/workspaces/{}/current-state-version";
    private static final Duration PROCESSING = Duration.ofMinutes(5);

    private final Api api;

    /** Does what {@link dev.waybill.tfe.TfeClient#stateVersions()} does, which is the usual way here. */
    public StateVersions(Api api) {
        this.api = api;
    }

    /** Lists a workspace's state versions, newest first. The API takes names here and not an id. */
    public PagedList<StateVersion> list(String organization, String workspaceName) {
        return list(
                organization, workspaceName, StateVersionListOptions.builder().build());
    }

    /** Lists a workspace's state versions that match, newest first. */
    public PagedList<StateVersion> list(String organization, String workspaceName, StateVersionListOptions options) {
        return api.get("/state-versions")
                .query("filter[organization][name]", organization)
                .query("filter[workspace][name]", workspaceName)
                .query(options)
                .list(StateVersion::new);
    }

    /** Reads a version by id. */
    public StateVersion read(String versionId, StateVersionInclude... includes) {
        return api.get("/state-versions/{}", versionId).include(includes).one(StateVersion::new);
    }

    /**
     * Reads the version that a new run would start from.
     *
     * @throws NotFoundException if the workspace has no state yet
     */
    public StateVersion readCurrent(String workspaceId, StateVersionInclude... includes) {
        return api.get(CURRENT, workspaceId).include(includes).one(StateVersion::new);
    }

    /** Is {@link #readCurrent}, but empty if there is no state, or no such workspace, that the token may see. */
    public Optional<StateVersion> findCurrent(String workspaceId, StateVersionInclude... includes) {
        return api.get(CURRENT, workspaceId).include(includes).find(StateVersion::new);
    }

    /**
     * Waits until the server has read a version's outputs and resources.
     *
     * @throws WaitTimeoutException if it has not when the time is up
     */
    public StateVersion awaitProcessed(String versionId, Duration timeout) {
        return new Polling(api, timeout)
                .until(
                        "the state " + versionId + " to be processed",
                        () -> read(versionId),
                        StateVersion::resourcesProcessed);
    }

    /** Opens a version's state file, secrets included. The caller closes the stream. */
    public InputStream download(StateVersion version) {
        return open(version, version.hostedStateDownloadUrl());
    }

    /** Saves a version's state in a file that only its owner can read, and replaces the file only once it is whole. */
    public void download(StateVersion version, Path file) {
        Path target = file.toAbsolutePath();
        try (ScratchFile partial = new ScratchFile(target.resolveSibling("."))) {
            try (InputStream state = download(version);
                    OutputStream out = Files.newOutputStream(partial.path())) {
                state.transferTo(out);
            }
            Files.move(partial.path(), target, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException failure) {
            throw new WaybillException(
                    "Cannot save " + version + " as " + file + ": " + failure + ". Check the path and the free space.",
                    failure);
        }
    }

    /** Opens a version's state as {@code terraform show -json} prints it, which Terraform 1.3 and later store. */
    public InputStream downloadJson(StateVersion version) {
        return open(version, version.hostedJsonStateDownloadUrl());
    }

    /** Is {@link #upload(String, Path, StateVersionOptions)} with the server's checks on. */
    public StateVersion upload(String workspaceId, Path stateFile) {
        return upload(workspaceId, stateFile, StateVersionOptions.builder().build());
    }

    /**
     * Makes a state file the workspace's current state, and waits up to five minutes for the server to accept it. The
     * caller must hold the workspace's lock. A server too old for separate uploads gets the state within the request.
     *
     * @throws InvalidInputException before any request, if the file is not a whole state
     * @throws ResponseException if the lock is not the caller's, or the serial or lineage does not follow the current
     */
    public StateVersion upload(String workspaceId, Path stateFile, StateVersionOptions options) {
        StateFingerprint state = StateFingerprint.read(stateFile);
        StateVersionOptions.Builder fields = StateVersionOptions.builder()
                .copy(options)
                .serial(state.serial())
                .md5(state.md5());
        state.lineage().ifPresent(fields::lineage);
        StateVersion pending;
        try {
            pending = create(workspaceId, fields.build());
        } catch (ValidationException refusal) {
            if (!refusal.errors().toString().contains("param is missing or the value is empty: state")) {
                throw refusal;
            }
            return create(workspaceId, fields.state(readAll(stateFile)).build());
        }
        Secret url = pending.hostedStateUploadUrl()
                .orElseThrow(() -> new WaybillException(
                        pending + " has no upload URL. Leave the state out of the options, or use create."));
        api.signed("PUT", url).upload(stateFile).once().send();
        return awaitFinalized(pending.id());
    }

    /** Creates a version from the fields as they are. The caller must hold the workspace's lock. */
    public StateVersion create(String workspaceId, StateVersionOptions options) {
        return api.post("/workspaces/{}/state-versions", workspaceId)
                .body(TYPE, options)
                .one(StateVersion::new);
    }

    /**
     * Makes a copy of an earlier version the current state, and changes no infrastructure. The caller must hold the
     * workspace's lock. If the reply is lost the request is not repeated, since each one makes a version.
     */
    public StateVersion rollBack(String workspaceId, String versionId) {
        return api.patch("/workspaces/{}/state-versions", workspaceId)
                .data(Map.of("type", TYPE))
                .relate("rollback-state-version", TYPE, versionId)
                .once()
                .one(StateVersion::new);
    }

    private StateVersion awaitFinalized(String versionId) {
        StateVersion version = new Polling(api, PROCESSING)
                .until(
                        "the state " + versionId + " to be accepted",
                        () -> read(versionId),
                        read -> !read.status().equals(Optional.of(StateVersionStatus.PENDING)));
        if (version.status().equals(Optional.of(StateVersionStatus.DISCARDED))) {
            throw new WaybillException(version
                    + " was discarded, as when a newer one overtakes it. Read the current state before trying again.");
        }
        return version;
    }

    private InputStream open(StateVersion version, Optional<Secret> url) {
        return url.flatMap(link -> api.link("GET", link).stream())
                .orElseThrow(
                        () -> new WaybillException(
                                version
                                        + " has nothing to download in that form. It may be pending or deleted, or the token may not read state."));
    }

    private static byte[] readAll(Path file) {
        try {
            return Files.readAllBytes(file);
        } catch (IOException failure) {
            throw Disk.unreadable(file, failure);
        }
    }
}

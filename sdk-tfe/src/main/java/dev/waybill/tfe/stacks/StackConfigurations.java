package dev.waybill.tfe.stacks;

import dev.waybill.core.Secret;
import dev.waybill.core.Value;
import dev.waybill.tfe.Api;
import dev.waybill.tfe.PagedList;
import dev.waybill.tfe.configurations.ConfigurationArchive;
import dev.waybill.tfe.internal.Polling;
import dev.waybill.tfe.internal.Uploads;
import java.io.InputStream;
import java.util.Optional;

/**
 * Uploads and reads the configurations of stacks. Thread-safe.
 *
 * @since 0.2
 */
public final class StackConfigurations {

    private final Api api;

    /** Does what {@link dev.waybill.tfe.TfeClient#stackConfigurations()} does, which is the usual way here. */
    public StackConfigurations(Api api) {
        this.api = api;
    }

    /** Creates a configuration and uploads its files. Its status tells, later, whether the server could read them. */
    public StackConfiguration createAndUpload(
            String stackId, ConfigurationArchive archive, StackConfigurationOptions options) {
        return Uploads.send(
                api,
                archive,
                () -> create(stackId, options),
                created -> new Polling(api, Uploads.PROCESSING)
                        .until(
                                "the upload URL of " + created.id(),
                                () -> readUploadUrl(created.id()),
                                Optional::isPresent));
    }

    /** Creates a configuration that waits for its files. */
    public StackConfiguration create(String stackId, StackConfigurationOptions options) {
        return api.post("/stacks/{}/stack-configurations", stackId)
                .body("stack-configurations", options)
                .one(StackConfiguration::new);
    }

    /** Reads where to put a configuration's files, or returns empty if the server is not ready for them. */
    public Optional<Secret> readUploadUrl(String configurationId) {
        return api.get("/stack-configurations/{}/upload-url", configurationId)
                .plain(reply -> reply.find("data.source-upload-url")
                        .map(Value::asString)
                        .map(Secret::of));
    }

    /** Lists a stack's configurations. */
    public PagedList<StackConfiguration> list(String stackId) {
        return api.get("/stacks/{}/stack-configurations", stackId).list(StackConfiguration::new);
    }

    /** Is {@link #list} with only the status and the sequence number of each, under the id of a summary. */
    public PagedList<StackConfiguration> listSummaries(String stackId) {
        return api.get("/stacks/{}/stack-configuration-summaries", stackId).list(StackConfiguration::new);
    }

    /** Reads a configuration. */
    public StackConfiguration read(String configurationId) {
        return api.get("/stack-configurations/{}", configurationId).one(StackConfiguration::new);
    }

    /** Opens the schemas of a configuration's providers. The caller closes the stream. */
    public InputStream downloadJsonSchemas(String configurationId) {
        return api.get("/stack-configurations/{}/json-schemas", configurationId).stream()
                .orElseGet(InputStream::nullInputStream);
    }

    /** Lists the errors and warnings from reading a configuration. */
    public PagedList<StackDiagnostic> listDiagnostics(String configurationId) {
        return api.get("/stack-configurations/{}/stack-diagnostics", configurationId)
                .list(StackDiagnostic::new);
    }

    /** Reads an error or a warning, of a configuration or of a step. */
    public StackDiagnostic readDiagnostic(String diagnosticId) {
        return api.get("/stack-diagnostics/{}", diagnosticId).one(StackDiagnostic::new);
    }
}

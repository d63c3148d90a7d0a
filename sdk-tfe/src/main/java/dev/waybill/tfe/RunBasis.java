package dev.waybill.tfe;

import dev.waybill.core.Source;
import dev.waybill.core.Value;
import dev.waybill.core.WaybillException;
import dev.waybill.core.internal.Disk;
import dev.waybill.tfe.configurations.ConfigurationArchive;
import dev.waybill.tfe.configurations.ConfigurationStatus;
import dev.waybill.tfe.configurations.ConfigurationVersion;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** What a run is planned from, apart from its order: a configuration, and the workspace's own variables. */
final class RunBasis {
    private final Pursuit pursuit;
    private final TfeClient tfe;
    private final Checkpoint checkpoint;
    private final RunOrder order;
    private final String workspaceId;
    private final @Nullable Source source;

    RunBasis(Pursuit pursuit, RunOrder order) {
        this.pursuit = pursuit;
        this.tfe = pursuit.tfe;
        this.checkpoint = pursuit.checkpoint;
        this.order = order;
        this.workspaceId = order.recipe().workspaceId();
        this.source = order.recipe().source();
    }

    /** Uploads the source once, if there is one, and returns whether the server is ready to run it. */
    boolean isReady() {
        if (source == null) {
            return true;
        }
        if (checkpoint.upload == null) {
            checkpoint.upload = withCheckout(source, this::upload);
        }
        ConfigurationVersion version = tfe.configurationVersions().read(checkpoint.upload);
        if (version.status().equals(ConfigurationStatus.ERRORED)) {
            throw pursuit.failure(
                    RunException.Reason.NO_RUN,
                    "Workspace " + workspaceId + " could not read the uploaded configuration: "
                            + version.errorMessage().orElse("it gave no reason") + ".");
        }
        return version.status().equals(ConfigurationStatus.UPLOADED);
    }

    /** Whether a run made now would be planned from something else than the checkpoint's run was. */
    boolean hasChanged() {
        Optional<String> latest = source != null
                ? revision()
                : tfe.workspaces()
                        .read(workspaceId)
                        .currentConfigurationVersion()
                        .id();
        boolean reconfigured = latest.isPresent()
                && checkpoint.configuration != null
                && !latest.get().equals(checkpoint.configuration);
        return reconfigured || !variables().equals(checkpoint.variables);
    }

    /** The source's current revision; empty if the unit runs the workspace's own configuration. */
    Optional<String> revision() {
        return Optional.ofNullable(source)
                .map(tree -> tree.revision().orElseGet(() -> withCheckout(tree, (directory, revision) -> revision)));
    }

    /** A digest of the workspace's variables, other than those that hold sensitive inputs. */
    String variables() {
        try {
            return RunTag.shortDigest(Value.of(tfe.variables().list(workspaceId).stream()
                            .filter(variable -> !RunInputs.isOurs(variable))
                            .map(variable -> variable.id() + " "
                                    + variable.versionId().or(variable::value).orElse(""))
                            .sorted()
                            .toList())
                    .toJson());
        } catch (NotFoundException | ForbiddenException mayNotRead) {
            return "hidden";
        }
    }

    private String upload(Path directory, String revision) {
        ConfigurationVersion version = tfe.configurationVersions().create(workspaceId, order.uploadOptions());
        tfe.configurationVersions().upload(version, ConfigurationArchive.of(directory));
        checkpoint.configuration = revision;
        return version.id();
    }

    private static String withCheckout(Source tree, BiFunction<Path, String, String> use) {
        Path directory;
        try {
            directory = Files.createTempDirectory("waybill-source");
        } catch (IOException failure) {
            throw new WaybillException("Cannot make a temporary directory for the configuration: " + failure, failure);
        }
        try {
            return use.apply(directory, tree.checkOut(Source.Target.of(directory)));
        } finally {
            Disk.deleteTree(directory);
        }
    }
}

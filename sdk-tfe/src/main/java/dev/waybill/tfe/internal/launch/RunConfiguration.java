package dev.waybill.tfe.internal.launch;

import dev.waybill.core.Source;
import dev.waybill.core.Value;
import dev.waybill.core.internal.TempDirectory;
import dev.waybill.terraform.internal.module.ModuleCheckout;
import dev.waybill.tfe.ResponseException;
import dev.waybill.tfe.RunException;
import dev.waybill.tfe.TfeClient;
import dev.waybill.tfe.configurations.ConfigurationArchive;
import dev.waybill.tfe.configurations.ConfigurationStatus;
import dev.waybill.tfe.configurations.ConfigurationVersion;
import dev.waybill.tfe.internal.archive.IgnoreRules;
import dev.waybill.tfe.internal.archive.StrandedLinks;
import dev.waybill.tfe.internal.checkpoint.LaunchState;
import dev.waybill.tfe.internal.failure.Outage;
import dev.waybill.tfe.internal.follow.Included;
import dev.waybill.tfe.internal.follow.RunPoller;
import dev.waybill.tfe.workspaces.Workspace;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What a run is planned from, apart from its request: a configuration, and the workspace's own variables. */
final class RunConfiguration {
    private final RunPoller poller;
    private final TfeClient tfe;
    private final LaunchState state;
    private final RunRequest request;
    private final String workspaceId;
    private final @Nullable Source source;

    RunConfiguration(RunPoller poller, RunRequest request) {
        this.poller = poller;
        this.tfe = poller.tfe;
        this.state = poller.checkpoint.launch;
        this.request = request;
        this.workspaceId = request.template().workspaceId;
        this.source = request.template().source;
    }

    /** Uploads the source once, if there is one, and returns whether the server is ready to run it. */
    boolean isReady(Workspace workspace) {
        if (source == null) {
            return true;
        }
        if (state.upload == null) {
            state.upload = withCheckout(source, checkout -> upload(workspace, checkout));
        }
        ConfigurationVersion version = tfe.configurationVersions().read(state.upload);
        if (version.status().equals(ConfigurationStatus.ERRORED)) {
            throw poller.failure(
                    RunException.Reason.NO_RUN,
                    "Workspace " + workspaceId + " could not read the uploaded configuration: "
                            + version.errorMessage().orElse("it gave no reason") + ".");
        }
        return version.status().equals(ConfigurationStatus.UPLOADED);
    }

    /** Those of the latest versions that could apply; empty if there is a configuration, or they may not be listed. */
    Optional<List<ConfigurationStatus>> statusesIfUnconfigured(Workspace workspace) {
        if (source != null || workspace.currentConfigurationVersion().id().isPresent()) {
            return Optional.empty();
        }
        return Included.ifAllowed(() -> tfe.configurationVersions().list(workspaceId).page(1).items().stream()
                .filter(version -> !version.speculative())
                .map(ConfigurationVersion::status)
                .toList());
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
                && state.configuration != null
                && !latest.get().equals(state.configuration);
        return reconfigured || !variables().equals(state.variables);
    }

    /** The source's current revision; empty if the unit runs the workspace's own configuration. */
    Optional<String> revision() {
        return Optional.ofNullable(source)
                .map(tree -> tree.revision().orElseGet(() -> withCheckout(tree, Checkout::revision)));
    }

    /** A digest of the workspace's variables, other than Waybill's own. */
    String variables() {
        return Included.ifAllowed(() -> tfe.variables().list(workspaceId).stream()
                        .filter(variable -> !StoredSecrets.isOurs(variable) && !LaunchTurn.isTurn(variable))
                        .map(variable -> variable.id() + " "
                                + variable.versionId().or(variable::value).orElse(""))
                        .sorted()
                        .toList())
                .map(versions -> RunTag.shortDigest(Value.of(versions).toJson()))
                .orElse("hidden");
    }

    private String upload(Workspace workspace, Checkout checkout) {
        checkout.refuseUsed(workspace.workingDirectory().orElse(""));
        ConfigurationVersion version =
                tfe.configurationVersions().create(workspaceId, request.uploadOptions(workspace));
        try {
            tfe.configurationVersions().upload(version, ConfigurationArchive.of(checkout.directory()));
        } catch (ResponseException refusal) {
            // The URL takes one upload, so a repeat after a lost reply is refused. The version's status will tell.
            if (!refusal.mayHaveTakenEffect() || Outage.explains(refusal)) {
                throw refusal;
            }
        }
        state.configuration = checkout.revision();
        return version.id();
    }

    private static String withCheckout(Source tree, Function<Checkout, String> use) {
        try (TempDirectory directory = TempDirectory.create("waybill-source")) {
            Map<String, String> unusable = new TreeMap<>();
            String revision = tree.checkOut(Source.Target.of(directory.path()).withUnusableListener(unusable::put));
            return use.apply(new Checkout(directory.path(), revision, unusable));
        }
    }

    /** A source's tree, less the entries that could not be had, such as broken links, whose problems it has by path. */
    private record Checkout(Path directory, String revision, Map<String, String> unusable) {
        /** An entry that would not have been uploaded is not missed, unless a link that is uploaded leads to it. */
        void refuseUsed(String module) {
            IgnoreRules rules = IgnoreRules.read(directory);
            Map<String, String> missed = new TreeMap<>(unusable);
            missed.keySet().removeIf(rules::excludes);
            missed.putAll(StrandedLinks.in(directory, rules));
            ModuleCheckout.refuseUsed(directory, module, missed, IgnoreRules.FILE);
        }
    }
}

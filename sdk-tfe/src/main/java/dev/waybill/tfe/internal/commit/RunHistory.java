package dev.waybill.tfe.internal.commit;

import dev.waybill.tfe.Related;
import dev.waybill.tfe.TfeClient;
import dev.waybill.tfe.configurations.ConfigurationVersion;
import dev.waybill.tfe.configurations.IngressAttributes;
import dev.waybill.tfe.internal.follow.Included;
import dev.waybill.tfe.internal.follow.RecentRuns;
import dev.waybill.tfe.runs.Run;
import dev.waybill.tfe.workspaces.Workspace;
import dev.waybill.tfe.workspaces.WorkspaceInclude;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * One workspace and its runs, newest first, with their commits. The run list allows only 30 requests a minute, so all
 * followers ask for the same page, and one reply serves for as long as the workspace shows nothing new. For one call.
 */
public final class RunHistory {

    final TfeClient tfe;
    final String workspaceId;
    private final Function<String, TfeClient> vouchedFor;
    private final Map<String, IngressAttributes> ingresses = new HashMap<>();

    /** The function gives a client that may reuse the replies of those who had the same witness. */
    public RunHistory(TfeClient tfe, Function<String, TfeClient> vouchedFor, String workspaceId) {
        this.tfe = tfe;
        this.vouchedFor = vouchedFor;
        this.workspaceId = workspaceId;
    }

    /** For a client that has only one follower. */
    public static RunHistory unshared(TfeClient tfe, String workspaceId) {
        return new RunHistory(tfe, witness -> tfe, workspaceId);
    }

    Workspace workspace() {
        return tfe.workspaces()
                .read(
                        workspaceId,
                        WorkspaceInclude.CURRENT_RUN_CONFIGURATION_VERSION_INGRESS,
                        WorkspaceInclude.CURRENT_CONFIGURATION_VERSION_INGRESS,
                        WorkspaceInclude.LOCKED_BY);
    }

    /** The latest runs. It can lack those that have since been queued behind an unfinished current run. */
    List<Run> asOf(Workspace workspace) {
        Optional<Run> current = RecentRuns.current(tfe, workspace);
        String witness = String.join(
                " ",
                current.map(run -> run.id() + " " + run.status().isFinal()).orElse("-"),
                current.flatMap(run -> shaOf(run.configurationVersion())).orElse("-"),
                workspace.currentConfigurationVersion().id().orElse("-"));
        return RecentRuns.withCommits(vouchedFor.apply(witness), workspaceId, null);
    }

    List<Run> now() {
        return RecentRuns.withCommits(tfe, workspaceId, null);
    }

    /** The runs of one commit that are too old to be among the latest. */
    List<Run> olderThan(List<Run> latest, String sha) {
        return latest.size() < RecentRuns.LISTED
                ? List.of()
                : RecentRuns.withCommits(tfe, workspaceId, sha).stream()
                        .filter(run -> !has(latest, run.id()))
                        .toList();
    }

    static boolean has(List<Run> runs, String runId) {
        return runs.stream().anyMatch(run -> run.id().equals(runId));
    }

    /** Costs requests only where the server ignored the include. */
    Optional<IngressAttributes> ingressOf(Related<ConfigurationVersion> version) {
        Optional<IngressAttributes> ingress = version.id()
                .map(ingresses::get)
                .or(() -> Included.orRead(
                                version, id -> tfe.configurationVersions().read(id))
                        .flatMap(read -> read.ingressAttributes().isLoaded()
                                ? read.ingressAttributes().value()
                                : Included.ifAllowed(() ->
                                                tfe.configurationVersions().readIngressAttributes(read.id()))
                                        .flatMap(Function.identity())));
        ingress.filter(known -> known.commitSha().isPresent())
                .ifPresent(known -> ingresses.put(version.id().orElseThrow(), known));
        return ingress;
    }

    Optional<String> shaOf(Related<ConfigurationVersion> version) {
        return ingressOf(version).flatMap(IngressAttributes::commitSha);
    }
}

package dev.waybill.tfe.sync.internal.agents;

import dev.waybill.core.internal.Fields;
import dev.waybill.tfe.TfeClient;
import dev.waybill.tfe.agents.AgentPool;
import dev.waybill.tfe.runs.Run;
import dev.waybill.tfe.runs.RunListOptions;
import dev.waybill.tfe.runs.RunStatus;
import dev.waybill.tfe.workspaces.Workspace;
import dev.waybill.tfe.workspaces.WorkspaceListOptions;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Measures the work that waits for a pool's agents. */
public final class AgentDemand {
    /** Statuses in which a run waits for a person or for its turn. An unknown status is taken to need an agent. */
    private static final Set<RunStatus> AT_REST = Set.of(
            RunStatus.PENDING,
            RunStatus.PLANNED,
            RunStatus.PLANNED_AND_SAVED,
            RunStatus.COST_ESTIMATED,
            RunStatus.POLICY_CHECKED,
            RunStatus.TF_POLICY_CHECKED,
            RunStatus.POST_PLAN_COMPLETED);

    private static final Pattern DATED_RELEASE = Pattern.compile("v(\\d{6})-\\d+");
    private static final int FIRST_MONTH_WITH_RUN_LIST = 202409;

    private AgentDemand() {}

    public static int of(Iterable<Run> runs) {
        // A workspace executes one run at a time, but any number of plan-only runs beside it.
        Set<String> occupants = new HashSet<>();
        for (Run run : runs) {
            if (!run.status().isFinal() && !run.status().awaitsOverride() && !AT_REST.contains(run.status())) {
                occupants.add(run.planOnly() ? run.id() : run.workspace().id().orElse(run.id()));
            }
        }
        return occupants.size();
    }

    /** Lazy. A run can appear twice, when a new one shifts the pages. */
    public static Iterable<Run> unfinishedRuns(TfeClient tfe, String organization, String poolName) {
        return tfe.runs()
                .listForOrganization(
                        organization,
                        RunListOptions.builder()
                                .agentPoolNames(poolName)
                                .statusGroup("non_final")
                                .build());
    }

    public static boolean canListRuns(String release) {
        Matcher dated = DATED_RELEASE.matcher(release);
        return !dated.matches() || Integer.parseInt(dated.group(1)) >= FIRST_MONTH_WITH_RUN_LIST;
    }

    public static int ofBusyWorkspaces(
            TfeClient tfe, String organization, AgentPool pool, List<Predicate<Workspace>> targets) {
        WorkspaceListOptions busy = WorkspaceListOptions.builder()
                .currentRunStatus(RunStatus.PLAN_QUEUED, RunStatus.PLANNING, RunStatus.APPLY_QUEUED, RunStatus.APPLYING)
                .build();
        return (int) tfe.workspaces().list(organization, busy).stream()
                .filter(workspace -> workspace.agentPool().id().equals(Optional.of(pool.id())))
                .filter(workspace -> targets.isEmpty() || targets.stream().anyMatch(target -> target.test(workspace)))
                .map(Workspace::id)
                .distinct()
                .count();
    }

    /** Reads one of a manifest's {@code targetWorkspaces}. */
    public static Predicate<Workspace> readTarget(Fields target) {
        Optional<String> id = target.string("id");
        Optional<String> name = target.string("name");
        Optional<String> wildcard = target.string("wildcardName");
        if (Stream.of("id", "name", "wildcardName").filter(target::has).count() != 1) {
            target.problem("needs exactly one of id, name and wildcardName");
        }
        return workspace -> id.equals(Optional.of(workspace.id()))
                || name.equals(Optional.of(workspace.name()))
                || wildcard.filter(pattern -> matches(pattern, workspace.name()))
                        .isPresent();
    }

    /** A star is a wildcard only at either end. */
    private static boolean matches(String pattern, String name) {
        String literal = Pattern.quote(pattern.replaceAll("^\\*+|\\*+$", ""));
        return name.matches((pattern.startsWith("*") ? ".*" : "") + literal + (pattern.endsWith("*") ? ".*" : ""));
    }
}

package dev.waybill.tfe.internal.follow;

import dev.waybill.tfe.Related;
import dev.waybill.tfe.TfeClient;
import dev.waybill.tfe.runs.Run;
import dev.waybill.tfe.runs.RunInclude;
import dev.waybill.tfe.runs.RunListOptions;
import dev.waybill.tfe.runs.RunOperation;
import dev.waybill.tfe.workspaces.Workspace;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A workspace's latest runs, newest first. Each list is one request to an endpoint that must not be polled. */
public final class RecentRuns {
    /** The most runs in one list. */
    public static final int LISTED = 100;

    private RecentRuns() {}

    /** The workspace's current run, which costs a request unless it was included. */
    public static Optional<Run> current(TfeClient tfe, Workspace workspace) {
        return Included.orRead(workspace.currentRun(), id -> tfe.runs().read(id));
    }

    /** Runs that can apply. It asks for no filter, which some servers answer with nothing. */
    public static List<Run> applying(TfeClient tfe, String workspaceId) {
        return firstPage(tfe, workspaceId, RunListOptions.builder());
    }

    /** Plan-only runs, which a server leaves out unless asked. One that ignores the filter adds others. */
    public static List<Run> planOnly(TfeClient tfe, String workspaceId) {
        return firstPage(tfe, workspaceId, RunListOptions.builder().operation(RunOperation.PLAN_ONLY));
    }

    /** Runs with the commits that they are for; only those of one commit, however old, if it is given. */
    public static List<Run> withCommits(TfeClient tfe, String workspaceId, @Nullable String sha) {
        RunListOptions.Builder options = RunListOptions.builder().include(RunInclude.CONFIGURATION_VERSION_INGRESS);
        return firstPage(tfe, workspaceId, sha == null ? options : options.commit(sha));
    }

    /** A server leaves out an include that does not exist yet, or that the token may not see. */
    public static <T> Optional<T> loaded(Related<T> related) {
        return related.isLoaded() ? related.value() : Optional.empty();
    }

    private static List<Run> firstPage(TfeClient tfe, String workspaceId, RunListOptions.Builder options) {
        return tfe.runs()
                .list(workspaceId, options.build())
                .pageSize(LISTED)
                .page(1)
                .items();
    }
}

package dev.waybill.testkit.internal.tfe.runs;

import dev.waybill.testkit.internal.tfe.frame.Refusal;
import dev.waybill.testkit.internal.tfe.lifecycle.Run;
import dev.waybill.testkit.internal.tfe.model.Resource;
import dev.waybill.testkit.internal.tfe.model.World;
import dev.waybill.testkit.internal.tfe.routing.Area;
import dev.waybill.testkit.internal.tfe.routing.Call;
import dev.waybill.testkit.internal.tfe.routing.Router;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The lists of runs, newest first, and the organization's queue. */
public final class RunLists implements Area {
    private static final String TIMEFRAME = "filter[timeframe]";
    private static final Set<String> WAITING = Set.of("pending", "plan_queued", "apply_queued");
    private static final Set<String> RUNNING = Set.of("planning", "applying");

    private static final Set<String> DISCARDABLE = Set.of(
            "planned",
            "planned_and_saved",
            "cost_estimated",
            "policy_checked",
            "policy_override",
            "post_plan_running",
            "post_plan_completed");

    private final World world;

    public RunLists(World world) {
        this.world = world;
    }

    @Override
    public void addRoutes(Router router) {
        router.on(
                "GET /workspaces/{}/runs",
                call -> call.page(
                        Run.TYPE,
                        matching(
                                call,
                                Run.of(call.target())
                                        .filter(run -> call.query(TIMEFRAME).isEmpty()
                                                || isInTimeframe(call.query(TIMEFRAME), run))
                                        .filter(run -> !run.flag("plan-only")
                                                || !call.query("filter[operation]")
                                                        .isEmpty()))));
        router.on(
                "GET /organizations/{}/runs",
                call -> call.page(
                        Run.TYPE,
                        matching(call, all(call.target()).filter(run -> isInTimeframe(call.query(TIMEFRAME), run))),
                        false));
        router.on(
                "GET /organizations/{}/runs/queue",
                call -> call.page(
                        Run.TYPE,
                        all(call.target())
                                .filter(run -> WAITING.contains(run.status()) || RUNNING.contains(run.status()))
                                .sorted(Comparator.comparingLong(run -> run.order))
                                .map(Resource.class::cast)
                                .toList()));
        router.on(
                "GET /organizations/{}/capacity",
                call -> call.ok(new Resource(
                                "organization-capacity", call.target().id())
                        .set(
                                "pending",
                                all(call.target())
                                        .filter(run -> WAITING.contains(run.status()))
                                        .count())
                        .set(
                                "running",
                                all(call.target())
                                        .filter(run -> RUNNING.contains(run.status()))
                                        .count())));
    }

    private static Stream<Run> all(Resource organization) {
        return organization.children("workspaces").stream().flatMap(Run::of);
    }

    private static List<Resource> matching(Call call, Stream<Run> runs) {
        return runs.filter(run -> call.allows("filter[operation]", run.operation())
                        && call.allows("filter[status]", run.status())
                        && call.allows("filter[source]", run.text("source"))
                        && call.allows(
                                "filter[workspace_names]", run.workspace().name())
                        && call.allows(
                                "filter[agent_pool_names]",
                                run.plan.nested("execution-details").text("agent-pool-name"))
                        && isInGroup(call.query("filter[status_group]"), run)
                        && isFound(call, run))
                .sorted(Comparator.<Run>comparingLong(run -> run.order).reversed())
                .map(Resource.class::cast)
                .toList();
    }

    private static boolean isFound(Call call, Run run) {
        String user = run.commit().text("sender-username");
        String commit = run.commit().text("commit-sha");
        if (!call.query("search[user]").isEmpty()
                || !call.query("search[commit]").isEmpty()) {
            return call.finds("search[user]", user) && call.finds("search[commit]", commit);
        }
        return Stream.of(user, commit, run.id(), run.text("message"))
                .anyMatch(text -> call.finds("search[basic]", text));
    }

    private static boolean isInGroup(String group, Run run) {
        return switch (group) {
            case "" -> true;
            case "final" -> run.finished;
            case "non_final" -> !run.finished;
            case "discardable" -> DISCARDABLE.contains(run.status());
            default -> throw Refusal.badRequest("filter[status_group] must be final, non_final or discardable");
        };
    }

    /** A timeframe is a calendar year, or else the past year. */
    private boolean isInTimeframe(String timeframe, Run run) {
        String created = run.text("created-at");
        return timeframe.matches("\\d{4}")
                ? created.startsWith(timeframe)
                : Instant.parse(created).isAfter(world.timeline.now().minus(Duration.ofDays(365)));
    }
}

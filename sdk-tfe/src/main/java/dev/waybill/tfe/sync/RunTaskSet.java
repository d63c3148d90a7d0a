package dev.waybill.tfe.sync;

import dev.waybill.core.Value;
import dev.waybill.core.internal.Fields;
import dev.waybill.tfe.ApiObject;
import java.util.List;

/** The run tasks attached to a workspace, keyed by the tasks' ids. */
final class RunTaskSet extends SetSync<RunTaskSet.Wanted, ApiObject> {
    private static final String TYPE = "workspace-tasks";

    record Wanted(Ref task, String enforcementLevel, String stage) {
        /** Current servers have a list of stages, and old ones a single stage. */
        Value attributes(boolean listsStages) {
            Value level = Value.emptyMap().with("enforcement-level", enforcementLevel);
            return listsStages ? level.with("stages", List.of(stage)) : level.with("stage", stage);
        }
    }

    private RunTaskSet(Session session) {
        super(session, "run task");
    }

    static WorkspacePass.Section read(WorkspaceReading reading) {
        if (!reading.declares("runTasks")) {
            return WorkspacePass.Section.UNMANAGED;
        }
        List<Wanted> tasks = SpecFields.distinct(reading.spec(), "runTasks", RunTaskSet::readOne, Wanted::task);
        ManagementPolicy policy = reading.policy();
        return pass -> {
            RunTaskSet set = new RunTaskSet(pass.session());
            List<ApiObject> actual = pass.list(id -> pass.session().api().get("/workspaces/{}/tasks", id));
            List<String> attached = actual.stream().map(set::key).toList();
            set.plan(pass.byId(RefKind.RUN_TASK, tasks, Wanted::task, attached), actual, policy);
        };
    }

    private static Wanted readOne(Fields task) {
        return new Wanted(
                SpecFields.ref(task, RefKind.RUN_TASK),
                SpecFields.oneOf(task, "enforcementLevel", "advisory", "mandatory")
                        .orElse("advisory"),
                SpecFields.oneOf(task, "stage", "pre_plan", "post_plan", "pre_apply", "post_apply")
                        .orElse("post_plan"));
    }

    @Override
    String key(ApiObject actual) {
        return JsonApi.relatedId(actual, "task").orElse("");
    }

    @Override
    String id(ApiObject actual) {
        return actual.id();
    }

    @Override
    String label(String key, Wanted wanted) {
        return wanted.task().toString();
    }

    @Override
    List<String> describe(Wanted wanted) {
        return Diff.describe(wanted.attributes(false));
    }

    @Override
    List<String> differences(Wanted wanted, ApiObject actual) {
        return Diff.between(wanted.attributes(actual.attributes().has("stages")), actual.attributes())
                .lines();
    }

    @Override
    String create(String key, Wanted wanted) {
        Value resource = JsonApi.resource(TYPE, wanted.attributes(true).with("stage", wanted.stage()));
        return session.api()
                .post("/workspaces/{}/tasks", session.id())
                .data(JsonApi.relate(resource, "task", "tasks", key))
                .one()
                .id();
    }

    @Override
    void update(Wanted wanted, ApiObject actual) {
        session.api()
                .patch("/workspaces/{}/tasks/{}", session.id(), actual.id())
                .data(JsonApi.resource(
                        TYPE, wanted.attributes(actual.attributes().has("stages"))))
                .send();
    }

    @Override
    void delete(ApiObject actual) {
        session.api()
                .delete("/workspaces/{}/tasks/{}", session.id(), actual.id())
                .send();
    }
}

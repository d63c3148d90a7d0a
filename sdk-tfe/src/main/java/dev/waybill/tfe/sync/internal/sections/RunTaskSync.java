package dev.waybill.tfe.sync.internal.sections;

import dev.waybill.core.Value;
import dev.waybill.core.internal.Fields;
import dev.waybill.tfe.ApiObject;
import dev.waybill.tfe.sync.ManagementPolicy;
import dev.waybill.tfe.sync.Ref;
import dev.waybill.tfe.sync.internal.frame.Diff;
import dev.waybill.tfe.sync.internal.frame.JsonApi;
import dev.waybill.tfe.sync.internal.frame.RefKind;
import dev.waybill.tfe.sync.internal.frame.Session;
import dev.waybill.tfe.sync.internal.frame.SetSync;
import dev.waybill.tfe.sync.internal.reading.SpecFields;
import dev.waybill.tfe.sync.internal.reading.SpecReading;
import java.util.List;

/** The run tasks attached to a workspace, keyed by the tasks' ids. */
public final class RunTaskSync extends SetSync<RunTaskSync.Wanted, ApiObject> {
    private static final String NOUN = "run task";
    private static final String TYPE = "workspace-tasks";

    record Wanted(Ref task, String enforcementLevel, String stage) {
        /** Current servers have a list of stages, and old ones a single stage. */
        Value attributes(boolean listsStages) {
            Value level = Value.emptyMap().with("enforcement-level", enforcementLevel);
            return listsStages ? level.with("stages", List.of(stage)) : level.with("stage", stage);
        }
    }

    private RunTaskSync(Session session) {
        super(session, NOUN, ApiObject::id);
    }

    public static WorkspacePass.Section read(SpecReading reading) {
        if (!reading.declares("runTasks")) {
            return WorkspacePass.Section.UNMANAGED;
        }
        List<Wanted> tasks = SpecFields.distinct(reading.spec(), "runTasks", RunTaskSync::readOne, Wanted::task);
        ManagementPolicy policy = reading.policy();
        return new WorkspacePass.Listed("run tasks", List.of(NOUN), !tasks.isEmpty(), true, pass -> {
            RunTaskSync set = new RunTaskSync(pass.session());
            List<ApiObject> actual = pass.list(id -> pass.session().api().get("/workspaces/{}/tasks", id));

            set.plan(pass.byId(RefKind.RUN_TASK, tasks, Wanted::task, set.keys(actual)), actual, policy);
        });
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
    protected String key(ApiObject actual) {
        return JsonApi.relatedId(actual, "task").orElse("");
    }

    @Override
    protected String label(String key, Wanted wanted) {
        return wanted.task().toString();
    }

    @Override
    protected List<String> describe(Wanted wanted) {
        return Diff.describe(wanted.attributes(false));
    }

    @Override
    protected List<String> differences(Wanted wanted, ApiObject actual) {
        return readback(key(actual), wanted)
                .toWrite(wanted.attributes(actual.attributes().has("stages")), actual.attributes())
                .lines();
    }

    @Override
    protected String create(String key, Wanted wanted) {
        Value resource = JsonApi.resource(TYPE, wanted.attributes(true).with("stage", wanted.stage()));
        return checked(
                key,
                wanted,
                session.api()
                        .post("/workspaces/{}/tasks", session.id())
                        .data(JsonApi.relate(resource, "task", "tasks", key))
                        .one());
    }

    private String checked(String key, Wanted wanted, ApiObject reply) {
        readback(key, wanted).check(wanted.attributes(reply.attributes().has("stages")), reply.attributes());
        return reply.id();
    }

    @Override
    protected void update(Wanted wanted, ApiObject actual) {
        checked(
                key(actual),
                wanted,
                session.api()
                        .patch("/workspaces/{}/tasks/{}", session.id(), actual.id())
                        .data(JsonApi.resource(
                                TYPE, wanted.attributes(actual.attributes().has("stages"))))
                        .one());
    }

    @Override
    protected void delete(ApiObject actual) {
        session.api()
                .delete("/workspaces/{}/tasks/{}", session.id(), actual.id())
                .send();
    }
}

package dev.waybill.tfe.sync.internal.sections;

import static dev.waybill.tfe.sync.internal.reading.SpecFields.level;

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

/** The teams that have access to a workspace, keyed by their ids. */
public final class WorkspaceAccessSync extends SetSync<WorkspaceAccessSync.Wanted, ApiObject> {
    private static final String NOUN = "team access";
    private static final String TYPE = "team-workspaces";

    record Wanted(Ref team, Value attributes) {}

    private WorkspaceAccessSync(Session session) {
        super(session, NOUN, ApiObject::id);
    }

    public static WorkspacePass.Section read(SpecReading reading) {
        if (!reading.declares("teamAccess")) {
            return WorkspacePass.Section.UNMANAGED;
        }
        List<Wanted> grants =
                SpecFields.distinct(reading.spec(), "teamAccess", WorkspaceAccessSync::readOne, Wanted::team);
        ManagementPolicy policy = reading.policy();
        return new WorkspacePass.Listed("team access", List.of(NOUN), !grants.isEmpty(), false, pass -> {
            WorkspaceAccessSync set = new WorkspaceAccessSync(pass.session());
            List<ApiObject> actual =
                    pass.list(id -> pass.session().api().get("/team-workspaces").query("filter[workspace][id]", id));

            set.plan(pass.byId(RefKind.TEAM, grants, Wanted::team, set.keys(actual)), actual, policy);
        });
    }

    private static Wanted readOne(Fields grant) {
        Ref team = SpecFields.requiredRef(grant, "team", RefKind.TEAM);
        SpecFields.require(grant, "access");
        String access = SpecFields.oneOf(grant, "access", "admin", "custom", "plan", "read", "write")
                .orElse("");
        Fields custom = grant.object("custom").orElseGet(() -> Fields.of(Value.emptyMap()));
        Value fixed = Value.emptyMap().with("access", access);
        Value permissions = fixed.with("runs", level(custom, "runs", "read", "plan", "apply"))
                .with("variables", level(custom, "variables", "none", "read", "write"))
                .with("state-versions", level(custom, "stateVersions", "none", "read", "read-outputs", "write"))
                .with("sentinel-mocks", level(custom, "sentinel", "none", "read"))
                .with("run-tasks", custom.bool("runTasks").orElse(false))
                .with("workspace-locking", custom.bool("workspaceLocking").orElse(false));
        return new Wanted(team, access.equals("custom") ? permissions : fixed);
    }

    @Override
    protected String key(ApiObject actual) {
        return JsonApi.relatedId(actual, "team").orElse("");
    }

    @Override
    protected String label(String key, Wanted wanted) {
        return "for " + wanted.team();
    }

    @Override
    protected String label(ApiObject actual) {
        return "for " + key(actual);
    }

    @Override
    protected boolean deletesFirst() {
        return false;
    }

    @Override
    protected List<String> describe(Wanted wanted) {
        return Diff.describe(wanted.attributes());
    }

    @Override
    protected List<String> differences(Wanted wanted, ApiObject actual) {
        return readback(key(actual), wanted)
                .toWrite(wanted.attributes(), actual.attributes())
                .lines();
    }

    @Override
    protected String create(String key, Wanted wanted) {
        Value grant = JsonApi.relate(JsonApi.resource(TYPE, wanted.attributes()), "team", "teams", key);
        return checked(
                key,
                wanted,
                session.api()
                        .post("/team-workspaces")
                        .data(JsonApi.relate(grant, "workspace", "workspaces", session.id()))
                        .one());
    }

    private String checked(String key, Wanted wanted, ApiObject reply) {
        readback(key, wanted).check(wanted.attributes(), reply.attributes());
        return reply.id();
    }

    @Override
    protected void update(Wanted wanted, ApiObject actual) {
        checked(
                key(actual),
                wanted,
                session.api()
                        .patch("/team-workspaces/{}", actual.id())
                        .data(JsonApi.resource(TYPE, wanted.attributes()))
                        .one());
    }

    @Override
    protected void delete(ApiObject actual) {
        session.api().delete("/team-workspaces/{}", actual.id()).send();
    }
}

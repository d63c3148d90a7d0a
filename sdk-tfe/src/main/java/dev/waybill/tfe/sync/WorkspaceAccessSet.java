package dev.waybill.tfe.sync;

import dev.waybill.core.Value;
import dev.waybill.core.internal.Fields;
import dev.waybill.tfe.ApiObject;
import java.util.List;

/** The teams that have access to a workspace, keyed by their ids. */
final class WorkspaceAccessSet extends SetSync<WorkspaceAccessSet.Wanted, ApiObject> {
    private static final String TYPE = "team-workspaces";

    record Wanted(Ref team, Value attributes) {}

    private WorkspaceAccessSet(Session session) {
        super(session, "team access");
    }

    static WorkspacePass.Section read(WorkspaceReading reading) {
        if (!reading.declares("teamAccess")) {
            return WorkspacePass.Section.UNMANAGED;
        }
        List<Wanted> grants =
                SpecFields.distinct(reading.spec(), "teamAccess", WorkspaceAccessSet::readOne, Wanted::team);
        ManagementPolicy policy = reading.policy();
        return pass -> {
            WorkspaceAccessSet set = new WorkspaceAccessSet(pass.session());
            List<ApiObject> actual =
                    pass.list(id -> pass.session().api().get("/team-workspaces").query("filter[workspace][id]", id));
            List<String> teams = actual.stream().map(set::key).toList();
            set.plan(pass.byId(RefKind.TEAM, grants, Wanted::team, teams), actual, policy);
        };
    }

    private static Wanted readOne(Fields grant) {
        Ref team = SpecFields.requiredRef(grant, "team", RefKind.TEAM);
        if (!grant.has("access")) {
            grant.problem("access", "is required");
        }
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

    /** The first level is the default. */
    private static String level(Fields custom, String key, String... levels) {
        return SpecFields.oneOf(custom, key, levels).orElse(levels[0]);
    }

    @Override
    String key(ApiObject actual) {
        return JsonApi.relatedId(actual, "team").orElse("");
    }

    @Override
    String id(ApiObject actual) {
        return actual.id();
    }

    @Override
    String label(String key, Wanted wanted) {
        return "for " + wanted.team();
    }

    @Override
    String label(ApiObject actual) {
        return "for " + key(actual);
    }

    @Override
    boolean deletesFirst() {
        return false;
    }

    @Override
    List<String> describe(Wanted wanted) {
        return Diff.describe(wanted.attributes());
    }

    @Override
    List<String> differences(Wanted wanted, ApiObject actual) {
        return Diff.between(wanted.attributes(), actual.attributes()).lines();
    }

    @Override
    String create(String key, Wanted wanted) {
        Value grant = JsonApi.relate(JsonApi.resource(TYPE, wanted.attributes()), "team", "teams", key);
        return session.api()
                .post("/team-workspaces")
                .data(JsonApi.relate(grant, "workspace", "workspaces", session.id()))
                .one()
                .id();
    }

    @Override
    void update(Wanted wanted, ApiObject actual) {
        session.api()
                .patch("/team-workspaces/{}", actual.id())
                .data(JsonApi.resource(TYPE, wanted.attributes()))
                .send();
    }

    @Override
    void delete(ApiObject actual) {
        session.api().delete("/team-workspaces/{}", actual.id()).send();
    }
}

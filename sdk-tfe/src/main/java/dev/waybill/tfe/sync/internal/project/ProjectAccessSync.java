package dev.waybill.tfe.sync.internal.project;

import dev.waybill.core.InvalidInputException;
import dev.waybill.tfe.ApiObject;
import dev.waybill.tfe.sync.ManagementPolicy;
import dev.waybill.tfe.sync.internal.frame.Diff;
import dev.waybill.tfe.sync.internal.frame.RefKind;
import dev.waybill.tfe.sync.internal.frame.Session;
import dev.waybill.tfe.sync.internal.frame.SetSync;
import dev.waybill.tfe.sync.internal.frame.Unreadable;
import dev.waybill.tfe.teams.TeamProjectAccess;
import dev.waybill.tfe.teams.TeamProjectAccesses;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A project's team access, keyed by team id. */
final class ProjectAccessSync extends SetSync<ProjectGrant, TeamProjectAccess> {

    private final TeamProjectAccesses service;

    ProjectAccessSync(Session session) {
        super(session, "team access", ApiObject::id);
        this.service = session.tfe().teamProjectAccess();
    }

    void plan(List<ProjectGrant> grants, ManagementPolicy policy) {
        if (grants.isEmpty() && policy.equals(ManagementPolicy.MERGE) && !ownsAny()) {
            return;
        }
        Unreadable.tolerate(session, "team access", !grants.isEmpty() || ownsAny(), () -> readAndPlan(grants, policy));
    }

    private void readAndPlan(List<ProjectGrant> grants, ManagementPolicy policy) {
        List<TeamProjectAccess> actual =
                session.findId().map(id -> service.list(id).toList()).orElse(List.of());
        List<String> teamsInUse = keys(actual);
        Map<String, ProjectGrant> wanted = new LinkedHashMap<>();
        for (ProjectGrant grant : grants) {
            session.references().resolve(RefKind.TEAM, grant.team(), teamsInUse).ifPresent(teamId -> {
                ProjectGrant earlier = wanted.put(teamId, grant);
                if (earlier != null) {
                    throw new InvalidInputException("%s lists one team twice, as %s and as %s. Remove one."
                            .formatted(session.spec(), earlier.team(), grant.team()));
                }
            });
        }
        plan(wanted, actual, policy);
    }

    @Override
    protected String key(TeamProjectAccess actual) {
        return actual.team().id().orElse("");
    }

    @Override
    protected String label(String key, ProjectGrant wanted) {
        return wanted.team().toString();
    }

    @Override
    protected List<String> describe(ProjectGrant wanted) {
        return Diff.describe(wanted.access().attributes());
    }

    @Override
    protected List<String> differences(ProjectGrant wanted, TeamProjectAccess actual) {
        return readback(key(actual), wanted)
                .toWrite(wanted.access().attributes(), actual.attributes())
                .lines();
    }

    @Override
    protected String create(String key, ProjectGrant wanted) {
        return checked(key, wanted, service.add(session.id(), key, wanted.access()));
    }

    @Override
    protected void update(ProjectGrant wanted, TeamProjectAccess actual) {
        checked(key(actual), wanted, service.update(actual.id(), wanted.access()));
    }

    private String checked(String key, ProjectGrant wanted, TeamProjectAccess reply) {
        readback(key, wanted).check(wanted.access().attributes(), reply.attributes());
        return reply.id();
    }

    @Override
    protected void delete(TeamProjectAccess actual) {
        service.remove(actual.id());
    }

    @Override
    protected boolean deletesFirst() {
        return false;
    }
}

package dev.waybill.tfe.sync;

import dev.waybill.core.InvalidInputException;
import dev.waybill.tfe.teams.TeamProjectAccess;
import dev.waybill.tfe.teams.TeamProjectAccesses;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A project's team access, keyed by team id. */
final class ProjectAccessSync extends SetSync<ProjectAccessSync.Wanted, TeamProjectAccess> {
    record Wanted(String teamId, ProjectGrant grant) {}

    private final TeamProjectAccesses service;

    ProjectAccessSync(Session session) {
        super(session, "team access");
        this.service = session.tfe().teamProjectAccess();
    }

    void plan(List<ProjectGrant> grants, ManagementPolicy policy) {
        if (grants.isEmpty() && policy.equals(ManagementPolicy.MERGE) && !ownsAny()) {
            return;
        }
        List<TeamProjectAccess> actual =
                session.findId().map(id -> service.list(id).toList()).orElse(List.of());
        List<String> teamsInUse = actual.stream().map(this::key).toList();
        Map<String, Wanted> wanted = new LinkedHashMap<>();
        for (ProjectGrant grant : grants) {
            session.references().resolve(RefKind.TEAM, grant.team(), teamsInUse).ifPresent(teamId -> {
                Wanted earlier = wanted.put(teamId, new Wanted(teamId, grant));
                if (earlier != null) {
                    throw new InvalidInputException("%s lists one team twice, as %s and as %s. Remove one."
                            .formatted(session.spec(), earlier.grant().team(), grant.team()));
                }
            });
        }
        plan(wanted, actual, policy);
    }

    @Override
    String key(TeamProjectAccess actual) {
        return actual.team().id().orElse("");
    }

    @Override
    String id(TeamProjectAccess actual) {
        return actual.id();
    }

    @Override
    String label(String key, Wanted wanted) {
        return wanted.grant().team().toString();
    }

    @Override
    List<String> describe(Wanted wanted) {
        return Diff.describe(wanted.grant().access().attributes());
    }

    @Override
    List<String> differences(Wanted wanted, TeamProjectAccess actual) {
        return Diff.between(wanted.grant().access().attributes(), actual.attributes())
                .lines();
    }

    @Override
    String create(String key, Wanted wanted) {
        return service.add(session.id(), wanted.teamId(), wanted.grant().access())
                .id();
    }

    @Override
    void update(Wanted wanted, TeamProjectAccess actual) {
        service.update(actual.id(), wanted.grant().access());
    }

    @Override
    void delete(TeamProjectAccess actual) {
        service.remove(actual.id());
    }

    @Override
    boolean deletesFirst() {
        return false;
    }
}

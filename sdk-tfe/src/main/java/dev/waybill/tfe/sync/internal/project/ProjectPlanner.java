package dev.waybill.tfe.sync.internal.project;

import dev.waybill.core.internal.Fields;
import dev.waybill.tfe.projects.Project;
import dev.waybill.tfe.projects.ProjectOptions;
import dev.waybill.tfe.projects.Projects;
import dev.waybill.tfe.sync.DeletionPolicy;
import dev.waybill.tfe.sync.ManagementPolicy;
import dev.waybill.tfe.sync.internal.frame.Deletions;
import dev.waybill.tfe.sync.internal.frame.OwnedObject;
import dev.waybill.tfe.sync.internal.frame.Planner;
import dev.waybill.tfe.sync.internal.frame.RefKind;
import dev.waybill.tfe.sync.internal.frame.Session;
import dev.waybill.tfe.sync.internal.reading.SpecFields;
import dev.waybill.tfe.sync.internal.reading.SpecReading;
import java.util.List;

/** A project and its team access. */
public final class ProjectPlanner implements Planner {
    private static final String NAME = "[A-Za-z0-9_-][A-Za-z0-9 _-]{1,38}[A-Za-z0-9_-]";

    private final String name;
    private final List<ProjectGrant> grants;
    private final ManagementPolicy managementPolicy;
    private final DeletionPolicy deletionPolicy;
    private final boolean adopt;

    public ProjectPlanner(SpecReading reading) {
        Fields spec = reading.spec();
        name = SpecFields.requiredText(spec, "name", NAME, "be 3 to 40 letters, digits, '-', '_' and inner spaces");
        grants = SpecFields.distinct(
                spec, "teamAccess", entry -> ProjectGrant.read(entry, reading.manifest()), ProjectGrant::team);
        managementPolicy = reading.policy();
        deletionPolicy = SpecFields.deletionPolicy(spec, "retain", "soft");
        adopt = reading.adopt();
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public void plan(Session session) {
        Projects projects = session.tfe().projects();
        ProjectOptions named = ProjectOptions.builder().name(name).build();
        owned(session)
                .planNamed(
                        adopt,
                        () -> projects.create(session.spec().organization(), named),
                        () -> projects.update(session.id(), named),
                        project -> describe(session, new Project(project)));
        new ProjectAccessSync(session).plan(grants, managementPolicy);
    }

    @Override
    public void planDeletion(Session session) {
        OwnedObject owned = owned(session);
        if (deletionPolicy.equals(DeletionPolicy.RETAIN)) {
            return;
        }
        if (!owned.exists()) {
            Deletions.acceptAbsence(session);
            return;
        }
        session.add(Deletions.onceAllowed(
                session, owned.subject(), () -> session.tfe().projects().delete(session.id()), owned::exists));
    }

    private static OwnedObject owned(Session session) {
        return new OwnedObject(session, RefKind.PROJECT, session.tfe().projects()::find, project -> true);
    }

    private static void describe(Session session, Project project) {
        session.detail("id", project.id());
        session.detail("name", project.name());
    }
}

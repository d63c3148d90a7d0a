package dev.waybill.tfe.sync;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Value;
import dev.waybill.core.internal.Fields;
import dev.waybill.terraform.ChangeAction;
import dev.waybill.tfe.projects.Project;
import dev.waybill.tfe.projects.ProjectOptions;
import dev.waybill.tfe.projects.Projects;
import dev.waybill.tfe.teams.ProjectAccess;
import dev.waybill.tfe.teams.TeamProjectAccessOptions;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * A project and its team access.
 *
 * <pre>{@code
 * ProjectSpec spec = ProjectSpec.builder("acme", "Payments")
 *         .teamAccess(Ref.byName("payments"), ProjectAccess.MAINTAIN)
 *         .build();
 * }</pre>
 *
 * <p>{@link SyncResult#details()} has {@code id} and {@code name}. Changing the name renames the project.
 */
public final class ProjectSpec extends SyncSpec {
    private static final String NAME = "[A-Za-z0-9_-][A-Za-z0-9 _-]{1,38}[A-Za-z0-9_-]";

    private final List<ProjectGrant> grants;
    private final ManagementPolicy managementPolicy;
    private final DeletionPolicy deletionPolicy;
    private final boolean adopt;

    private ProjectSpec(
            Fields spec,
            String organization,
            Function<Fields, ProjectGrant> grant,
            ManagementPolicy managementPolicy,
            boolean adopt,
            boolean paused) {
        super("Project", organization, readName(spec), paused);
        this.grants = SpecFields.distinct(spec, "teamAccess", grant, ProjectGrant::team);
        this.managementPolicy = managementPolicy;
        this.deletionPolicy = SpecFields.deletionPolicy(spec, "retain", "soft");
        this.adopt = adopt;
    }

    /** Starts a project whose team access is left alone. */
    public static Builder builder(String organization, String name) {
        return new Builder(organization, name);
    }

    /**
     * Reads the operator's {@code Project}. As there, access that the manifest does not list is withdrawn.
     *
     * @throws InvalidInputException listing every problem, by field
     */
    public static ProjectSpec fromManifest(Value manifest) {
        Manifest source = new Manifest(manifest, "Project");
        ProjectSpec spec = new ProjectSpec(
                source.spec(),
                source.organization(),
                ProjectGrant::fromManifest,
                ManagementPolicy.OWNER,
                source.adopt(),
                source.paused());
        source.finish();
        return spec;
    }

    private static String readName(Fields spec) {
        if (!spec.has("name")) {
            spec.problem("name", "is required");
        }
        return spec.read(
                        "name",
                        name -> SpecFields.matching(
                                name, NAME, "be 3 to 40 letters, digits, '-', '_' and inner spaces"))
                .orElse("");
    }

    @Override
    void plan(Session session) {
        Projects projects = session.tfe().projects();
        Identity identity = identity(session);
        Optional<Project> project = identity.locate(adopt).map(Project::new);
        ProjectOptions named = ProjectOptions.builder().name(name()).build();
        if (project.isEmpty()) {
            identity.planCreation(List.of(), () -> describe(session, projects.create(organization(), named)));
        } else {
            describe(session, project.get());
            Diff diff = Diff.between(named.attributes(), project.get().attributes());
            if (!diff.isEmpty()) {
                session.add(Step.of(
                        ChangeAction.UPDATE,
                        identity.subject(),
                        diff.lines(),
                        () -> describe(session, projects.update(session.id(), named))));
            }
        }
        new ProjectAccessSync(session).plan(grants, managementPolicy);
    }

    @Override
    void planDeletion(Session session) {
        Identity identity = identity(session);
        if (deletionPolicy.equals(DeletionPolicy.RETAIN)) {
            return;
        }
        if (!identity.exists()) {
            Deletions.acceptAbsence(session);
            return;
        }
        session.add(Deletions.onceAllowed(
                session, identity.subject(), () -> session.tfe().projects().delete(session.id()), identity::exists));
    }

    private static Identity identity(Session session) {
        return new Identity(
                session,
                RefKind.PROJECT,
                id -> session.tfe().projects().find(id).map(Function.identity()),
                project -> true);
    }

    private static Project describe(Session session, Project project) {
        session.detail("id", project.id());
        session.detail("name", project.name());
        return project;
    }

    /** Collects a project's settings. Not thread-safe. */
    public static final class Builder {
        private final List<Value> teamAccess = new ArrayList<>();
        private Value spec;
        private boolean adopt;
        private boolean paused;

        private Builder(String organization, String name) {
            spec = Value.emptyMap().with("organization", organization).with("name", name);
        }

        /** Gives a team a fixed role. */
        public Builder teamAccess(Ref team, ProjectAccess access) {
            return teamAccess(team, TeamProjectAccessOptions.of(access));
        }

        /** Gives a team a role, which may be custom. Permissions that the options leave out are left alone. */
        public Builder teamAccess(Ref team, TeamProjectAccessOptions access) {
            teamAccess.add(ProjectGrant.entry(team, access));
            return this;
        }

        /** Decides what becomes of access that is not listed. The default is {@link ManagementPolicy#MERGE}. */
        public Builder managementPolicy(ManagementPolicy policy) {
            spec = spec.with("managementPolicy", policy);
            return this;
        }

        /** Takes {@link DeletionPolicy#RETAIN}, the default, or {@link DeletionPolicy#SOFT}. */
        public Builder deletionPolicy(DeletionPolicy policy) {
            spec = spec.with("deletionPolicy", policy);
            return this;
        }

        /** Takes over a project that already has the name, which is otherwise a {@link SyncConflictException}. */
        public Builder adopt(boolean adopt) {
            this.adopt = adopt;
            return this;
        }

        /** Skips syncing, though not deletion. */
        public Builder paused(boolean paused) {
            this.paused = paused;
            return this;
        }

        /**
         * Makes the spec.
         *
         * @throws InvalidInputException listing every problem, by field
         */
        public ProjectSpec build() {
            Fields fields = SpecFields.ofBuilder(spec.with("teamAccess", teamAccess), "ProjectSpec");
            ProjectSpec built = new ProjectSpec(
                    fields,
                    SpecFields.name(fields, "organization"),
                    ProjectGrant::fromBuilder,
                    AgentTokenFields.managementPolicy(fields),
                    adopt,
                    paused);
            fields.finish();
            return built;
        }
    }
}

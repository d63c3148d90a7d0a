package dev.waybill.tfe.sync;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Value;
import dev.waybill.tfe.sync.internal.project.ProjectPlanner;
import dev.waybill.tfe.sync.internal.reading.Manifest;
import dev.waybill.tfe.sync.internal.reading.SpecReading;
import dev.waybill.tfe.teams.ProjectAccess;
import dev.waybill.tfe.teams.TeamProjectAccessOptions;
import java.util.ArrayList;
import java.util.List;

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
    private ProjectSpec(SpecReading reading) {
        super("Project", reading, new ProjectPlanner(reading));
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
        return Manifest.read(manifest, "Project", ProjectSpec::new);
    }

    /** Collects a project's settings. Not thread-safe. */
    public static final class Builder {
        private final List<Value> teamAccess = new ArrayList<>();
        private Value spec;

        private Builder(String organization, String name) {
            spec = Value.emptyMap().with("organization", organization).with("name", name);
        }

        /** Gives a team a fixed role. */
        public Builder teamAccess(Ref team, ProjectAccess access) {
            return teamAccess(team, TeamProjectAccessOptions.of(access));
        }

        /** Gives a team a role, which may be custom. Permissions that the options leave out are left alone. */
        public Builder teamAccess(Ref team, TeamProjectAccessOptions access) {
            Value permissions = access.attributes().without("access");
            teamAccess.add(Value.emptyMap()
                    .with("team", team.toValue())
                    .with("access", access.attributes().find("access").orElse(Value.NULL))
                    .with("custom", permissions.asMap().isEmpty() ? Value.NULL : permissions));
            return this;
        }

        /** Decides what becomes of access that is not listed. The default is {@link ManagementPolicy#MERGE}. */
        public Builder managementPolicy(ManagementPolicy policy) {
            return set("managementPolicy", policy);
        }

        /** Takes {@link DeletionPolicy#RETAIN}, the default, or {@link DeletionPolicy#SOFT}. */
        public Builder deletionPolicy(DeletionPolicy policy) {
            return set("deletionPolicy", policy);
        }

        /** Takes over a project that already has the name, which is otherwise a {@link SyncConflictException}. */
        public Builder adopt(boolean adopt) {
            return set("adopt", adopt);
        }

        /** Skips syncing, though not deletion. */
        public Builder paused(boolean paused) {
            return set("paused", paused);
        }

        /**
         * Makes the spec.
         *
         * @throws InvalidInputException listing every problem, by field
         */
        public ProjectSpec build() {
            return SpecReading.ofBuilder(spec.with("teamAccess", teamAccess), "ProjectSpec", ProjectSpec::new);
        }

        private Builder set(String path, Object content) {
            spec = spec.with(path, content);
            return this;
        }
    }
}

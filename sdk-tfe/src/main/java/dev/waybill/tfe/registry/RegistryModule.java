package dev.waybill.tfe.registry;

import dev.waybill.tfe.ApiObject;
import dev.waybill.tfe.Related;
import dev.waybill.tfe.organizations.Organization;
import dev.waybill.tfe.workspaces.ExecutionMode;
import dev.waybill.tfe.workspaces.VcsRepo;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * A module in an organization's registry.
 *
 * @since 0.2
 */
public final class RegistryModule extends ApiObject {
    /** Gives a type to the result of a raw request. */
    public RegistryModule(ApiObject source) {
        super(source);
    }

    /** Returns the name, which by default comes from the repository's. */
    public String name() {
        return text("name");
    }

    /** Returns the publisher, which for a private module is the organization. */
    public String namespace() {
        return text("namespace");
    }

    /** Returns its main provider, such as {@code aws}. */
    public String provider() {
        return text("provider");
    }

    /** Returns whether it is private or public. */
    public Optional<RegistryName> registryName() {
        return optionalChoice("registry-name", RegistryName::of);
    }

    /** Returns how far its setting up has got, such as {@code setup_complete}. */
    public Optional<String> status() {
        return optionalText("status");
    }

    /** Returns its versions. */
    public List<ModuleVersionState> versionStatuses() {
        return views("version-statuses", ModuleVersionState::new);
    }

    /** Returns what makes a version: {@code git_tag}, {@code branch} or {@code non_vcs}. */
    public Optional<String> publishingMechanism() {
        return optionalText("publishing-mechanism");
    }

    /** Tells whether it is offered for no-code provisioning. */
    public boolean noCode() {
        return flag("no-code");
    }

    /** Returns the repository that its versions come from. */
    public Optional<VcsRepo> vcsRepo() {
        return optionalView("vcs-repo", VcsRepo::of);
    }

    /** Tells whether its tests run on each commit. */
    public boolean testsEnabled() {
        return flag("test-config.tests-enabled");
    }

    /** Returns where its tests run: remotely or on an agent. */
    public Optional<ExecutionMode> testExecutionMode() {
        return optionalChoice("test-config.agent-execution-mode", ExecutionMode::of);
    }

    /** Returns the pool whose agents run its tests. */
    public Optional<String> testAgentPoolId() {
        return optionalText("test-config.agent-pool-id");
    }

    /** Tells whether the token may delete it. */
    public boolean canDelete() {
        return flag("permissions.can-delete");
    }

    /** Returns when it was created. */
    public Optional<Instant> createdAt() {
        return optionalTime("created-at");
    }

    /** Returns when it last changed. */
    public Optional<Instant> updatedAt() {
        return optionalTime("updated-at");
    }

    /** Returns the owner, whose id is its name. */
    public Related<Organization> organization() {
        return related("organization", Organization::new);
    }
}

package dev.waybill.tfe.teams;

import dev.waybill.core.Choice;

/** A right that a team can hold across its whole organization. */
public final class OrganizationPermission extends Choice {
    /** See every workspace. */
    public static final OrganizationPermission READ_WORKSPACES = of("read-workspaces");

    /** Create and administer every workspace. */
    public static final OrganizationPermission MANAGE_WORKSPACES = of("manage-workspaces");

    /** See every project. */
    public static final OrganizationPermission READ_PROJECTS = of("read-projects");

    /** Create and administer every project. */
    public static final OrganizationPermission MANAGE_PROJECTS = of("manage-projects");

    /** Invite and remove members. */
    public static final OrganizationPermission MANAGE_MEMBERSHIP = of("manage-membership");

    /** Create, change and delete teams. */
    public static final OrganizationPermission MANAGE_TEAMS = of("manage-teams");

    /** Change these rights for other teams. */
    public static final OrganizationPermission MANAGE_ORGANIZATION_ACCESS = of("manage-organization-access");

    /** See secret teams without being in them. */
    public static final OrganizationPermission ACCESS_SECRET_TEAMS = of("access-secret-teams");

    /** Create, change and delete policies. */
    public static final OrganizationPermission MANAGE_POLICIES = of("manage-policies");

    /** Override soft policy failures. */
    public static final OrganizationPermission MANAGE_POLICY_OVERRIDES = of("manage-policy-overrides");

    /** Override them only where a project or workspace allows the team to. */
    public static final OrganizationPermission DELEGATE_POLICY_OVERRIDES = of("delegate-policy-overrides");

    /** Register and delete run tasks. */
    public static final OrganizationPermission MANAGE_RUN_TASKS = of("manage-run-tasks");

    /** Manage VCS connections and SSH keys. */
    public static final OrganizationPermission MANAGE_VCS_SETTINGS = of("manage-vcs-settings");

    /** Create, change and delete agent pools. */
    public static final OrganizationPermission MANAGE_AGENT_POOLS = of("manage-agent-pools");

    /** Publish and delete private modules. */
    public static final OrganizationPermission MANAGE_MODULES = of("manage-modules");

    /** Publish and delete private providers. */
    public static final OrganizationPermission MANAGE_PROVIDERS = of("manage-providers");

    /** Add public modules to the private registry. */
    public static final OrganizationPermission MANAGE_PUBLIC_MODULES = of("manage-public-modules");

    /** Add public providers to the private registry. */
    public static final OrganizationPermission MANAGE_PUBLIC_PROVIDERS = of("manage-public-providers");

    /** Publish and delete Stack components. */
    public static final OrganizationPermission MANAGE_REGISTRY_COMPONENTS = of("manage-registry-components");

    /** Tag what is in the registry. */
    public static final OrganizationPermission MANAGE_REGISTRY_ARTIFACT_TAGS = of("manage-registry-artifact-tags");

    /** Tag single versions of what is in the registry. */
    public static final OrganizationPermission MANAGE_REGISTRY_ARTIFACT_VERSION_TAGS =
            of("manage-registry-artifact-version-tags");

    private OrganizationPermission(String value) {
        super(value);
    }

    /** Takes a value as the API spells it, whether or not it has a constant. */
    public static OrganizationPermission of(String value) {
        return new OrganizationPermission(value);
    }
}

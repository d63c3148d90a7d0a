package dev.waybill.tfe.workspaces;

import dev.waybill.core.Choice;

/** The related objects that can be sent along with a workspace. */
public final class WorkspaceInclude extends Choice {
    /** Loads {@link Workspace#organization()}. */
    public static final WorkspaceInclude ORGANIZATION = of("organization");

    /** Loads {@link Workspace#project()}. */
    public static final WorkspaceInclude PROJECT = of("project");

    /** Loads {@link Workspace#agentPool()}. */
    public static final WorkspaceInclude AGENT_POOL = of("agent_pool");

    /** Loads {@link Workspace#lockedBy()}. */
    public static final WorkspaceInclude LOCKED_BY = of("locked_by");

    /** Loads {@link Workspace#outputs()}. */
    public static final WorkspaceInclude OUTPUTS = of("outputs");

    /** Loads {@link Workspace#readme()}. */
    public static final WorkspaceInclude README = of("readme");

    /** Loads {@link Workspace#variables()}. */
    public static final WorkspaceInclude VARIABLES = of("vars");

    /** Loads {@link Workspace#effectiveTagBindings()}. */
    public static final WorkspaceInclude EFFECTIVE_TAG_BINDINGS = of("effective_tag_bindings");

    /** Loads {@link Workspace#currentAssessmentResult()}. */
    public static final WorkspaceInclude CURRENT_ASSESSMENT_RESULT = of("current_assessment_result");

    /** Loads {@link Workspace#currentStateVersion()}. */
    public static final WorkspaceInclude CURRENT_STATE_VERSION = of("current_state_version");

    /** Loads the current state version with the progress of its processing. */
    public static final WorkspaceInclude CURRENT_STATE_VERSION_RESOURCES_PROCESSED =
            of("current_state_version.resources_processed");

    /** Loads {@link Workspace#currentConfigurationVersion()}. */
    public static final WorkspaceInclude CURRENT_CONFIGURATION_VERSION = of("current_configuration_version");

    /** Loads the current configuration version and its commit. */
    public static final WorkspaceInclude CURRENT_CONFIGURATION_VERSION_INGRESS =
            of("current_configuration_version.ingress_attributes");

    /** Loads {@link Workspace#currentRun()}. */
    public static final WorkspaceInclude CURRENT_RUN = of("current_run");

    /** Loads the current run and its plan. */
    public static final WorkspaceInclude CURRENT_RUN_PLAN = of("current_run.plan");

    /** Loads the current run and its apply. */
    public static final WorkspaceInclude CURRENT_RUN_APPLY = of("current_run.apply");

    /** Loads the current run and its configuration version. */
    public static final WorkspaceInclude CURRENT_RUN_CONFIGURATION_VERSION = of("current_run.configuration_version");

    /** Loads the current run, its configuration version and that version's commit. */
    public static final WorkspaceInclude CURRENT_RUN_CONFIGURATION_VERSION_INGRESS =
            of("current_run.configuration_version.ingress_attributes");

    /** Loads {@link Workspace#latestRun()}. */
    public static final WorkspaceInclude LATEST_RUN = of("latest_run");

    /** Loads the latest run and its plan. */
    public static final WorkspaceInclude LATEST_RUN_PLAN = of("latest_run.plan");

    /** Loads the latest run and its configuration version. */
    public static final WorkspaceInclude LATEST_RUN_CONFIGURATION_VERSION = of("latest_run.configuration_version");

    /** Loads the latest run, its configuration version and that version's commit. */
    public static final WorkspaceInclude LATEST_RUN_CONFIGURATION_VERSION_INGRESS =
            of("latest_run.configuration_version.ingress_attributes");

    /** Loads {@link Workspace#noCodeModuleVersion()}. */
    public static final WorkspaceInclude NO_CODE_MODULE_VERSION = of("no_code_module_version");

    /** Loads that version and its module. */
    public static final WorkspaceInclude NO_CODE_MODULE = of("no_code_module_version.no_code_module");

    /** Loads that version, its module and the module's newest version. */
    public static final WorkspaceInclude NO_CODE_MODULE_LATEST_VERSION =
            of("no_code_module_version.no_code_module.latest_version");

    private WorkspaceInclude(String value) {
        super(value);
    }

    /** Takes a value as the API spells it, whether or not it has a constant. */
    public static WorkspaceInclude of(String value) {
        return new WorkspaceInclude(value);
    }
}

package dev.waybill.tfe.variablesets;

import dev.waybill.tfe.ApiObject;
import dev.waybill.tfe.Related;
import dev.waybill.tfe.RelatedList;
import dev.waybill.tfe.organizations.Organization;
import dev.waybill.tfe.projects.Project;
import dev.waybill.tfe.variables.Variable;
import dev.waybill.tfe.workspaces.Workspace;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Function;

/** Variables that apply to several workspaces at once. */
public final class VariableSet extends ApiObject {
    /** Gives a type to the result of a raw request. */
    public VariableSet(ApiObject source) {
        super(source);
    }

    /** Returns the name. */
    public String name() {
        return text("name");
    }

    /** Returns what the set is for. */
    public Optional<String> description() {
        return optionalText("description");
    }

    /** Tells whether it applies to every workspace in the organization. */
    public boolean global() {
        return flag("global");
    }

    /** Tells whether its values win over those set on a workspace or a run. */
    public boolean priority() {
        return flag("priority");
    }

    /** Tells whether it reaches the workspace without being attached; sent only when listing applicable sets. */
    public boolean autoApply() {
        return flag("auto-apply");
    }

    /** Returns how many variables it holds. */
    public Optional<Integer> variableCount() {
        return optionalInteger("var-count");
    }

    /** Returns how many workspaces it is attached to. */
    public Optional<Integer> workspaceCount() {
        return optionalInteger("workspace-count");
    }

    /** Returns how many projects it is attached to. */
    public Optional<Integer> projectCount() {
        return optionalInteger("project-count");
    }

    /** Returns how many Stacks it is attached to. */
    public Optional<Integer> stackCount() {
        return optionalInteger("stack-count");
    }

    /** Returns when it was created; most calls leave this out. */
    public Optional<Instant> createdAt() {
        return optionalTime("created-at");
    }

    /** Returns when it last changed. */
    public Optional<Instant> updatedAt() {
        return optionalTime("updated-at");
    }

    /** Returns what the token may do with this variable set. */
    public VariableSetPermissions permissions() {
        return view("permissions", VariableSetPermissions::new);
    }

    /** Returns the owner, whose id is its name. */
    public Related<Organization> organization() {
        return related("organization", Organization::new);
    }

    /** Returns the organization or project that owns the set. */
    public Related<ApiObject> parent() {
        return related("parent", Function.identity());
    }

    /** Returns the variables. */
    public RelatedList<Variable> variables() {
        return relatedList("vars", Variable::new);
    }

    /** Returns the workspaces that it is attached to. */
    public RelatedList<Workspace> workspaces() {
        return relatedList("workspaces", Workspace::new);
    }

    /** Returns the projects that it is attached to. */
    public RelatedList<Project> projects() {
        return relatedList("projects", Project::new);
    }

    /** Returns the Stacks that it is attached to. */
    public RelatedList<ApiObject> stacks() {
        return relatedList("stacks", Function.identity());
    }
}

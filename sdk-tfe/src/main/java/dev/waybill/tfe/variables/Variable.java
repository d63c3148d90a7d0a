package dev.waybill.tfe.variables;

import dev.waybill.tfe.ApiObject;
import dev.waybill.tfe.Related;
import dev.waybill.tfe.RelatedList;
import dev.waybill.tfe.variablesets.VariableSet;
import dev.waybill.tfe.workspaces.Workspace;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Function;

/** A variable of a workspace or of a variable set. */
public final class Variable extends ApiObject {
    /** Gives a type to the result of a raw request. */
    public Variable(ApiObject source) {
        super(source);
    }

    /** Returns the name under which Terraform sees it. */
    public String key() {
        return text("key");
    }

    /** Returns the text, or empty for a sensitive variable, whose value can never be read back. */
    public Optional<String> value() {
        return optionalText("value");
    }

    /** Returns whether it is an input or an environment variable. */
    public VariableCategory category() {
        return choice("category", VariableCategory::of);
    }

    /** Tells whether the value is an HCL expression and not a plain string. */
    public boolean hcl() {
        return flag("hcl");
    }

    /** Tells whether the value is write-only. */
    public boolean sensitive() {
        return flag("sensitive");
    }

    /** Returns the text shown beside it. */
    public Optional<String> description() {
        return optionalText("description");
    }

    /** Returns a tag that changes with every edit, even to a sensitive value. */
    public Optional<String> versionId() {
        return optionalText("version-id");
    }

    /** Returns when it was made. */
    public Optional<Instant> createdAt() {
        return optionalTime("created-at");
    }

    /** Returns the workspace or variable set that owns it. */
    public Related<ApiObject> configurable() {
        return related("configurable", Function.identity());
    }

    /** Returns the owner, if that is a workspace and the server names it as one. */
    public Related<Workspace> workspace() {
        return related("workspace", Workspace::new);
    }

    /** Returns the owner, if that is a variable set. */
    public Related<VariableSet> variableSet() {
        return related("varset", VariableSet::new);
    }

    /** Returns the variable of higher precedence that hides this one. */
    public Related<Variable> overwriter() {
        return related("overwriter", Variable::new);
    }

    /** Returns the variables of lower precedence that this one hides. */
    public RelatedList<Variable> overwritten() {
        return relatedList("overwritten", Variable::new);
    }
}

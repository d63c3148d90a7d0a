package dev.waybill.tfe.sync;

import dev.waybill.core.Secret;
import dev.waybill.core.Value;

/** One variable of a {@link WorkspaceSpec}. Immutable. */
public final class VariableSpec {
    private final Value fields;

    private VariableSpec(Value fields) {
        this.fields = fields;
    }

    /** A variable whose value is plain text, and is shown in plans. */
    public static VariableSpec of(String name, String value) {
        return new VariableSpec(Value.emptyMap().with("name", name).with("value", value));
    }

    /** A variable that the server never shows again. Making it plain later deletes it and creates it anew. */
    public static VariableSpec sensitive(String name, Secret value) {
        return new VariableSpec(of(name, value.reveal()).fields.with("sensitive", true));
    }

    /** A copy whose value Terraform parses as HCL, as a list or map needs. Never use it for a requester's text. */
    public VariableSpec asHcl() {
        return new VariableSpec(fields.with("hcl", true));
    }

    /** A copy with a description. */
    public VariableSpec withDescription(String description) {
        return new VariableSpec(fields.with("description", description));
    }

    Value toValue() {
        return fields;
    }

    /** The name, and never the value. */
    @Override
    public String toString() {
        return "variable " + fields.get("name");
    }
}

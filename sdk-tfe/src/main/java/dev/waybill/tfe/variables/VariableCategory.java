package dev.waybill.tfe.variables;

import dev.waybill.core.Choice;

/** How a variable reaches Terraform. The same key can exist once in each category. */
public final class VariableCategory extends Choice {
    /** As an input variable. */
    public static final VariableCategory TERRAFORM = of("terraform");

    /** As an environment variable. */
    public static final VariableCategory ENV = of("env");

    /** As a parameter of a policy set. */
    public static final VariableCategory POLICY_SET = of("policy-set");

    private VariableCategory(String value) {
        super(value);
    }

    /** Takes a value as the API spells it, whether or not it has a constant. */
    public static VariableCategory of(String value) {
        return new VariableCategory(value);
    }
}

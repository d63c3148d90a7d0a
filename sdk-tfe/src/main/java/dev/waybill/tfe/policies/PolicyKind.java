package dev.waybill.tfe.policies;

import dev.waybill.core.Choice;

/** A policy language. */
public final class PolicyKind extends Choice {
    /** HashiCorp's Sentinel. */
    public static final PolicyKind SENTINEL = of("sentinel");

    /** Open Policy Agent's Rego. */
    public static final PolicyKind OPA = of("opa");

    /** Terraform's own policy language. */
    public static final PolicyKind TFPOLICY = of("tfpolicy");

    private PolicyKind(String value) {
        super(value);
    }

    /** Takes a value as the API spells it, whether or not it has a constant. */
    public static PolicyKind of(String value) {
        return new PolicyKind(value);
    }
}

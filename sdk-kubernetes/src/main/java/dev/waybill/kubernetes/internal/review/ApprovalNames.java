package dev.waybill.kubernetes.internal.review;

import dev.waybill.core.internal.Digests;

/** The ConfigMaps through which the Terraform-Operator object of this name is approved, and their keys. */
public record ApprovalNames(String object) {
    public static final String ACTION_KEY = "action";
    public static final String PLAN_KEY = "plan";
    public static final String TEXT_KEY = "tfplan";
    public static final String APPLY = "apply";

    private static final int LONGEST_STEM = 253 - "-action".length();

    /** What the names of the object's ConfigMaps start with. */
    public String stem() {
        return Digests.fitted(object, LONGEST_STEM);
    }

    /** Names the held plan, and takes the answer. */
    public String action() {
        return stem() + "-action";
    }

    /** Shows the held plan, starting with its id. */
    public String plan() {
        return stem() + "-plan";
    }
}

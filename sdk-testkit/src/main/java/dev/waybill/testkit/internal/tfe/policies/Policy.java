package dev.waybill.testkit.internal.tfe.policies;

/** A policy as it stood when a run was created. The query is empty for Sentinel. */
public record Policy(String name, String description, String level, String query, String code) {
    public boolean isAdvisory() {
        return level.equals("advisory");
    }
}

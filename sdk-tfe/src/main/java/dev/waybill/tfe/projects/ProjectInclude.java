package dev.waybill.tfe.projects;

import dev.waybill.core.Choice;

/** The related objects that can be sent along with a project. */
public final class ProjectInclude extends Choice {
    /** Loads {@link Project#effectiveTagBindings()}. */
    public static final ProjectInclude EFFECTIVE_TAG_BINDINGS = of("effective_tag_bindings");

    private ProjectInclude(String value) {
        super(value);
    }

    /** Takes a value as the API spells it, whether or not it has a constant. */
    public static ProjectInclude of(String value) {
        return new ProjectInclude(value);
    }
}

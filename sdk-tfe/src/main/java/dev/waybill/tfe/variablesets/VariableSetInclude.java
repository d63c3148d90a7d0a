package dev.waybill.tfe.variablesets;

import dev.waybill.core.Choice;

/** The related objects that can be sent along with a variable set. */
public final class VariableSetInclude extends Choice {
    /** Loads {@link VariableSet#workspaces()}. */
    public static final VariableSetInclude WORKSPACES = of("workspaces");

    /** Loads {@link VariableSet#projects()}. */
    public static final VariableSetInclude PROJECTS = of("projects");

    /** Loads {@link VariableSet#stacks()}. */
    public static final VariableSetInclude STACKS = of("stacks");

    /** Loads {@link VariableSet#variables()}. */
    public static final VariableSetInclude VARIABLES = of("vars");

    private VariableSetInclude(String value) {
        super(value);
    }

    /** Takes a value as the API spells it, whether or not it has a constant. */
    public static VariableSetInclude of(String value) {
        return new VariableSetInclude(value);
    }
}

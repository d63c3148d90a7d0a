package dev.waybill.tfe.internal.jsonapi;

import dev.waybill.core.Value;
import dev.waybill.terraform.internal.hcl.Hcl;
import java.util.List;
import java.util.Map;

/** Writes the input variables of one run, whose values the server reads as HCL. */
public final class RunVariables {
    private RunVariables() {}

    public static List<Value> literals(Map<String, Value> variables) {
        return variables.entrySet().stream()
                .map(variable ->
                        Value.emptyMap().with("key", variable.getKey()).with("value", Hcl.literal(variable.getValue())))
                .toList();
    }
}

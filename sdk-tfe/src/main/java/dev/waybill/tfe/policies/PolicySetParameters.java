package dev.waybill.tfe.policies;

import dev.waybill.tfe.Api;
import dev.waybill.tfe.PagedList;
import dev.waybill.tfe.variables.Variable;
import dev.waybill.tfe.variables.VariableCategory;
import dev.waybill.tfe.variables.VariableOptions;

/**
 * Calls on the values that a set passes to its Sentinel policies. They are variables of the category {@code
 * policy-set}. Thread-safe.
 *
 * @since 0.2
 */
public final class PolicySetParameters {

    private final Api api;

    /** Does what {@link dev.waybill.tfe.TfeClient#policySetParameters()} does, which is the usual way here. */
    public PolicySetParameters(Api api) {
        this.api = api;
    }

    /** Lists a set's parameters. */
    public PagedList<Variable> list(String setId) {
        return api.get("/policy-sets/{}/parameters", setId).list(Variable::new);
    }

    /** Reads a parameter. */
    public Variable read(String setId, String parameterId) {
        return api.get("/policy-sets/{}/parameters/{}", setId, parameterId).one(Variable::new);
    }

    /** Creates a parameter, whatever category the options name. */
    public Variable create(String setId, VariableOptions options) {
        return api.post("/policy-sets/{}/parameters", setId)
                .body(
                        "vars",
                        VariableOptions.builder()
                                .copy(options)
                                .category(VariableCategory.POLICY_SET)
                                .build())
                .one(Variable::new);
    }

    /** Changes the fields that the options name and leaves the rest. */
    public Variable update(String setId, String parameterId, VariableOptions options) {
        return api.patch("/policy-sets/{}/parameters/{}", setId, parameterId)
                .body("vars", parameterId, options)
                .one(Variable::new);
    }

    /** Deletes a parameter. */
    public void delete(String setId, String parameterId) {
        api.delete("/policy-sets/{}/parameters/{}", setId, parameterId).send();
    }
}

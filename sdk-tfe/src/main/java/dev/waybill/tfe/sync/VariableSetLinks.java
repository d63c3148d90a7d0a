package dev.waybill.tfe.sync;

import dev.waybill.tfe.ApiObject;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** The variable sets attached to a workspace itself. Global sets, and those it gets from its project, are left alone. */
final class VariableSetLinks extends SetSync<Ref, ApiObject> {
    private static final String PATH = "/varsets/{}/relationships/workspaces";

    private VariableSetLinks(Session session) {
        super(session, "variable set");
    }

    static WorkspacePass.Section read(WorkspaceReading reading) {
        if (!reading.declares("variableSets")) {
            return WorkspacePass.Section.UNMANAGED;
        }
        List<Ref> refs = SpecFields.refs(reading.spec(), "variableSets", RefKind.VARIABLE_SET);
        // The operator detaches only the sets that it attached.
        ManagementPolicy policy = reading.manifest() ? ManagementPolicy.MERGE : reading.policy();
        return pass -> new VariableSetLinks(pass.session()).plan(pass, refs, policy);
    }

    private void plan(WorkspacePass pass, List<Ref> refs, ManagementPolicy policy) {
        if (refs.isEmpty() && !ownsAny() && policy.equals(ManagementPolicy.MERGE)) {
            return;
        }
        List<ApiObject> inForce = pass.list(id -> session.api().get("/workspaces/{}/varsets", id));
        List<String> idsInForce = inForce.stream().map(ApiObject::id).toList();
        Map<String, Ref> wanted = pass.byId(RefKind.VARIABLE_SET, refs, ref -> ref, idsInForce);
        inForce.stream().filter(VariableSetLinks::isGlobal).forEach(global -> wanted.remove(global.id()));
        if (pass.existing().isEmpty()) {
            wanted.keySet()
                    .removeIf(
                            id -> isGlobal(session.api().get("/varsets/{}", id).one()));
        }
        List<ApiObject> attached = inForce.stream()
                .filter(set -> !isGlobal(set))
                .filter(set ->
                        set.relatedList("workspaces", Function.identity()).ids().contains(session.id()))
                .toList();
        pass.inputsChange(plan(wanted, attached, policy));
    }

    private static boolean isGlobal(ApiObject set) {
        return JsonApi.flag(set, "global");
    }

    @Override
    String key(ApiObject actual) {
        return actual.id();
    }

    @Override
    String id(ApiObject actual) {
        return actual.id();
    }

    @Override
    String label(String key, Ref wanted) {
        return wanted.toString();
    }

    @Override
    String label(ApiObject actual) {
        return JsonApi.text(actual, "name");
    }

    @Override
    String create(String key, Ref wanted) {
        session.api()
                .post(PATH, key)
                .identifiers("workspaces", List.of(session.id()))
                .send();
        return key;
    }

    @Override
    void delete(ApiObject actual) {
        session.api()
                .delete(PATH, actual.id())
                .identifiers("workspaces", List.of(session.id()))
                .send();
    }
}

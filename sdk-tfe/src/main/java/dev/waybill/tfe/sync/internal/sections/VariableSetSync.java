package dev.waybill.tfe.sync.internal.sections;

import dev.waybill.tfe.ApiObject;
import dev.waybill.tfe.sync.ManagementPolicy;
import dev.waybill.tfe.sync.Ref;
import dev.waybill.tfe.sync.internal.frame.JsonApi;
import dev.waybill.tfe.sync.internal.frame.RefKind;
import dev.waybill.tfe.sync.internal.frame.Session;
import dev.waybill.tfe.sync.internal.frame.SetSync;
import dev.waybill.tfe.sync.internal.reading.SpecFields;
import dev.waybill.tfe.sync.internal.reading.SpecReading;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** The variable sets attached to a workspace itself. Global sets, and those it gets from its project, are left alone. */
public final class VariableSetSync extends SetSync<Ref, ApiObject> {
    private static final String NOUN = "variable set";
    private static final String PATH = "/varsets/{}/relationships/workspaces";

    private VariableSetSync(Session session) {
        super(session, NOUN, ApiObject::id);
    }

    public static WorkspacePass.Section read(SpecReading reading) {
        if (!reading.declares("variableSets")) {
            return WorkspacePass.Section.UNMANAGED;
        }
        List<Ref> refs = SpecFields.refs(reading.spec(), "variableSets", RefKind.VARIABLE_SET);
        // The operator detaches only the sets that it attached.
        ManagementPolicy policy = reading.manifest() ? ManagementPolicy.MERGE : reading.policy();
        return new WorkspacePass.Listed(
                "variable sets",
                List.of(NOUN),
                !refs.isEmpty(),
                true,
                pass -> new VariableSetSync(pass.session()).plan(pass, refs, policy));
    }

    private void plan(WorkspacePass pass, List<Ref> refs, ManagementPolicy policy) {
        if (refs.isEmpty() && !ownsAny() && policy.equals(ManagementPolicy.MERGE)) {
            return;
        }
        List<ApiObject> inForce = pass.list(id -> session.api().get("/workspaces/{}/varsets", id));
        List<String> idsInForce = inForce.stream().map(ApiObject::id).toList();
        Map<String, Ref> wanted = pass.byId(RefKind.VARIABLE_SET, refs, ref -> ref, idsInForce);
        inForce.stream().filter(VariableSetSync::isGlobal).forEach(global -> wanted.remove(global.id()));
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
    protected String key(ApiObject actual) {
        return actual.id();
    }

    @Override
    protected String label(String key, Ref wanted) {
        return wanted.toString();
    }

    @Override
    protected String label(ApiObject actual) {
        return JsonApi.text(actual, "name");
    }

    @Override
    protected String create(String key, Ref wanted) {
        session.api()
                .post(PATH, key)
                .identifiers("workspaces", List.of(session.id()))
                .send();
        return key;
    }

    @Override
    protected void delete(ApiObject actual) {
        session.api()
                .delete(PATH, actual.id())
                .identifiers("workspaces", List.of(session.id()))
                .send();
    }
}

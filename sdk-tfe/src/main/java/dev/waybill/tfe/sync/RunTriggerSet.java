package dev.waybill.tfe.sync;

import dev.waybill.core.Value;
import dev.waybill.tfe.ApiObject;
import java.util.List;

/** The workspaces whose applies queue a run in this one, keyed by their ids. */
final class RunTriggerSet extends SetSync<Ref, ApiObject> {
    private static final String PATH = "/workspaces/{}/run-triggers";

    private RunTriggerSet(Session session) {
        super(session, "run trigger");
    }

    static WorkspacePass.Section read(WorkspaceReading reading) {
        if (!reading.declares("runTriggers")) {
            return WorkspacePass.Section.UNMANAGED;
        }
        List<Ref> sources = SpecFields.refs(reading.spec(), "runTriggers", RefKind.WORKSPACE);
        ManagementPolicy policy = reading.policy();
        return pass -> pass.planWorkspaces(
                new RunTriggerSet(pass.session()),
                sources,
                pass.list(id -> pass.session().api().get(PATH, id).query("filter[run-trigger][type]", "inbound")),
                policy);
    }

    @Override
    String key(ApiObject actual) {
        return JsonApi.relatedId(actual, "sourceable").orElse("");
    }

    @Override
    String id(ApiObject actual) {
        return actual.id();
    }

    @Override
    String label(String key, Ref wanted) {
        return "from " + wanted;
    }

    @Override
    String label(ApiObject actual) {
        return "from " + JsonApi.text(actual, "sourceable-name");
    }

    @Override
    String create(String key, Ref wanted) {
        Value trigger = JsonApi.relate(Value.emptyMap(), "sourceable", "workspaces", key);
        return session.api().post(PATH, session.id()).data(trigger).one().id();
    }

    @Override
    void delete(ApiObject actual) {
        session.api().delete("/run-triggers/{}", actual.id()).send();
    }
}

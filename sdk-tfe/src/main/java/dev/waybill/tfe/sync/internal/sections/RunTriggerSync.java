package dev.waybill.tfe.sync.internal.sections;

import dev.waybill.core.Value;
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

/** The workspaces whose applies queue a run in this one, keyed by their ids. */
public final class RunTriggerSync extends SetSync<Ref, ApiObject> {
    private static final String NOUN = "run trigger";
    private static final String PATH = "/workspaces/{}/run-triggers";

    private RunTriggerSync(Session session) {
        super(session, NOUN, ApiObject::id);
    }

    public static WorkspacePass.Section read(SpecReading reading) {
        if (!reading.declares("runTriggers")) {
            return WorkspacePass.Section.UNMANAGED;
        }
        List<Ref> sources = SpecFields.refs(reading.spec(), "runTriggers", RefKind.WORKSPACE);
        ManagementPolicy policy = reading.policy();
        return new WorkspacePass.Listed(
                "run triggers",
                List.of(NOUN),
                !sources.isEmpty(),
                false,
                pass -> pass.planWorkspaces(
                        new RunTriggerSync(pass.session()),
                        sources,
                        pass.list(
                                id -> pass.session().api().get(PATH, id).query("filter[run-trigger][type]", "inbound")),
                        policy));
    }

    @Override
    protected String key(ApiObject actual) {
        return JsonApi.relatedId(actual, "sourceable").orElse("");
    }

    @Override
    protected String label(String key, Ref wanted) {
        return "from " + wanted;
    }

    @Override
    protected String label(ApiObject actual) {
        return "from " + JsonApi.text(actual, "sourceable-name");
    }

    @Override
    protected String create(String key, Ref wanted) {
        Value trigger = JsonApi.relate(Value.emptyMap(), "sourceable", "workspaces", key);
        return session.api().post(PATH, session.id()).data(trigger).one().id();
    }

    @Override
    protected void delete(ApiObject actual) {
        session.api().delete("/run-triggers/{}", actual.id()).send();
    }
}

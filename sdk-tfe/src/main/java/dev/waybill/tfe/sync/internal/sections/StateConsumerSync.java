package dev.waybill.tfe.sync.internal.sections;

import dev.waybill.core.internal.Fields;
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
import java.util.Optional;

/** The workspaces that may read this one's state. */
public final class StateConsumerSync extends SetSync<Ref, ApiObject> {
    private static final String NOUN = "state consumer";
    private static final String SECTION = "remoteStateSharing";
    private static final String PATH = "/workspaces/{}/relationships/remote-state-consumers";

    private StateConsumerSync(Session session) {
        super(session, NOUN, ApiObject::id);
    }

    /** Whether state is shared with the whole organization; empty if the spec does not say. */
    public static Optional<Boolean> isGlobal(SpecReading reading) {
        return reading.declares(SECTION)
                ? Optional.of(reading.spec()
                        .object(SECTION)
                        .flatMap(sharing -> sharing.bool("allWorkspaces"))
                        .orElse(false))
                : Optional.empty();
    }

    public static WorkspacePass.Section read(SpecReading reading, Optional<Boolean> global) {
        Optional<Fields> sharing = reading.spec().object(SECTION);
        List<Ref> consumers = sharing.map(fields -> SpecFields.refs(fields, "workspaces", RefKind.WORKSPACE))
                .orElse(List.of());
        if (global.orElse(false) && !consumers.isEmpty()) {
            reading.spec().problem(SECTION, "takes allWorkspaces or workspaces, not both");
        }
        if (global.orElse(true)) {
            return WorkspacePass.Section.UNMANAGED;
        }
        // As in the operator, a manifest with no such section does not remove consumers that others have added.
        ManagementPolicy policy = sharing.isPresent() ? reading.policy() : ManagementPolicy.MERGE;
        return new WorkspacePass.Listed("state consumers", List.of(NOUN), !consumers.isEmpty(), false, pass -> {
            StateConsumerSync set = new StateConsumerSync(pass.session());
            if (!consumers.isEmpty() || set.ownsAny() || policy.equals(ManagementPolicy.OWNER)) {
                List<ApiObject> actual =
                        pass.list(id -> pass.session().api().get(PATH, id).query("show_only_configured", true));
                pass.planWorkspaces(set, consumers, actual, policy);
            }
        });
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
        session.tfe().workspaces().addRemoteStateConsumers(session.id(), List.of(key));
        return key;
    }

    @Override
    protected void delete(ApiObject actual) {
        session.tfe().workspaces().removeRemoteStateConsumers(session.id(), List.of(actual.id()));
    }
}

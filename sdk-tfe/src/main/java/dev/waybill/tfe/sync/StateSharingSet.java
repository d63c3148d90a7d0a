package dev.waybill.tfe.sync;

import dev.waybill.core.internal.Fields;
import dev.waybill.tfe.ApiObject;
import java.util.List;
import java.util.Optional;

/** The workspaces that may read this one's state. */
final class StateSharingSet extends SetSync<Ref, ApiObject> {
    private static final String SECTION = "remoteStateSharing";
    private static final String PATH = "/workspaces/{}/relationships/remote-state-consumers";

    private StateSharingSet(Session session) {
        super(session, "state consumer");
    }

    /** Whether state is shared with the whole organization; empty if the spec does not say. */
    static Optional<Boolean> isGlobal(WorkspaceReading reading) {
        return reading.declares(SECTION)
                ? Optional.of(reading.spec()
                        .object(SECTION)
                        .flatMap(sharing -> sharing.bool("allWorkspaces"))
                        .orElse(false))
                : Optional.empty();
    }

    static WorkspacePass.Section read(WorkspaceReading reading, Optional<Boolean> global) {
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
        return pass -> {
            StateSharingSet set = new StateSharingSet(pass.session());
            if (!consumers.isEmpty() || set.ownsAny() || policy.equals(ManagementPolicy.OWNER)) {
                List<ApiObject> actual =
                        pass.list(id -> pass.session().api().get(PATH, id).query("show_only_configured", true));
                pass.planWorkspaces(set, consumers, actual, policy);
            }
        };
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
        session.tfe().workspaces().addRemoteStateConsumers(session.id(), List.of(key));
        return key;
    }

    @Override
    void delete(ApiObject actual) {
        session.tfe().workspaces().removeRemoteStateConsumers(session.id(), List.of(actual.id()));
    }
}

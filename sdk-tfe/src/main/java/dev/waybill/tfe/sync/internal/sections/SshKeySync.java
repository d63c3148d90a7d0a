package dev.waybill.tfe.sync.internal.sections;

import dev.waybill.core.Value;
import dev.waybill.terraform.ChangeAction;
import dev.waybill.tfe.ApiObject;
import dev.waybill.tfe.sync.Ref;
import dev.waybill.tfe.sync.SyncStatus;
import dev.waybill.tfe.sync.internal.frame.JsonApi;
import dev.waybill.tfe.sync.internal.frame.RefKind;
import dev.waybill.tfe.sync.internal.frame.Session;
import dev.waybill.tfe.sync.internal.frame.Step;
import dev.waybill.tfe.sync.internal.reading.SpecFields;
import dev.waybill.tfe.sync.internal.reading.SpecReading;
import java.util.List;
import java.util.Optional;

/** The SSH key with which a workspace's runs fetch modules. */
public record SshKeySync(Optional<Ref> wanted) implements WorkspacePass.Section {
    public static WorkspacePass.Section read(SpecReading reading) {
        return reading.declares("sshKey")
                ? new SshKeySync(SpecFields.ref(reading.spec(), "sshKey", RefKind.SSH_KEY))
                : UNMANAGED;
    }

    @Override
    public void plan(WorkspacePass pass) {
        Session session = pass.session();
        Optional<String> actual = pass.existing().flatMap(workspace -> JsonApi.relatedId(workspace, "ssh-key"));
        Optional<String> id = wanted.flatMap(ref -> session.references()
                .resolve(RefKind.SSH_KEY, ref, actual.stream().toList()));
        if (id.equals(actual)) {
            return;
        }
        ChangeAction action =
                id.isEmpty() ? ChangeAction.DELETE : actual.isEmpty() ? ChangeAction.CREATE : ChangeAction.UPDATE;
        String subject = "SSH key " + wanted.map(Ref::toString).orElse(actual.orElse(""));
        session.add(Step.of(action, subject, List.of(), () -> assign(session, subject, id)));
    }

    private static void assign(Session session, String subject, Optional<String> id) {
        ApiObject reply = session.api()
                .patch("/workspaces/{}/relationships/ssh-key", session.id())
                .data(JsonApi.resource("workspaces", Value.emptyMap().with("id", id.orElse(null))))
                .one();
        if (!JsonApi.relatedId(reply, "ssh-key").equals(id)) {
            session.report(
                    SyncStatus.BLOCKED, "The server accepted the change of " + subject + ", but did not make it.");
        }
    }
}

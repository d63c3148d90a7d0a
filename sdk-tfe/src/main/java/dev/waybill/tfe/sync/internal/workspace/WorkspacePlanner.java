package dev.waybill.tfe.sync.internal.workspace;

import dev.waybill.core.Value;
import dev.waybill.core.internal.Digests;
import dev.waybill.core.internal.Fields;
import dev.waybill.tfe.ApiObject;
import dev.waybill.tfe.sync.DeletionPolicy;
import dev.waybill.tfe.sync.internal.frame.JsonApi;
import dev.waybill.tfe.sync.internal.frame.OwnedObject;
import dev.waybill.tfe.sync.internal.frame.Planner;
import dev.waybill.tfe.sync.internal.frame.RefKind;
import dev.waybill.tfe.sync.internal.frame.Session;
import dev.waybill.tfe.sync.internal.reading.SpecFields;
import dev.waybill.tfe.sync.internal.reading.SpecReading;
import dev.waybill.tfe.sync.internal.sections.NotificationSync;
import dev.waybill.tfe.sync.internal.sections.RunTaskSync;
import dev.waybill.tfe.sync.internal.sections.RunTriggerSync;
import dev.waybill.tfe.sync.internal.sections.SshKeySync;
import dev.waybill.tfe.sync.internal.sections.StateConsumerSync;
import dev.waybill.tfe.sync.internal.sections.TagSync;
import dev.waybill.tfe.sync.internal.sections.VariableSetSync;
import dev.waybill.tfe.sync.internal.sections.VariableSync;
import dev.waybill.tfe.sync.internal.sections.WorkspaceAccessSync;
import dev.waybill.tfe.sync.internal.sections.WorkspacePass;
import dev.waybill.tfe.sync.internal.tracking.CurrentRun;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** A workspace: its settings first, then each section in turn, and last its runs. */
public final class WorkspacePlanner implements Planner {
    private final String name;
    private final WorkspaceSettings settings;
    private final List<WorkspacePass.Section> sections;
    private final WorkspaceDeletion deletion;
    private final boolean adopt;

    /** Of all that the spec says, with the values that it takes from elsewhere. Unsalted, so never stored. */
    private final String digest;

    /** {@code valueFrom} fetches the value of a variable that has one, noting any problem in its fields. */
    public WorkspacePlanner(SpecReading reading, WorkspaceRuns runs, Function<Fields, Optional<String>> valueFrom) {
        Fields spec = reading.spec();
        name = SpecFields.name(spec, "name");
        Optional<Boolean> sharesStateGlobally = StateConsumerSync.isGlobal(reading);
        adopt = reading.adopt();
        settings = new WorkspaceSettings(reading, name, sharesStateGlobally);
        List<String> content = new ArrayList<>(List.of(reading.content().toJson()));
        Function<Fields, Optional<String>> fetch = from -> {
            Optional<String> fetched = valueFrom.apply(from);
            content.add(fetched.map(text -> "=" + text).orElse(""));
            return fetched;
        };
        sections = List.of(
                SshKeySync.read(reading),
                TagSync.read(reading),
                VariableSync.read(reading, fetch),
                VariableSetSync.read(reading),
                WorkspaceAccessSync.read(reading),
                StateConsumerSync.read(reading, sharesStateGlobally),
                RunTaskSync.read(reading),
                NotificationSync.read(reading),
                // A trigger can start a run, so it too waits for what a run needs.
                RunTriggerSync.read(reading),
                runs);
        digest = Digests.sha256Hex(Value.of(content).toJson());
        DeletionPolicy policy = SpecFields.deletionPolicy(spec, "retain", "soft", "destroy", "force");
        if (policy.equals(DeletionPolicy.DESTROY) && settings.forbidsDestroyPlans()) {
            spec.problem("allowDestroyPlan", "must be true when deletionPolicy is destroy");
        }
        deletion = new WorkspaceDeletion(policy, runs);
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public void plan(Session session) {
        session.memory().remove(Rotation.FOUND_IN_SYNC);
        OwnedObject owned = owned(session);
        Optional<ApiObject> existing = owned.locate(adopt);
        existing.ifPresentOrElse(
                workspace -> settings.planUpdate(session, workspace), () -> settings.planCreation(session, owned));
        WorkspacePass pass = new WorkspacePass(session, existing, settings.linksRepository());
        sections.forEach(section -> section.plan(pass));
    }

    /** Plans only what the workspace's entry in a list shows. */
    void planFromListing(Session session, ApiObject workspace) {
        settings.planUpdate(session, workspace);
        WorkspacePass pass = new WorkspacePass(session, Optional.of(workspace), settings.linksRepository());
        sections.stream()
                .filter(section -> !(section instanceof WorkspacePass.Listed))
                .forEach(section -> section.plan(pass));
    }

    /** Changes when the spec does. */
    String fingerprint(Session session) {
        return session.fingerprint(digest);
    }

    @Override
    public void planDeletion(Session session) {
        session.memory().remove(Rotation.FOUND_IN_SYNC);
        deletion.plan(session, owned(session));
    }

    private static OwnedObject owned(Session session) {
        return new OwnedObject(
                session,
                RefKind.WORKSPACE,
                id -> CurrentRun.findWorkspace(session, id),
                workspace -> JsonApi.text(workspace, "source-name").equals(WorkspaceSettings.SOURCE_NAME));
    }
}

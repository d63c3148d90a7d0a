package dev.waybill.tfe.sync;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Value;
import dev.waybill.core.internal.Fields;
import dev.waybill.terraform.ManifestLookup;
import dev.waybill.tfe.ApiObject;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * What a workspace should be like: its settings, variables, access and links, and the runs to start.
 *
 * <p>From a {@link #builder}, what the spec leaves out is left alone, and lists merge. A {@linkplain #fromManifest
 * manifest} keeps the operator's meaning: what it leaves out is <b>reset or deleted</b>.
 *
 * <p>The result's details have {@code workspaceID} and {@code terraformVersion}, and where there are any {@code
 * runStatus} and {@code plan} (each with {@code id} and {@code status}), {@code stateVersionID} and {@code destroyRunID}.
 */
public final class WorkspaceSpec extends SyncSpec {
    static final String KIND = "Workspace";

    private final WorkspaceSettings settings;
    private final List<WorkspacePass.Section> sections;
    private final WorkspaceDeletion deletion;
    private final boolean adopt;

    /** What a manifest says in annotations, outside its spec. */
    record Conduct(boolean paused, boolean adopt, WorkspaceRuns runs) {}

    WorkspaceSpec(String organization, WorkspaceReading reading, Conduct conduct) {
        super(KIND, organization, SpecFields.name(reading.spec(), "name"), conduct.paused());
        Fields spec = reading.spec();
        Optional<Boolean> sharesStateGlobally = StateSharingSet.isGlobal(reading);
        adopt = conduct.adopt();
        settings = new WorkspaceSettings(reading, name(), sharesStateGlobally);
        sections = List.of(
                SshKeyLink.read(reading),
                TagSet.read(reading),
                VariableList.read(reading),
                VariableSetLinks.read(reading),
                WorkspaceAccessSet.read(reading),
                StateSharingSet.read(reading, sharesStateGlobally),
                RunTaskSet.read(reading),
                NotificationSet.read(reading),
                // A trigger can start a run, so it too waits for what a run needs.
                RunTriggerSet.read(reading),
                conduct.runs());
        DeletionPolicy policy = SpecFields.deletionPolicy(spec, "retain", "soft", "destroy", "force");
        if (policy.equals(DeletionPolicy.DESTROY) && settings.forbidsDestroyPlans()) {
            spec.problem("allowDestroyPlan", "must be true when deletionPolicy is destroy");
        }
        deletion = new WorkspaceDeletion(policy, conduct.runs());
    }

    /** Starts a spec that asks only for the workspace to exist. */
    public static WorkspaceSpecBuilder builder(String organization, String name) {
        return new WorkspaceSpecBuilder(organization, name);
    }

    /**
     * Reads the operator's {@code Workspace}, with its annotations. A required {@code valueFrom} is refused.
     *
     * @throws InvalidInputException listing every problem, by field
     */
    public static WorkspaceSpec fromManifest(Value manifest) {
        return WorkspaceManifest.read(manifest, Optional.empty());
    }

    /**
     * Reads the operator's {@code Workspace}, and takes each {@code valueFrom} from the lookup now. The lookup is asked
     * only for Secrets and ConfigMaps of the manifest's namespace.
     *
     * @throws InvalidInputException listing every problem, by field
     */
    public static WorkspaceSpec fromManifest(Value manifest, ManifestLookup lookup) {
        return WorkspaceManifest.read(manifest, Optional.of(lookup));
    }

    /**
     * Reads only what deleting needs, so that a manifest which is invalid, or whose Secrets have gone, can still be
     * deleted. The spec is paused, so it can never be synced by mistake.
     */
    public static WorkspaceSpec forDeletion(Value manifest) {
        return WorkspaceManifest.readForDeletion(manifest);
    }

    @Override
    void plan(Session session) {
        Identity identity = identity(session);
        Optional<ApiObject> existing = identity.locate(adopt);
        existing.ifPresentOrElse(
                workspace -> settings.planUpdate(session, workspace), () -> settings.planCreation(session, identity));
        WorkspacePass pass = new WorkspacePass(session, existing, settings.linksRepository());
        sections.forEach(section -> section.plan(pass));
    }

    @Override
    void planDeletion(Session session) {
        deletion.plan(session, identity(session));
    }

    private static Identity identity(Session session) {
        return new Identity(
                session,
                RefKind.WORKSPACE,
                id -> session.api()
                        .get("/workspaces/{}", id)
                        .query("include", "current_run")
                        .find(Function.identity()),
                workspace -> JsonApi.text(workspace, "source-name").equals(WorkspaceSettings.SOURCE_NAME));
    }
}

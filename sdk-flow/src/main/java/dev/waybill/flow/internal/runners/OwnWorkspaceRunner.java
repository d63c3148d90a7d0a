package dev.waybill.flow.internal.runners;

import dev.waybill.core.WaybillException;
import dev.waybill.core.internal.Digests;
import dev.waybill.core.internal.Text;
import dev.waybill.flow.Runner;
import dev.waybill.terraform.UnitResult;
import dev.waybill.terraform.UnitStatus;
import dev.waybill.tfe.ConflictException;
import dev.waybill.tfe.TfeClient;
import dev.waybill.tfe.ValidationException;
import dev.waybill.tfe.workspaces.Workspace;
import dev.waybill.tfe.workspaces.WorkspaceOptions;
import java.util.Optional;

/** Gives each request's directory a workspace of its own, which takes uploads and is connected to no repository. */
public record OwnWorkspaceRunner(TfeClient tfe, String organization, WorkspaceOptions settings) implements Runner {
    /** With the digest, within the 90 characters of a workspace's name. */
    private static final int LONGEST_STEM = 72;

    @Override
    public boolean hasRootPerRequest() {
        return true;
    }

    @Override
    public UnitResult step(Job job) {
        Optional<Workspace> workspace = job.request().isDestroy() ? find(job) : Optional.of(findOrCreate(job));
        if (workspace.isEmpty()) {
            return UnitResult.builder(UnitStatus.UNCHANGED).build();
        }
        RemoteWorkspace remote = new RemoteWorkspace(tfe, workspace.get().id());
        return job.request().isPlanOnly() ? remote.check(job) : remote.run(job, "Queued by Waybill");
    }

    @Override
    public void prepare(Job job) {
        new RemoteWorkspace(tfe, findOrCreate(job).id()).store(job.secrets());
    }

    @Override
    public void release(Job job) {
        find(job).ifPresent(workspace -> {
            if (!job.hasLeft()) {
                new RemoteWorkspace(tfe, workspace.id()).remove(job::isObsolete);
                return;
            }
            try {
                tfe.workspaces().safeDelete(workspace.id());
            } catch (ConflictException refused) {
                // A lock, or a state that the server is still reading, will pass. Resources will not.
                throw workspace.resourceCount().orElse(0) == 0
                        ? refused
                        : new WaybillException(
                                "The workspace " + workspace.name()
                                        + " still manages resources, so it was kept. Destroy them there.",
                                refused);
            }
        });
    }

    private Workspace findOrCreate(Job job) {
        return find(job).orElseGet(() -> {
            try {
                return tfe.workspaces()
                        .create(
                                organization,
                                WorkspaceOptions.builder()
                                        .copy(settings)
                                        .name(nameOf(job))
                                        .description(descriptionOf(job))
                                        .workingDirectory(job.directory())
                                        .build());
            } catch (ValidationException refused) {
                // Another process may be taking the same step.
                return find(job).orElseThrow(() -> refused);
            }
        });
    }

    private Optional<Workspace> find(Job job) {
        Optional<Workspace> found = tfe.workspaces().find(organization, nameOf(job));
        if (found.isPresent() && !found.get().description().equals(Optional.of(descriptionOf(job)))) {
            throw new WaybillException(
                    "The workspace " + nameOf(job) + " is not marked as this request's, so it is left alone."
                            + " Rename it, or give it back the description " + Text.quote(descriptionOf(job)) + ".");
        }
        return found;
    }

    /** The name and the description find the workspace again, so they never change. */
    private static String nameOf(Job job) {
        String owner = job.owner().orElseThrow();
        String stem = owner.replaceAll("[^A-Za-z0-9_-]", "-");
        return stem.substring(0, Math.min(stem.length(), LONGEST_STEM)) + "-"
                + Digests.sha256Hex(owner + " " + job.directory()).substring(0, 16);
    }

    private static String descriptionOf(Job job) {
        return "Made by Waybill for " + job.owner().orElseThrow();
    }
}

package dev.waybill.examples.founding;

import dev.waybill.scheduling.Destination;
import dev.waybill.tfe.TfeClient;
import dev.waybill.tfe.sync.SyncResult;
import dev.waybill.tfe.sync.SyncStore;
import dev.waybill.tfe.sync.TfeSync;
import dev.waybill.tfe.sync.VersionControlSpec;
import dev.waybill.tfe.sync.WorkspaceSpec;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.List;

/** One workspace for each destination, under the destination's name, applying whatever reaches its directory. */
final class TeamWorkspaces {
    private final TfeClient tfe;
    private final String organization;
    private final PrintWriter out;

    TeamWorkspaces(TfeClient tfe, String organization, PrintWriter out) {
        this.tfe = tfe;
        this.organization = organization;
        this.out = out;
    }

    /** Creates those that are missing, and changes none that exists. */
    void declare(List<Destination> destinations, VersionControlSpec repository) {
        TfeSync sync = TfeSync.of(tfe);
        for (Destination destination : destinations) {
            if (tfe.workspaces().find(organization, destination.name()).isPresent()) {
                out.println("Workspace " + destination.name() + " exists, and is used as it is");
                continue;
            }
            WorkspaceSpec spec = WorkspaceSpec.builder(organization, destination.name())
                    .versionControl(repository)
                    .workingDirectory(destination.directory())
                    .autoApply(true)
                    // A new workspace ignores pushes until one run has been queued.
                    .firstRun(true)
                    .build();
            SyncResult result = sync.sync(spec, SyncStore.inMemory(), Duration.ofMinutes(10));
            out.println(("Workspace " + destination.name() + " watches " + destination.directory() + "/ "
                            + result.message())
                    .strip());
        }
    }
}

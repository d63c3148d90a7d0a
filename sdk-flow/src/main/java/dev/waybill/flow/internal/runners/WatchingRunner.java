package dev.waybill.flow.internal.runners;

import dev.waybill.core.WaybillException;
import dev.waybill.core.internal.SlashPaths;
import dev.waybill.core.internal.Text;
import dev.waybill.flow.Runner;
import dev.waybill.terraform.UnitResult;
import dev.waybill.tfe.TfeClient;
import dev.waybill.tfe.workspaces.Workspace;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;

/** Follows workspaces that are connected to the store, each with a destination's directory as its working directory. */
public final class WatchingRunner implements Runner {
    private static final Duration SETTINGS_LIFETIME = Duration.ofMinutes(1);

    private record Reading(Workspace workspace, Instant time) {}

    private final TfeClient tfe;
    private final String organization;
    private final UnaryOperator<String> workspaceName;
    private final Map<String, Reading> readings = new ConcurrentHashMap<>();

    public WatchingRunner(TfeClient tfe, String organization, UnaryOperator<String> workspaceName) {
        this.tfe = tfe;
        this.organization = organization;
        this.workspaceName = workspaceName;
    }

    @Override
    public UnitResult step(Job job) {
        return job.request().isPlanOnly()
                ? remote(job).check(job)
                : new WatchedRun(tfe, workspace(job).id(), job).step();
    }

    @Override
    public boolean appliesByItself(Job job) {
        return workspace(job).autoApply();
    }

    @Override
    public void prepare(Job job) {
        remote(job).store(job.secrets());
    }

    @Override
    public void release(Job job) {
        remote(job).remove(job::isObsolete);
    }

    private RemoteWorkspace remote(Job job) {
        return new RemoteWorkspace(tfe, workspace(job).id());
    }

    private Workspace workspace(Job job) {
        Instant now = tfe.api().clock().instant();
        Reading reading = readings.get(job.destination());
        if (reading == null || now.isAfter(reading.time().plus(SETTINGS_LIFETIME))) {
            reading = new Reading(read(job), now);
            readings.put(job.destination(), reading);
        }
        return reading.workspace();
    }

    private Workspace read(Job job) {
        String name = workspaceName.apply(job.destination());
        Workspace workspace = tfe.workspaces()
                .find(organization, name)
                .orElseThrow(() -> new WaybillException("The organization " + organization + " has no workspace " + name
                        + " that this token can see. Create one that watches " + job.directory() + "."));
        // Otherwise its runs would succeed without ever reading the request's files.
        String directory = SlashPaths.clean("./" + workspace.workingDirectory().orElse(""));
        if (!directory.equals(job.directory())) {
            throw new WaybillException("The workspace " + name + " runs in " + Text.quote(directory)
                    + ", but the destination " + job.destination() + " is " + Text.quote(job.directory())
                    + ". Correct its working directory.");
        }
        return workspace;
    }
}

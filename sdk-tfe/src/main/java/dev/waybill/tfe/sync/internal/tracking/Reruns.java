package dev.waybill.tfe.sync.internal.tracking;

import dev.waybill.tfe.internal.follow.Included;
import dev.waybill.tfe.runs.Run;
import dev.waybill.tfe.sync.internal.frame.Session;
import java.util.List;
import java.util.Optional;

/** Finds the run with which someone else has mended, or is mending, a failed run of ours. */
final class Reruns {
    private Reruns() {}

    /** The latest later run that does the same and has succeeded, or else one that still may. */
    static Optional<Run> of(Session session, String failedId) {
        List<Run> newestFirst = Included.ifAllowed(
                        () -> session.tfe().runs().list(session.id()).page(1).items())
                .orElse(List.of());
        Optional<Run> failed = newestFirst.stream()
                .filter(run -> run.id().equals(failedId))
                .findFirst()
                .or(() -> Included.ifAllowed(() -> session.tfe().runs().read(failedId)));
        List<Run> reruns = newestFirst.stream()
                .takeWhile(run -> !run.id().equals(failedId))
                // What has succeeded since in the other direction has undone any earlier repair.
                .takeWhile(run -> failed.isPresent()
                        && !(run.status().isSuccess()
                                && run.isDestroy() != failed.get().isDestroy()))
                .filter(run -> doesTheSame(run, failed.orElseThrow()))
                .toList();
        return reruns.stream()
                .filter(run -> run.status().isSuccess())
                .findFirst()
                .or(() -> reruns.stream().filter(run -> !run.status().isFinal()).findFirst());
    }

    private static boolean doesTheSame(Run later, Run failed) {
        if (failed.isDestroy()) {
            return CurrentRun.standsForDestroy(later);
        }
        return !later.isDestroy()
                && !later.planOnly()
                && later.targetAddrs().isEmpty()
                && later.refreshOnly() == failed.refreshOnly()
                && later.configurationVersion()
                        .id()
                        .equals(failed.configurationVersion().id());
    }
}

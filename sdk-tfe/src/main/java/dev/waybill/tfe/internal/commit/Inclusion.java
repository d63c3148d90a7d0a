package dev.waybill.tfe.internal.commit;

import dev.waybill.core.WaybillException;
import dev.waybill.tfe.Related;
import dev.waybill.tfe.configurations.ConfigurationVersion;
import dev.waybill.tfe.internal.follow.RecentRuns;
import dev.waybill.tfe.runs.Run;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** Judges, for one poll, which runs include the wanted commit, and remembers if it could not tell. */
final class Inclusion {
    /** In an outage every question fails, each after its own retries. */
    private static final int MOST_UNANSWERED = 3;

    private final WantedCommit commit;
    private final RunHistory history;
    private final Map<String, Boolean> judged = new HashMap<>();
    private final List<String> unanswered = new ArrayList<>();

    Inclusion(WantedCommit commit, RunHistory history) {
        this.history = history;
        this.commit = commit;
    }

    boolean isIn(Run run) {
        return appliesEverything(run) && isIn(run.configurationVersion());
    }

    boolean isIn(Related<ConfigurationVersion> version) {
        return history.shaOf(version)
                .filter(sha -> sha.equalsIgnoreCase(commit.sha()) || judged.computeIfAbsent(sha, this::ask))
                .isPresent();
    }

    /** Why a "no" may have been wrong. While there is a doubt, nothing may be concluded from one. */
    Optional<String> doubt() {
        return unanswered.stream().findFirst();
    }

    /**
     * Without the repository, takes the order in which commits reached the workspace for their order on the branch.
     *
     * @param runs newest first, back to the commit's first run
     */
    Predicate<Run> byArrival(List<Run> runs) {
        Set<String> earlier = new HashSet<>();
        for (int i = runs.size() - 1; i >= 0; i--) {
            Run first = runs.get(i);
            if (isIn(first)) {
                // A person can run an older configuration again, and that run is later without including anything.
                return run -> appliesEverything(run)
                        && branchOf(run).equals(branchOf(first))
                        && history.shaOf(run.configurationVersion())
                                .filter(sha -> !earlier.contains(sha))
                                .isPresent()
                        && !arrivedBefore(run, first);
            }
            history.shaOf(first.configurationVersion()).ifPresent(earlier::add);
        }
        return run -> false;
    }

    static boolean appliesEverything(Run run) {
        return !run.isDestroy()
                && !run.planOnly()
                && !run.refreshOnly()
                && run.targetAddrs().isEmpty();
    }

    private boolean ask(String sha) {
        Predicate<String> containedIn = commit.containedIn();
        if (containedIn == null || unanswered.size() >= MOST_UNANSWERED) {
            return false;
        }
        try {
            return containedIn.test(sha);
        } catch (WaybillException | UncheckedIOException failure) {
            unanswered.add(
                    "Cannot tell whether the run of " + sha + " includes " + commit + ": " + failure.getMessage());
            return false;
        }
    }

    private Optional<List<Object>> branchOf(Run run) {
        return history.ingressOf(run.configurationVersion())
                .map(ingress -> List.of(ingress.identifier(), ingress.branch(), ingress.isPullRequest()));
    }

    private static boolean arrivedBefore(Run run, Run other) {
        return arrivalOf(run)
                .flatMap(arrival -> arrivalOf(other).filter(arrival::isBefore))
                .isPresent();
    }

    private static Optional<Instant> arrivalOf(Run run) {
        return RecentRuns.loaded(run.configurationVersion())
                .flatMap(version -> version.statusTimestamps().values().stream().min(Comparator.naturalOrder()));
    }
}

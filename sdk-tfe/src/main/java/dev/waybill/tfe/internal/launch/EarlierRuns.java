package dev.waybill.tfe.internal.launch;

import dev.waybill.tfe.TfeClient;
import dev.waybill.tfe.internal.checkpoint.LaunchState;
import dev.waybill.tfe.internal.follow.Included;
import dev.waybill.tfe.internal.follow.RecentRuns;
import dev.waybill.tfe.internal.follow.RunPoller;
import dev.waybill.tfe.internal.follow.RunQueue;
import dev.waybill.tfe.internal.follow.RunStepper;
import dev.waybill.tfe.runs.Run;
import dev.waybill.tfe.workspaces.Workspace;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds, by their tags, the runs that were already made for a request, and those that it replaces. */
final class EarlierRuns {
    private final RunPoller poller;
    private final TfeClient tfe;
    private final LaunchState state;
    private final RunRequest request;
    private final RunConfiguration configuration;
    private final String workspaceId;
    private @Nullable String userId;

    EarlierRuns(RunPoller poller, RunRequest request, RunConfiguration configuration) {
        this.poller = poller;
        this.tfe = poller.tfe;
        this.state = poller.checkpoint.launch;
        this.request = request;
        this.configuration = configuration;
        this.workspaceId = request.template().workspaceId;
    }

    /** The latest runs of the request's kind, newest first. */
    List<Run> list() {
        return request.unitRequest().isPlanOnly()
                ? RecentRuns.planOnly(tfe, workspaceId)
                : RecentRuns.applying(tfe, workspaceId);
    }

    /** The runs under the caller's key, oldest first. Of several, which a race can leave, the oldest counts. */
    List<Run> withKey(List<Run> recent) {
        return oldestFirst(recent)
                .filter(run -> RunTag.of(run)
                        .filter(tag -> tag.key().equals(state.key))
                        .isPresent())
                .filter(run -> isOurs(run, recent))
                .toList();
    }

    /** The latest runs, among which is the one with this tag if it exists. */
    List<Run> listFor(RunTag tag) {
        List<Run> recent = list();
        if (request.unitRequest().isPlanOnly() && recent.stream().noneMatch(tag::marks)) {
            // The server may not know the filter, or may have made an ordinary run of it.
            return RecentRuns.applying(tfe, workspaceId);
        }
        return recent;
    }

    /** The run of a creation that got no answer. */
    Optional<Run> created(RunTag tag, List<Run> recent) {
        return oldestFirst(recent)
                .filter(run -> tag.marks(run) && isOurs(run, recent))
                .findFirst();
    }

    /**
     * The run that a repeated step has already made, however it ended, or else an unfinished run of an identical request.
     * The checkpoint then says what that was planned from.
     */
    Optional<Run> ofSameRequest(Workspace workspace, List<Run> recent) {
        List<Run> candidates = oldestFirst(recent)
                .filter(run -> RunTag.of(run)
                        .filter(tag -> tag.key().equals(state.key) || (!tag.isKeyed() && canTakeOver(workspace, run)))
                        .isPresent())
                .toList();
        if (candidates.isEmpty()) {
            return Optional.empty();
        }
        Optional<String> revision =
                state.upload == null ? configuration.revision() : Optional.ofNullable(state.configuration);
        String variables = configuration.variables();
        Optional<Run> same = candidates.stream()
                .filter(run -> request.tag(RunTag.of(run).orElseThrow().key(), revision.orElse(""), variables)
                        .marks(run))
                .filter(run -> isOurs(run, recent))
                .findFirst();
        if (same.isPresent()) {
            state.configuration = revision.orElse(null);
            state.variables = variables;
        }
        return same;
    }

    /** Whether the run waits for a decision that this request makes needless. Its own caller may be about to give one. */
    boolean isReplaced(Run run, List<Run> recent) {
        return !request.isKeyed()
                && !request.unitRequest().isPlanOnly()
                && RunStepper.needsPerson(run)
                && !run.planOnly()
                && RunTag.of(run).filter(tag -> !tag.isKeyed()).isPresent()
                && isOurs(run, recent);
    }

    /** Discards a run that {@link #isReplaced}, unless it is too soon. Returns whether it did. */
    boolean supersede(Run run) {
        return !isAboutToBeDecided(run)
                && Included.ifAllowed(() -> RunStepper.discard(tfe, run, RunStepper.SUPERSEDED))
                        .orElse(false);
    }

    boolean isAboutToBeDecided(Run run) {
        return (run.autoApply() || RunTag.of(run).filter(RunTag::isAttended).isPresent())
                && !RunQueue.isLeftWaiting(poller, run);
    }

    /**
     * Anyone who may queue a plan can copy a tag, and must not get their run confirmed by doing so. Some servers cannot
     * tell, and give every run one creator who is no user; there the tag must do.
     */
    boolean isOurs(Run run, List<Run> recent) {
        Optional<String> creator = run.createdBy().id();
        if (userId == null) {
            userId = Included.ifAllowed(() -> tfe.users().readCurrent().id()).orElse("");
        }
        return creator.equals(Optional.of(userId))
                || (recent.stream().allMatch(other -> other.createdBy().id().equals(creator))
                        && creator.flatMap(id -> Included.ifAllowed(
                                        () -> tfe.api().get("/users/{}", id).one()))
                                .isEmpty());
    }

    private boolean canTakeOver(Workspace workspace, Run run) {
        Optional<String> latest = workspace.currentConfigurationVersion().id();
        return !run.status().isFinal()
                && !run.planOnly()
                && request.isConfirmedLike(run)
                && (request.template().source != null
                        || latest.isEmpty()
                        || latest.equals(run.configurationVersion().id()));
    }

    private static Stream<Run> oldestFirst(List<Run> recent) {
        return IntStream.range(0, recent.size()).mapToObj(i -> recent.get(recent.size() - 1 - i));
    }
}

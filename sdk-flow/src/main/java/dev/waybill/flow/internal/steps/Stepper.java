package dev.waybill.flow.internal.steps;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Value;
import dev.waybill.core.internal.Digests;
import dev.waybill.core.internal.GoDuration;
import dev.waybill.core.internal.Text;
import dev.waybill.flow.Intent;
import dev.waybill.flow.RequestPhase;
import dev.waybill.flow.RequestStatus;
import dev.waybill.flow.internal.engine.Outages;
import dev.waybill.flow.internal.engine.Pace;
import dev.waybill.flow.internal.progress.Progress;
import dev.waybill.flow.internal.progress.Stage;
import dev.waybill.flow.internal.sharing.Boards;
import dev.waybill.gitstate.DeliveryRefusedException;
import dev.waybill.terraform.internal.description.Fingerprint;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.TreeSet;
import org.slf4j.LoggerFactory;

/** Takes a step: reads the checkpoint, has the right stage act, and turns whatever comes of that into a status. Thread-safe. */
public final class Stepper {
    private static final String EARLIER_STANDS =
            "\nThe pull request of an earlier version is left as it is, and merging it applies that version.";

    private final Settings settings;
    private final Boards boards;
    private final Pushes pushes = new Pushes();
    private final Instant started;

    public Stepper(Settings settings) {
        this.settings = settings;
        this.boards = new Boards(settings.engine(), settings.approval().isPresent());
        this.started = settings.engine().pace().now();
    }

    public void wake() {
        boards.wake();
    }

    /** Whether the step only repeated what was last known of a pull request, and has yet to hear from the store. */
    public boolean awaitsStore(RequestStatus status) {
        return status.phase().equals(RequestPhase.AWAITING_APPROVAL)
                && status.checkpoint()
                        .filter(text -> pushes.isUnderWay(Progress.parse(text).ticket))
                        .isPresent();
    }

    public RequestStatus step(Intent intent, boolean blocking) {
        Value request = intent.request().getValue("");
        String namespace = text(request, "metadata.namespace").orElse("default");
        String name = text(request, "metadata.name").orElse("");
        String owner = settings.promise() + "/" + namespace + "/" + name;
        String action = intent.isDelete() ? "delete" : intent.isPreview() ? "preview" : "apply";
        // A cluster changes these while the request stays the same.
        Value asked =
                request.without("status").without("metadata.resourceVersion").without("metadata.managedFields");
        // A database or a client may hand back the same request with its keys in another order.
        String digest = Digests.sha256Hex(action
                + new TreeSet<>(settings.pipelines().keySet())
                + (intent.isDelete() ? "" : Fingerprint.sorted(asked).toJson()));

        Progress progress = intent.checkpoint().map(Progress::parse).orElseGet(() -> new Progress(owner, digest));
        if (!progress.owner.equals(owner)) {
            throw new InvalidInputException("The checkpoint is of " + Text.quote(progress.owner) + ", not of "
                    + Text.quote(owner) + ". Keep one for each request.");
        }
        if (progress.stage == Stage.ENDED || !progress.intent.equals(digest)) {
            Journey earlier = new Journey(settings, boards, intent, namespace, name, progress, blocking);
            // Otherwise its files could land after its secrets were tidied away, and break the root.
            if (pushes.mayLand(progress.ticket)) {
                return statusOf(
                        earlier,
                        Report.of(
                                RequestPhase.COMMITTING,
                                "An earlier change is still being committed.",
                                earlier.pace().brief()));
            }
            leave(earlier);
            progress = progress.followedBy(digest);
        }
        Journey journey = new Journey(settings, boards, intent, namespace, name, progress, blocking);
        return settings.engine()
                .tracing()
                .step(progress.trace, action, () -> statusOf(journey, inTime(journey, attempt(journey))));
    }

    private Report attempt(Journey journey) {
        try {
            return advance(journey);
        } catch (RuntimeException failure) {
            Stage stage = journey.progress().stage;
            if (Outages.isOutage(failure)) {
                RequestPhase phase = switch (stage) {
                    case COMMIT -> RequestPhase.COMMITTING;
                    case DESTROY, RUN -> RequestPhase.RUNNING;
                    default -> RequestPhase.CHECKING;
                };
                return Report.of(
                        phase,
                        "Trying again. " + Outages.describe(failure),
                        journey.pace().poll());
            }
            boolean untouched = stage == Stage.PIPELINES || stage == Stage.CHECK;
            boolean atFault = failure instanceof InvalidInputException || failure instanceof DeliveryRefusedException;
            return Report.ended(
                    untouched && atFault ? RequestPhase.REFUSED : RequestPhase.FAILED, Outages.describe(failure));
        }
    }

    private Report advance(Journey journey) {
        return switch (journey.progress().stage) {
            case PIPELINES, ENDED -> {
                Pipelines.run(journey);
                yield new Checking(journey).check();
            }
            case CHECK -> new Checking(journey).check();
            case APPROVAL -> new Checking(journey).awaitApproval();
            case DESTROY -> new Running(journey).destroy();
            case COMMIT -> new Committing(journey, pushes).commit();
            case RUN -> new Running(journey).follow();
        };
    }

    /** The time before this flow existed does not count, or a long stop would fail every request that was under way. */
    private Report inTime(Journey journey, Report report) {
        Progress progress = journey.progress();
        Pace pace = journey.pace();
        if (report.phase().isFinal()
                || List.of(RequestPhase.AWAITING_APPROVAL, RequestPhase.BLOCKED).contains(report.phase())) {
            progress.since = null;
        } else if (progress.since == null) {
            progress.since = pace.now();
        } else if (pace.hasPassed(pace.timeout(), progress.since)
                && pace.hasPassed(pace.timeout(), started)
                && !pushes.mayLand(progress.ticket)) {
            return Report.ended(
                    RequestPhase.FAILED,
                    "Gave up after " + GoDuration.format(pace.timeout()) + " (" + report.message()
                            + "). Whatever was started goes on, and asking again picks it up.");
        }
        return report;
    }

    private static RequestStatus statusOf(Journey journey, Report report) {
        Progress progress = journey.progress();
        boolean earlierStands = progress.proposed && report.phase().equals(RequestPhase.REFUSED);
        RequestStatus.Builder status = RequestStatus.builder(report.phase())
                .message(report.message() + (earlierStands ? EARLIER_STANDS : ""))
                .outputs(report.outputs())
                .placements(progress.placements)
                .commits(progress.commits);
        Optional.ofNullable(progress.url).ifPresent(status::url);
        report.plan().ifPresent(status::plan);
        if (report.phase().isFinal()) {
            end(journey, report.phase());
        } else {
            status.retryAfter(report.retryAfter());
        }
        return status.checkpoint(progress.toText()).build();
    }

    private static void end(Journey journey, RequestPhase phase) {
        Progress progress = journey.progress();
        leave(journey);
        if (phase.equals(RequestPhase.READY) || phase.equals(RequestPhase.DELETED)) {
            progress.roots = List.of();
            progress.approved.clear();
        } else if (!journey.settings().sharesRoots() || !journey.intent().isPreview()) {
            quietly(() -> progress.roots.forEach(journey::abandon));
        }
        progress.stage = Stage.ENDED;
        progress.rendered.clear();
        progress.held = null;
        progress.planText = "";
    }

    private static void leave(Journey journey) {
        quietly(journey::leaveBoards);
    }

    /** The status is settled by now. The next call for the request tidies up again. */
    private static void quietly(Runnable tidying) {
        try {
            tidying.run();
        } catch (RuntimeException failure) {
            LoggerFactory.getLogger(Stepper.class)
                    .warn("Could not tidy up after a request: {}", Outages.describe(failure));
        }
    }

    private static Optional<String> text(Value request, String path) {
        return request.find(path)
                .map(value -> value.isString() ? value.asString() : value.toJson())
                .filter(text -> !text.isEmpty());
    }
}

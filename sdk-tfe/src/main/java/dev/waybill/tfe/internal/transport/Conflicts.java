package dev.waybill.tfe.internal.transport;

import dev.waybill.tfe.ConflictException.Reason;
import dev.waybill.tfe.ResponseException;
import dev.waybill.tfe.internal.failure.Failures;
import dev.waybill.tfe.internal.failure.Refusal;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Tells the 409s apart. The API has no error codes, so the request and the server's wording must do. */
final class Conflicts {
    private static final String FORCE = "Wait for it to be released, or use forceUnlock.";
    private static final String PATIENCE = "Try again when the server has read the latest state.";

    /** The first rule that matches the end of the route and some of the wording decides. */
    private static final List<Rule> RULES = List.of(
            new Rule("unlock", "still pending", Reason.STATE_PROCESSING, PATIENCE),
            new Rule("unlock", "locked by run", Reason.LOCKED_BY_RUN, "Wait for the run, or end it."),
            new Rule("unlock", "locked by team", Reason.LOCKED_BY_TEAM, FORCE),
            new Rule("unlock", "locked by user", Reason.LOCKED_BY_USER, FORCE),
            new Rule("unlock", "locked by", Reason.LOCKED, FORCE),
            new Rule("unlock", "", Reason.NOT_LOCKED, "There is no lock to release."),
            new Rule("/lock", "", Reason.LOCKED, "The workspace's lockedBy() tells who holds it."),
            new Rule("/safe-delete", "being processed", Reason.STATE_PROCESSING, PATIENCE),
            new Rule("/safe-delete", "locked", Reason.LOCKED, "Unlock the workspace first."),
            new Rule("/safe-delete", "", Reason.MANAGES_RESOURCES, "Destroy its resources first."),
            new Rule("/state-versions", "lock", Reason.NOT_LOCKED, "Lock the workspace with this token first."));

    private Conflicts() {}

    static Optional<ResponseException> recognise(String route, String body, Refusal refusal) {
        String wording = body.toLowerCase(Locale.ROOT);
        // No source gives the status of an unlock that is refused for a pending state.
        if (refusal.status() != 409 && !(route.endsWith("unlock") && wording.contains("still pending"))) {
            return Optional.empty();
        }
        Rule rule = RULES.stream()
                .filter(candidate -> route.endsWith(candidate.route()) && wording.contains(candidate.wording()))
                .findFirst()
                .orElseGet(() -> route.startsWith("/runs/{}/actions/")
                        ? new Rule(route, "", Reason.RUN_STATUS, "The run's actions() tell what it allows now.")
                        : new Rule(route, "", Reason.OTHER, "Read the object again before retrying."));
        return Optional.of(Failures.get().conflict(refusal, rule.reason(), rule.remedy()));
    }

    private record Rule(String route, String wording, Reason reason, String remedy) {}
}

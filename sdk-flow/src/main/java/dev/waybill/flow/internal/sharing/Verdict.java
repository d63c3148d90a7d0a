package dev.waybill.flow.internal.sharing;

import dev.waybill.flow.internal.engine.Failure;
import dev.waybill.flow.internal.plans.OwnChanges;
import dev.waybill.terraform.Outputs;
import dev.waybill.terraform.Plan;
import dev.waybill.terraform.UnitResult;
import dev.waybill.terraform.UnitStatus;
import java.net.URI;
import java.time.Duration;
import java.util.Collection;
import java.util.Comparator;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/**
 * Where one request stands in one root.
 *
 * @param plan the request's own changes, in a check that passed or a run that is held; empty if they are not known
 * @param outputs the whole root's, which a token may be unable to read though the run succeeded
 */
public record Verdict(
        Kind kind,
        String message,
        Optional<URI> url,
        Optional<Plan> plan,
        Supplier<Outputs> outputs,
        Duration retryAfter) {
    /** From the worst to the best. */
    public enum Kind {
        /** The runner could not do its job. */
        ERROR,
        /** Somebody discarded the run. */
        REJECTED,
        /** Terraform failed, because of this request. */
        AT_FAULT,
        BLOCKED,
        HELD,
        WAITING,
        PASSED
    }

    static Verdict of(Kind kind, String message, Optional<URI> url) {
        return new Verdict(kind, message, url, Optional.empty(), Outputs::empty, Duration.ZERO);
    }

    static Verdict blocked(Failure failure, Optional<URI> url) {
        String hint = failure.missesAVariable()
                ? " With Runner.cli, this flow's lookup must also find the secrets of the root's other requests."
                : "";
        return of(
                Kind.BLOCKED,
                "Terraform fails in the root that this request shares, and not because of it."
                        + " The request carries on when the root is mended." + hint + "\n" + failure.words(),
                url);
    }

    /** Of a run that has not failed. */
    public static Verdict ofRun(UnitResult result, UnaryOperator<Plan> ownPart) {

        if (result.succeeded()) {
            return new Verdict(Kind.PASSED, "", result.url(), Optional.empty(), result::outputs, Duration.ZERO);
        } else if (result.status().equals(UnitStatus.AWAITING_APPROVAL)) {
            return of(Kind.HELD, result.message(), result.url())
                    .withPlan(result.plan().filter(OwnChanges::isDisclosed).map(ownPart));
        }
        return result.status().equals(UnitStatus.RUNNING)
                ? of(Kind.WAITING, result.message(), result.url())
                : of(Kind.REJECTED, "The run was not applied: " + result + ". Ask again for a new one.", result.url());
    }

    public static Verdict atFault(String message, Optional<URI> url) {
        return of(Kind.AT_FAULT, message, url);
    }

    Verdict withPlan(Optional<Plan> own) {
        return new Verdict(kind, message, url, own, outputs, retryAfter);
    }

    public Verdict after(Duration pause) {
        return new Verdict(kind, message, url, plan, outputs, pause);
    }

    public static Optional<Verdict> worstOf(Collection<Verdict> verdicts) {
        return verdicts.stream().min(Comparator.comparing(Verdict::kind));
    }
}

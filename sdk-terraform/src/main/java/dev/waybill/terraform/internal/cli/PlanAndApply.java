package dev.waybill.terraform.internal.cli;

import dev.waybill.terraform.Decision;
import dev.waybill.terraform.Outputs;
import dev.waybill.terraform.Plan;
import dev.waybill.terraform.StateLockedException;
import dev.waybill.terraform.UnitException;
import dev.waybill.terraform.UnitRequest;
import dev.waybill.terraform.UnitResult;
import dev.waybill.terraform.UnitStatus;
import dev.waybill.terraform.internal.cli.WorkingCopy.Checkout;
import dev.waybill.terraform.internal.workdir.PendingPlan;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;

/** Plan, approve, apply: one request to a {@link LocalUnit}. */
final class PlanAndApply {
    private final Session session;
    private final UnitRequest request;
    private final Commands commands;
    private final PendingPlan pending;
    private final StateGuard guard;
    private final SecretTraces traces;
    private final Scripts scripts;
    private final Endpoints endpoints;

    PlanAndApply(Session session) {
        this.session = session;
        request = session.operation().request();
        commands = session.commands();
        pending = session.operation().directory().pendingPlan();
        guard = new StateGuard(session);
        traces = new SecretTraces(session);
        scripts = new Scripts(session.operation(), session.processes());
        endpoints = new Endpoints(session.operation(), session.processes());
    }

    UnitResult run() throws IOException {
        Checkout checkout = session.workingCopy().checkOut();
        Optional<Held> held = heldPlan(checkout);
        Optional<UnitResult.Builder> approved =
                held.isPresent() && held.get().decision().isApproved()
                        ? applyPending(held.get().plan())
                        : Optional.empty();
        UnitResult.Builder result = approved.isPresent() ? approved.get() : planAfresh(checkout, held);
        followUp(result.build());
        return result.revision(checkout.revision())
                .diagnostics(session.processes().warnings())
                .build();
    }

    /** Done when nothing changed too, or the retry after a failure here would report success without it. */
    private void followUp(UnitResult result) throws IOException {
        if (result.succeeded() && !request.isPlanOnly()) {
            scripts.run("postapply");
            if (!request.isDestroy()) {
                endpoints.checkHealth(result.outputs());
            }
        }
    }

    /** The pending plan, and what this request's approval says of it. */
    private record Held(Plan plan, Decision decision) {}

    private Optional<Held> heldPlan(Checkout checkout) throws IOException {
        return pending.madeFrom(checkout.everyInput())
                .filter(plan -> !request.isPlanOnly() && request.isDestroy() == plan.isDestroy())
                // With nobody to honour, a fresh plan is better than an old one.
                .filter(plan -> !request.approval().isAutomatic())
                .map(plan -> new Held(plan, request.approval().decide(plan)));
    }

    /** Applies the very file that was reviewed, unless something that it rests on has changed. */
    private Optional<UnitResult.Builder> applyPending(Plan held) throws IOException {
        if (!session.workingCopy().resume()) {
            return Optional.empty();
        }
        try {
            UnitResult.Builder result = apply(held, pending.file());

            pending.discard();
            return Optional.of(result);
        } catch (StateLockedException e) {
            throw e;
        } catch (UnitException e) {
            pending.discard();
            if (!KnownError.STALE_PLAN.isIn(e)) {
                throw e;
            }
            session.processes().announce("The state has changed since " + held.id() + " was made");
            return Optional.empty();
        }
    }

    private UnitResult.Builder planAfresh(Checkout checkout, Optional<Held> held) throws IOException {
        String inputs = session.workingCopy().adopt(checkout);
        PlanFile file;
        try {
            session.processes().enter("plan");
            scripts.run("preplan");
            file = guard.plan();
            traces.hideIn(file);
            scripts.run("postplan");
        } catch (UnitException e) {
            if (session.workingCopy().wasReplaced()) {
                pending.discard();
            }
            // The units that would supply its variables may be gone already.
            if (request.isDestroy() && KnownError.MISSING_VARIABLE.isIn(e) && guard.nothingExists()) {
                return UnitResult.builder(UnitStatus.UNCHANGED);
            }
            // Someone removed what init installed, such as the shared providers; the next request puts it back.
            if (KnownError.NEEDS_INIT.isIn(e)) {
                session.operation().directory().initialised().delete();
            }
            throw e;
        }
        Plan plan = file.toPlan(inputs, request.isDestroy(), session.processes().masker());
        if (!plan.hasChanges() && !hasUnapprovedScript(plan)) {
            if (!request.isPlanOnly()) {
                pending.discard();
            }
            return UnitResult.builder(UnitStatus.UNCHANGED).plan(plan).outputs(commands.guarded(file.outputs()));
        }
        review(file);
        return request.isPlanOnly()
                ? UnitResult.builder(UnitStatus.PLANNED).plan(plan)
                : decide(plan, file, checkout, file.basis(inputs, plan), held);
    }

    /** A {@code postapply} script may change anything, so it needs the approval even where Terraform changes nothing. */
    private boolean hasUnapprovedScript(Plan plan) {
        return !request.isPlanOnly()
                && scripts.has("postapply")
                && !request.approval().decide(plan).isApproved();
    }

    /** A plan that was held before a webhook changed its mind must not stay to be approved. */
    private void review(PlanFile file) throws IOException {
        try {
            endpoints.review(file.document());
        } catch (UnitException e) {
            if (!request.isPlanOnly()) {
                pending.discard();
            }
            throw e;
        }
    }

    private UnitResult.Builder decide(Plan plan, PlanFile file, Checkout checkout, String basis, Optional<Held> held)
            throws IOException {
        Decision decision = request.approval().decide(plan);
        if (!isWaiting(decision)) {
            pending.discard();
            return decision.isApproved()
                    ? apply(plan, file.path())
                    : UnitResult.builder(UnitStatus.REJECTED).plan(plan).message(decision.reason());
        }
        // With plantimestamp() no two plans are alike, and nobody could approve one before the next replaced it.
        if (held.isPresent() && isWaiting(held.get().decision()) && pending.hasBasis(basis)) {
            return awaiting(held.get());
        }
        pending.save(plan, file.path(), checkout.everyInput(), basis);
        return awaiting(new Held(plan, decision));
    }

    private static boolean isWaiting(Decision decision) {
        return !decision.isApproved() && !decision.isRejected();
    }

    private static UnitResult.Builder awaiting(Held held) {
        return UnitResult.builder(UnitStatus.AWAITING_APPROVAL)
                .plan(held.plan())
                .message(held.decision().reason());
    }

    private UnitResult.Builder apply(Plan plan, Path file) throws IOException {
        boolean emptiesState =
                plan.isDestroy() && session.operation().unit().targets().isEmpty();
        boolean creates = plan.summary().added() + plan.summary().imported() > 0;
        scripts.run("preapply");
        if (creates) {
            guard.expectResources();
        }
        Optional<Outputs> printed = commands.apply(plan, file);
        guard.noteApplied(plan);
        if (creates || emptiesState) {
            guard.remember(creates);
        }
        traces.noteApplied();
        Outputs outputs = emptiesState ? Outputs.empty() : printed.isPresent() ? printed.get() : commands.outputs();
        return UnitResult.builder(UnitStatus.APPLIED).plan(plan).outputs(outputs);
    }
}

package dev.waybill.terraform.internal.cli;

import dev.waybill.terraform.Approval;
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

    PlanAndApply(Session session) {
        this.session = session;
        request = session.operation().request();
        commands = session.commands();
        pending = session.operation().directory().pendingPlan();
        guard = new StateGuard(session);
    }

    UnitResult run() throws IOException {
        Checkout checkout = session.workingCopy().checkOut();
        Optional<UnitResult.Builder> approved = applyPending(checkout);
        UnitResult.Builder result = approved.isPresent() ? approved.get() : planAfresh(checkout);
        return result.revision(checkout.revision())
                .diagnostics(session.processes().warnings())
                .build();
    }

    /** Applies the very file that was reviewed, if it is now approved and nothing that it rests on has changed. */
    private Optional<UnitResult.Builder> applyPending(Checkout checkout) throws IOException {
        Optional<Plan> held = pending.madeFrom(checkout.everyInput());
        if (held.isEmpty()
                || request.isPlanOnly()
                || request.isDestroy() != held.get().isDestroy()
                // With nobody to honour, a fresh plan is better than an old one.
                || request.approval().equals(Approval.automatic())
                || !request.approval().decide(held.get()).isApproved()
                || !session.workingCopy().resume()) {
            return Optional.empty();
        }
        try {
            UnitResult.Builder result = apply(held.get(), pending.file());
            pending.discard();
            return Optional.of(result);
        } catch (StateLockedException e) {
            throw e;
        } catch (UnitException e) {
            pending.discard();
            if (!KnownError.STALE_PLAN.isIn(e)) {
                throw e;
            }
            session.processes()
                    .announce("The state has changed since " + held.get().id() + " was made");
            return Optional.empty();
        }
    }

    private UnitResult.Builder planAfresh(Checkout checkout) throws IOException {
        String inputs = session.workingCopy().adopt(checkout);
        PlanFile file;
        try {
            file = guard.plan();
        } catch (UnitException e) {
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
        if (!request.isPlanOnly()) {
            pending.discard();
        }
        if (!plan.hasChanges()) {
            return UnitResult.builder(UnitStatus.UNCHANGED).plan(plan).outputs(commands.guarded(file.outputs()));
        }
        if (request.isPlanOnly()) {
            return UnitResult.builder(UnitStatus.PLANNED).plan(plan);
        }
        Decision decision = request.approval().decide(plan);
        if (decision.isApproved()) {
            return apply(plan, file.path());
        }
        if (decision.isRejected()) {
            return UnitResult.builder(UnitStatus.REJECTED).plan(plan).message(decision.reason());
        }
        pending.save(plan, file.path(), checkout.everyInput());
        return UnitResult.builder(UnitStatus.AWAITING_APPROVAL).plan(plan).message(decision.reason());
    }

    private UnitResult.Builder apply(Plan plan, Path file) throws IOException {
        boolean emptiesState =
                plan.isDestroy() && session.operation().unit().targets().isEmpty();
        boolean creates = plan.summary().added() + plan.summary().imported() > 0;
        if (creates) {
            guard.expectResources();
        }
        Optional<Outputs> printed = commands.apply(plan, file);
        if (creates || emptiesState) {
            guard.remember(creates);
        }
        Outputs outputs = emptiesState ? Outputs.empty() : printed.isPresent() ? printed.get() : commands.outputs();
        return UnitResult.builder(UnitStatus.APPLIED).plan(plan).outputs(outputs);
    }
}

package dev.waybill.terraform;

import dev.waybill.terraform.CliWorkingCopy.Checkout;
import dev.waybill.terraform.internal.cli.PendingPlan;
import dev.waybill.terraform.internal.cli.PlanFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Pattern;

/** Plan, approve, apply: one request to a {@link CliUnit}. */
final class CliRun {
    private static final Pattern NEEDS_INIT = Pattern.compile("(terraform|tofu)\\s+init|plugins are not installed");

    private final CliSession session;
    private final UnitRequest request;
    private final CliCommands commands;
    private final PendingPlan pending;
    private final CliStateGuard guard;

    CliRun(CliSession session) {
        this.session = session;
        request = session.request();
        commands = session.commands();
        pending = session.directory().pendingPlan();
        guard = new CliStateGuard(session);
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
            if (!says(e, "Saved plan ")) {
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
            if (request.isDestroy() && says(e, "No value for required variable") && guard.nothingExists()) {
                return UnitResult.builder(UnitStatus.UNCHANGED);
            }
            // Someone removed what init installed, such as the shared providers; the next request puts it back.
            if (e.diagnostics().stream()
                    .anyMatch(error -> NEEDS_INIT.matcher(error.toString()).find())) {
                session.directory().initialised().delete();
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

    private static boolean says(UnitException failure, String summary) {
        return failure.diagnostics().stream().anyMatch(error -> error.summary().startsWith(summary));
    }

    private UnitResult.Builder apply(Plan plan, Path file) throws IOException {
        boolean emptiesState = plan.isDestroy() && session.settings().targets().isEmpty();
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

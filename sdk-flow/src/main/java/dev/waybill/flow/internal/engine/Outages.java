package dev.waybill.flow.internal.engine;

import dev.waybill.core.WaybillException;
import dev.waybill.gitstate.DeliveryRefusedException;
import dev.waybill.gitstate.GitException;
import dev.waybill.terraform.StateLockedException;
import dev.waybill.tfe.ConflictException;
import dev.waybill.tfe.TfeException;
import dev.waybill.tfe.internal.failure.Outage;

/** Tells a failure that waiting may cure from one that it will not. */
public final class Outages {
    private Outages() {}

    /** An interruption counts, because it says nothing about the request, nor about those that share its plan. */
    public static boolean isOutage(RuntimeException failure) {
        return Thread.currentThread().isInterrupted()
                || (failure instanceof GitException git && git.isRetryable())
                || (failure instanceof DeliveryRefusedException refusal
                        && refusal.reason().equals(DeliveryRefusedException.Reason.QUEUE_FULL))
                || failure instanceof Secrets.LookupFailed
                || (failure instanceof TfeException tfe && Outage.explains(tfe))
                || failure instanceof ConflictException
                || failure instanceof StateLockedException;
    }

    /** Waybill's own messages say enough without their class. */
    public static String describe(Exception failure) {
        return failure instanceof WaybillException ? String.valueOf(failure.getMessage()) : failure.toString();
    }
}

package dev.waybill.tfe.internal;

import dev.waybill.core.Secret;
import dev.waybill.tfe.Api;
import dev.waybill.tfe.ApiRequest;
import dev.waybill.tfe.runs.ApplyPhase;
import dev.waybill.tfe.runs.PhaseStatus;
import dev.waybill.tfe.runs.PlanPhase;
import java.util.Optional;

/** The log of a run's plan or apply, with the status that the phase had when it was read. */
public record PhaseLog(PhaseStatus status, Optional<Secret> url) {
    public static PhaseLog of(PlanPhase plan) {
        return new PhaseLog(plan.status(), plan.logReadUrl());
    }

    public static PhaseLog of(ApplyPhase apply) {
        return new PhaseLog(apply.status(), apply.logReadUrl());
    }

    /** Up to {@code limit} bytes from the offset; none past the present end, or while there is no log. */
    public byte[] read(Api api, long offset, int limit) {
        if (url.isEmpty()) {
            return new byte[0];
        }
        ApiRequest request = api.signed("GET", url.get());
        return request.query("limit", limit).query("offset", offset).send().bytes();
    }
}

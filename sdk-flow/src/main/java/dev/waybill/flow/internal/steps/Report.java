package dev.waybill.flow.internal.steps;

import dev.waybill.flow.RequestPhase;
import dev.waybill.terraform.Outputs;
import dev.waybill.terraform.Plan;
import java.time.Duration;
import java.util.Optional;

/** What a stage has to say. With the progress, it makes a status. */
record Report(RequestPhase phase, String message, Duration retryAfter, Optional<Plan> plan, Outputs outputs) {
    static Report of(RequestPhase phase, String message, Duration retryAfter) {
        return new Report(phase, message.strip(), retryAfter, Optional.empty(), Outputs.empty());
    }

    static Report ended(RequestPhase phase, String message) {
        return of(phase, message, Duration.ZERO);
    }

    Report after(Duration pause) {
        return new Report(phase, message, pause, plan, outputs);
    }

    Report with(Plan shown) {
        return new Report(phase, message, retryAfter, Optional.of(shown), outputs);
    }

    Report with(Outputs own) {
        return new Report(phase, message, retryAfter, plan, own);
    }
}

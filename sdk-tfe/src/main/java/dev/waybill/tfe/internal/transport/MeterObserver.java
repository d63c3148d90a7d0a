package dev.waybill.tfe.internal.transport;

import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;

/** Times attempts with Micrometer. A class of its own, so that nothing else needs the library at run time. */
public record MeterObserver(MeterRegistry registry) implements RequestObserver {

    @Override
    public void attempted(ApiCall call, int status, Duration elapsed) {
        String outcome = status == 0 ? "none" : Integer.toString(status);
        registry.timer("waybill.tfe.requests", "method", call.method, "route", call.route, "status", outcome)
                .record(elapsed);
    }
}

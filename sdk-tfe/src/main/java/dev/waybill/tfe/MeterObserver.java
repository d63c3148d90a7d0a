package dev.waybill.tfe;

import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;

/** Times attempts with Micrometer. A class of its own, so that nothing else needs the library at run time. */
final class MeterObserver implements RequestObserver {
    private final MeterRegistry registry;

    MeterObserver(MeterRegistry registry) {
        this.registry = registry;
    }

    @Override
    public void attempted(Call call, int status, Duration elapsed) {
        String outcome = status == 0 ? "none" : Integer.toString(status);
        registry.timer("waybill.tfe.requests", "method", call.method, "route", call.route, "status", outcome)
                .record(elapsed);
    }
}

package dev.waybill.flow.internal.engine;

import static java.util.Objects.requireNonNull;

import dev.waybill.flow.RequestStatus;
import io.micrometer.observation.Observation;
import io.micrometer.observation.ObservationRegistry;
import io.micrometer.observation.transport.ReceiverContext;
import io.micrometer.observation.transport.SenderContext;
import java.util.Map;
import java.util.concurrent.Executor;
import java.util.function.Supplier;

/** A flow's observations. Their tags never hold the name of a request or a secret. */
public record Tracing(ObservationRegistry registry, String promise) {
    /**
     * Observes a step. The first one's span writes its headers into {@code trace}, and each later one continues from
     * them, as a message's consumer does from its producer.
     */
    public RequestStatus step(Map<String, String> trace, String action, Supplier<RequestStatus> step) {
        Observation observation = Observation.createNotStarted("waybill.flow.step", () -> contextOf(trace), registry)
                .lowCardinalityKeyValue("promise", promise)
                .lowCardinalityKeyValue("action", action)
                .lowCardinalityKeyValue("phase", "none");
        return requireNonNull(observation.observe(() -> {
            RequestStatus status = step.get();
            observation.lowCardinalityKeyValue("phase", status.phase().value());
            return status;
        }));
    }

    /** Observes a part of the current step. */
    public <T> T part(String name, Supplier<T> part) {
        return requireNonNull(named(name).observe(part));
    }

    /** Starts a thread for each task, which ends with it, so that a flow has nothing to close. */
    public Executor executor() {
        return task -> {
            // Made here, since an observation takes its parent from the thread that makes it.
            Observation observation = named("background");
            Thread thread = new Thread(() -> observation.observe(task), "waybill-flow");
            thread.setDaemon(true);
            thread.start();
        };
    }

    private Observation named(String name) {
        return Observation.createNotStarted("waybill.flow." + name, registry)
                .lowCardinalityKeyValue("promise", promise);
    }

    private static Observation.Context contextOf(Map<String, String> trace) {
        if (trace.isEmpty()) {
            SenderContext<Map<String, String>> first =
                    new SenderContext<>((carrier, key, value) -> trace.put(key, value));
            first.setCarrier(trace);
            return first;
        }
        ReceiverContext<Map<String, String>> later = new ReceiverContext<>(Map::get);
        later.setCarrier(trace);
        return later;
    }
}

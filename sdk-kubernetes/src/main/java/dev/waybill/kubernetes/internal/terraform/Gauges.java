package dev.waybill.kubernetes.internal.terraform;

import dev.waybill.core.Value;
import dev.waybill.kubernetes.internal.pass.Outcome;
import dev.waybill.kubernetes.internal.pass.Pass;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The objects of one kind that need a person, and for how long they have. Each start is kept in the object's state, so
 * that neither a retry nor a restart sets it back. Thread-safe.
 */
final class Gauges implements AutoCloseable {
    private static final String SINCE = "since";
    private static final String AWAITING = "awaiting_approval";
    private static final String DRIFTED = "drifted";
    private static final String FAILED = "failed";
    private static final String LOCKED = "locked";

    private record Series(String namespace, String name, String state) {}

    private record Published(Instant since, Meter gauge) {}

    private final MeterRegistry meters;
    private final String api;
    private final List<Meter> counts = new ArrayList<>();
    private final Map<Series, Published> published = new ConcurrentHashMap<>();

    Gauges(MeterRegistry meters, String api) {
        this.meters = meters;
        this.api = api;
        for (String state : List.of(AWAITING, DRIFTED, FAILED, LOCKED)) {
            counts.add(Gauge.builder("waybill.terraform.objects", () -> count(state))
                    .description("Terraform objects in a state that needs a person")
                    .tags("api", api, "state", state)
                    .register(meters));
        }
    }

    /** Call when a plan shows drift that was not repaired. It counts until the object is next ready. */
    static void noteDrift(Pass pass) {
        Map<String, String> since = recorded(pass);
        since.putIfAbsent(DRIFTED, now(pass));
        save(pass, since);
    }

    /** Call once the outcome is in the status. */
    void note(Pass pass, Outcome outcome) {
        Map<String, String> since = recorded(pass);
        // A run that is under way has settled nothing yet.
        if (!outcome.reason().equals("Progressing")) {
            boolean locked = outcome.reason().equals(StatusReport.LOCK_HELD);
            Map<String, Boolean> states = new HashMap<>();
            states.put(
                    AWAITING,
                    outcome.reason().equals(StatusReport.PLANNED)
                            && pass.written().has("status.plan.pending"));
            states.put(DRIFTED, since.containsKey(DRIFTED) && !outcome.isReady());
            states.put(FAILED, outcome.warning() && !locked && !outcome.reason().equals(StatusReport.DRIFTED));
            states.put(LOCKED, locked);
            states.forEach((state, holds) -> {
                if (holds) {
                    since.putIfAbsent(state, now(pass));
                } else {
                    since.remove(state);
                }
            });
            save(pass, since);
        }
        publish(pass.namespace(), pass.name(), since, pass.clock());
    }

    void forget(String namespace, String name) {
        List.of(AWAITING, DRIFTED, FAILED, LOCKED).forEach(state -> withdraw(new Series(namespace, name, state)));
    }

    @Override
    public void close() {
        published.keySet().forEach(this::withdraw);
        counts.forEach(meters::remove);
    }

    private void publish(String namespace, String name, Map<String, String> starts, Clock clock) {
        for (String state : List.of(AWAITING, DRIFTED, FAILED, LOCKED)) {
            Series series = new Series(namespace, name, state);
            Optional<Instant> since = Optional.ofNullable(starts.get(state))
                    .map(start -> Value.of(start).asInstant());
            if (!since.equals(Optional.ofNullable(published.get(series)).map(Published::since))) {
                withdraw(series);
                since.ifPresent(start -> published.put(series, new Published(start, age(series, start, clock))));
            }
        }
    }

    private Meter age(Series series, Instant since, Clock clock) {
        return Gauge.builder(
                        "waybill.terraform.state",
                        () -> Math.max(
                                0, Duration.between(since, clock.instant()).toSeconds()))
                .description("How long a Terraform object has been in a state that needs a person")
                .baseUnit("seconds")
                .tags("api", api, "state", series.state(), "namespace", series.namespace(), "name", series.name())
                .register(meters);
    }

    private void withdraw(Series series) {
        Optional.ofNullable(published.remove(series)).ifPresent(old -> meters.remove(old.gauge()));
    }

    private long count(String state) {
        return published.keySet().stream()
                .filter(series -> series.state().equals(state))
                .count();
    }

    private static Map<String, String> recorded(Pass pass) {
        return new TreeMap<>(pass.state().find(SINCE).map(Value::asStringMap).orElse(Map.of()));
    }

    private static void save(Pass pass, Map<String, String> since) {
        if (!since.equals(recorded(pass))) {
            pass.saveState(
                    since.isEmpty() ? pass.state().without(SINCE) : pass.state().with(SINCE, since));
        }
    }

    private static String now(Pass pass) {
        return pass.now().truncatedTo(ChronoUnit.SECONDS).toString();
    }
}

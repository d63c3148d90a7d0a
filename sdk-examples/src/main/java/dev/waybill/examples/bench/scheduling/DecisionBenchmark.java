package dev.waybill.examples.bench.scheduling;

import dev.waybill.core.FileSet;
import dev.waybill.pipeline.DestinationSelector;
import dev.waybill.scheduling.Destination;
import dev.waybill.scheduling.Schedule;
import dev.waybill.scheduling.Scheduler;
import dev.waybill.scheduling.Work;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/**
 * One scheduling decision, against a scan that only finds the eligible destinations. Each request selects a zone and a
 * team that ten destinations share. Either label alone matches more as the fleet grows, and the requests cycle through
 * 100 selectors spread over the whole fleet.
 */
@State(Scope.Thread)
public class DecisionBenchmark {
    private static final int MATCHES = 10;
    private static final int ZONES = 10;
    private static final int REQUESTS = 100;

    @Param({"1000", "10000"})
    public int destinations;

    private Scheduler scheduler = Scheduler.of(List.of());
    private List<Map<String, String>> plainLabels = List.of();
    private List<Work> requests = List.of();
    private int next;

    /** Made by JMH. */
    public DecisionBenchmark() {}

    /** Builds the fleet, and checks that both methods find the same destinations. */
    @Setup
    public void prepare() {
        int cells = destinations / MATCHES;
        scheduler = Scheduler.of(IntStream.range(0, destinations)
                .mapToObj(i -> Destination.builder("site-" + i)
                        .labels(selector(i % cells))
                        .label("host", "host-" + i)
                        .build())
                .toList());
        plainLabels = scheduler.destinations().stream()
                .map(destination -> Map.copyOf(destination.labels()))
                .toList();
        requests = IntStream.range(0, REQUESTS)
                .mapToObj(i -> Work.builder()
                        .promise("s3")
                        .pipeline("configure")
                        .resource("default", "bucket-" + i)
                        .files(FileSet.builder().add("main.tf", "").build())
                        .selectors(List.of(DestinationSelector.of(selector(i * 37 % cells))))
                        .build())
                .toList();
        for (Work work : requests) {
            List<Destination> eligible =
                    scheduler.schedule(work).groups().get(0).eligible();
            if (eligible.size() != MATCHES || !eligible.equals(scan(work))) {
                throw new IllegalStateException("The scheduler and the scan disagree about " + work);
            }
        }
    }

    /** Finds the eligible destinations and chooses one. */
    @Benchmark
    public Schedule indexed() {
        return scheduler.schedule(nextRequest());
    }

    /** Tests each destination's labels, held in a hash map, stopping at its first mismatch. */
    @Benchmark
    public List<Destination> linearScan() {
        return scan(nextRequest());
    }

    private List<Destination> scan(Work work) {
        Map<String, String> selector = work.groups().get(0).selector();
        String[] keys = selector.keySet().toArray(String[]::new);
        String[] values = selector.values().toArray(String[]::new);
        List<Destination> eligible = new ArrayList<>();
        for (int i = 0; i < plainLabels.size(); i++) {
            Map<String, String> labels = plainLabels.get(i);
            int matched = 0;
            while (matched < keys.length && values[matched].equals(labels.get(keys[matched]))) {
                matched++;
            }
            if (matched == keys.length) {
                eligible.add(scheduler.destinations().get(i));
            }
        }
        return eligible;
    }

    private Work nextRequest() {
        next = (next + 1) % REQUESTS;
        return requests.get(next);
    }

    private static Map<String, String> selector(int cell) {
        return Map.of("zone", "zone-" + cell % ZONES, "team", "team-" + cell / ZONES);
    }
}

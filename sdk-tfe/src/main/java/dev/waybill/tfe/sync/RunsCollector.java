package dev.waybill.tfe.sync;

import dev.waybill.core.Value;
import dev.waybill.core.WaybillException;
import dev.waybill.tfe.TfeClient;
import dev.waybill.tfe.runs.Run;
import dev.waybill.tfe.sync.internal.agents.AgentDemand;
import dev.waybill.tfe.sync.internal.agents.VerbatimName;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.MultiGauge;
import io.micrometer.core.instrument.Tags;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Publishes an agent pool's unfinished runs as gauges, under the HCP Terraform Operator's names: {@code hcp_tf_runs}
 * for each {@code run_status}, and {@code hcp_tf_runs_total}. Both have the labels {@code agent_pool_id} and {@code
 * agent_pool_name}. It needs Micrometer, which is otherwise optional.
 *
 * <pre>{@code
 * RunsCollector collector = RunsCollector.of(tfe, registry);
 * collector.collect(RunsCollectorSpec.of("acme", Ref.byName("datacenter")));   // every 15 seconds, say
 * }</pre>
 *
 * <p>The gauges always come from the latest pass. After one that fails or is paused, and after {@link #close}, there
 * are none, so a stale count is never scraped. Thread-safe, and starts no thread. Use one for each pool, and keep
 * it until you close it: the gauges of one that has been garbage collected read NaN.
 */
public final class RunsCollector implements AutoCloseable {
    private static final String BY_STATUS = "hcp_tf_runs";
    private static final String TOTAL = "hcp_tf_runs_total";

    /** These have a series even at zero, as in the operator. Any other status has one while a run is in it. */
    private static final List<String> ALWAYS_PUBLISHED = List.of("""
            pending fetching fetching_completed pre_plan_running pre_plan_completed queuing plan_queued planning
            planned post_plan_running post_plan_completed post_plan_awaiting_decision cost_estimating cost_estimated
            policy_checking policy_override policy_checked planned_and_saved confirmed pre_apply_running
            pre_apply_completed queuing_apply apply_queued applying post_apply_running post_apply_completed applied
            planned_and_finished policy_soft_failed errored discarded canceled""".split("\\s+"));

    private final TfeClient tfe;
    private final TfeSync sync;
    private final SyncStore store = SyncStore.inMemory();
    private final MultiGauge byStatus;
    private final MultiGauge total;
    private final boolean publishesTotal;
    private volatile Map<String, Integer> counts = Map.of();
    private boolean closed;

    private RunsCollector(TfeClient tfe, MeterRegistry registry) {
        this.tfe = tfe;
        this.sync = TfeSync.of(tfe);
        this.publishesTotal = VerbatimName.keepApart(registry, TOTAL, BY_STATUS);
        this.byStatus = MultiGauge.builder(BY_STATUS)
                .description("Unfinished runs of an agent pool, by status")
                .register(registry);
        this.total = MultiGauge.builder(TOTAL)
                .description("Unfinished runs of an agent pool")
                .register(registry);
    }

    /**
     * Makes a collector, which publishes nothing before its first pass. It owns neither client nor registry. A
     * Prometheus registry would drop {@code _total} from the second gauge's name, so that one name is exempted from its
     * naming convention. Under an older Prometheus client, which refuses the name, that gauge is left out.
     */
    @SuppressWarnings("exports") // Micrometer is optional, so a caller of this requires it too.
    public static RunsCollector of(TfeClient tfe, MeterRegistry registry) {
        return new RunsCollector(tfe, registry);
    }

    /**
     * Makes one pass: reads the pool and every page of its runs, and replaces the gauges. The server allows 30 such
     * pages a minute. The spec may differ from the last one, but not in its organization.
     *
     * @throws MissingReferenceException if there is no such pool
     */
    public synchronized void collect(RunsCollectorSpec spec) {
        if (closed) {
            throw new WaybillException("Cannot collect " + spec + ": the collector is closed. Make another.");
        }
        if (spec.isPaused()) {
            withdraw();
            return;
        }
        try {
            Value pool = sync.plan(spec, store).apply().details().get("agentPool");
            String name = pool.get("name").asString();
            counts = count(AgentDemand.unfinishedRuns(tfe, spec.organization(), name));
            publish(Tags.of("agent_pool_id", pool.get("id").asString(), "agent_pool_name", name));
        } catch (RuntimeException failure) {
            withdraw();
            throw failure;
        }
    }

    /** Removes the gauges, once any pass under way has ended. */
    @Override
    public synchronized void close() {
        closed = true;
        withdraw();
    }

    private static Map<String, Integer> count(Iterable<Run> runs) {
        Map<String, Integer> counts = new LinkedHashMap<>();
        ALWAYS_PUBLISHED.forEach(status -> counts.put(status, 0));
        Set<String> seen = new HashSet<>();
        for (Run run : runs) {
            if (seen.add(run.id())) {
                counts.merge(run.status().value(), 1, Integer::sum);
            }
        }
        return counts;
    }

    /** A series that stays is not registered again, so that no scrape misses it. */
    private void publish(Tags pool) {
        List<MultiGauge.Row<?>> rows = new ArrayList<>();
        for (String status : counts.keySet()) {
            rows.add(MultiGauge.Row.of(pool.and("run_status", status), () -> counts.getOrDefault(status, 0)));
        }
        byStatus.register(rows);
        if (publishesTotal) {
            total.register(List.of(MultiGauge.Row.of(
                    pool,
                    () -> counts.values().stream().mapToInt(Integer::intValue).sum())));
        }
    }

    private void withdraw() {
        byStatus.register(List.of());
        total.register(List.of());
    }
}

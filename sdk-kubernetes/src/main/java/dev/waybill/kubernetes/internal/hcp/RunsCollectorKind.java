package dev.waybill.kubernetes.internal.hcp;

import dev.waybill.kubernetes.internal.hcp.Connections.Connection;
import dev.waybill.kubernetes.internal.pass.Outcome;
import dev.waybill.kubernetes.internal.pass.Pass;
import dev.waybill.tfe.sync.DeletionPolicy;
import dev.waybill.tfe.sync.Ref;
import dev.waybill.tfe.sync.RunsCollector;
import dev.waybill.tfe.sync.RunsCollectorSpec;
import dev.waybill.tfe.sync.SyncResult;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Translates a {@code RunsCollector}, whose gauges exist only while its passes succeed. */
final class RunsCollectorKind extends SyncedKind {
    private record Collecting(String poolId, String organization, Connection connection) {}

    private record Active(Collecting what, RunsCollector collector) {}

    private final Map<String, Active> byObject = new HashMap<>();

    RunsCollectorKind(HcpSettings settings) {
        super(settings, HcpObjects.RunsCollectorObject.class, Duration.ofSeconds(15));
    }

    @Override
    public Outcome reconcile(Pass pass) {
        boolean collected = false;
        try {
            Outcome outcome = super.reconcile(pass);
            collected = outcome.isReady();
            return outcome;
        } finally {
            if (!collected) {
                withdraw(pass.toString());
            }
        }
    }

    @Override
    Outcome sync(Pass pass) {
        RunsCollectorSpec spec = RunsCollectorSpec.fromManifest(pass.object());
        Connection connection = connect(pass);
        SyncResult result = step(pass, connection, spec);
        copyToStatus(pass, result, "agentPool");
        String poolId = result.details().get("agentPool.id").asString();
        Optional<RunsCollector> collector =
                claim(pass.toString(), new Collecting(poolId, spec.organization(), connection));
        if (collector.isEmpty()) {
            return Outcome.waiting("Duplicate", "Another RunsCollector publishes the gauges of " + poolId + ".");
        }
        collector.get().collect(RunsCollectorSpec.of(spec.organization(), Ref.byId(poolId)));
        return Outcome.ready("Collecting", "The runs of " + poolId + " are published as metrics.");
    }

    /** Two collectors of one pool would have the same series, and the first to stop would take the other's away. */
    private synchronized Optional<RunsCollector> claim(String object, Collecting what) {
        Active own = byObject.get(object);
        if (own != null && own.what().equals(what)) {
            return Optional.of(own.collector());
        }
        withdraw(object);
        if (byObject.values().stream().anyMatch(other -> other.what().poolId().equals(what.poolId()))) {
            return Optional.empty();
        }
        RunsCollector collector = RunsCollector.of(what.connection().tfe(), settings.meters());
        byObject.put(object, new Active(what, collector));
        return Optional.of(collector);
    }

    private synchronized void withdraw(String object) {
        Optional.ofNullable(byObject.remove(object))
                .ifPresent(active -> active.collector().close());
    }

    @Override
    Outcome destroy(Pass pass, DeletionPolicy policy) {
        return Outcome.ready("Released", "A RunsCollector owns nothing on the server.");
    }

    @Override
    public void forget(String namespace, String name) {
        withdraw(namespace + "/" + name);
        super.forget(namespace, name);
    }

    @Override
    public synchronized void close() {
        List.copyOf(byObject.keySet()).forEach(this::withdraw);
        super.close();
    }
}

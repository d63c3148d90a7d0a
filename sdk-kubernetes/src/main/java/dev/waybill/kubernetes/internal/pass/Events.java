package dev.waybill.kubernetes.internal.pass;

import dev.waybill.core.Value;
import dev.waybill.core.WaybillException;
import dev.waybill.kubernetes.internal.cluster.Cluster;
import dev.waybill.kubernetes.internal.cluster.ResourceType;
import java.time.Clock;
import java.time.temporal.ChronoUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One object's events. They only inform, so failing to record one fails nothing else. */
final class Events {
    private static final Logger LOG = LoggerFactory.getLogger(Events.class);
    private static final int MESSAGE_LIMIT = 1024;

    private final Cluster cluster;
    private final Value object;
    private final Clock clock;

    Events(Cluster cluster, Value object, Clock clock) {
        this.cluster = cluster;
        this.object = object;
        this.clock = clock;
    }

    void record(Outcome outcome) {
        String kind = object.get("kind").asString();
        String namespace = object.get("metadata.namespace").asString();
        String name = object.get("metadata.name").asString();
        String now = clock.instant().truncatedTo(ChronoUnit.SECONDS).toString();
        LOG.info("{} {}/{}: {}: {}", kind, namespace, name, outcome.reason(), outcome.message());
        Value event = Value.emptyMap()
                .with("metadata.generateName", name + "-")
                .with("involvedObject.apiVersion", object.get("apiVersion"))
                .with("involvedObject.kind", kind)
                .with("involvedObject.namespace", namespace)
                .with("involvedObject.name", name)
                .with("involvedObject.uid", object.get("metadata.uid"))
                .with("type", outcome.warning() ? "Warning" : "Normal")
                .with("reason", outcome.reason())
                .with("message", StatusDraft.shortened(outcome.message(), MESSAGE_LIMIT))
                .with("source.component", "waybill")
                .with("firstTimestamp", now)
                .with("lastTimestamp", now)
                .with("count", 1);
        try {
            cluster.create(ResourceType.EVENT, namespace, event);
        } catch (WaybillException e) {
            LOG.warn("No event was recorded for {} {}/{}: {}", kind, namespace, name, e.getMessage());
        }
    }
}

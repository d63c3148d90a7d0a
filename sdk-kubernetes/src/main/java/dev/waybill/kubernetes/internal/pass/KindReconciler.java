package dev.waybill.kubernetes.internal.pass;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Value;
import dev.waybill.core.WaybillException;
import dev.waybill.core.internal.Backoff;
import dev.waybill.kubernetes.internal.cluster.Cluster;
import dev.waybill.kubernetes.internal.cluster.ResourceType;
import dev.waybill.kubernetes.internal.cluster.Watched;
import dev.waybill.kubernetes.internal.cluster.Watches;
import io.javaoperatorsdk.operator.api.monitoring.Metrics;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.EventSourceContext;
import io.javaoperatorsdk.operator.api.reconciler.Reconciler;
import io.javaoperatorsdk.operator.api.reconciler.UpdateControl;
import io.javaoperatorsdk.operator.processing.event.Event;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import io.javaoperatorsdk.operator.processing.event.source.AbstractEventSource;
import io.javaoperatorsdk.operator.processing.event.source.Cache;
import io.javaoperatorsdk.operator.processing.event.source.EventSource;
import io.javaoperatorsdk.operator.processing.event.source.ResourceAction;
import io.javaoperatorsdk.operator.processing.event.source.controller.ResourceEvent;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The frame around every pass: the finalizer, failures, the status, the event and the time of the next pass. */
public final class KindReconciler<P extends Watched> implements Reconciler<P> {
    private static final Logger LOG = LoggerFactory.getLogger(KindReconciler.class);
    private static final Backoff BACKOFF = Backoff.doubling(Duration.ofSeconds(1), Duration.ofSeconds(256));

    private final Kind kind;
    private final ResourceType type;
    private final Cluster cluster;
    private final Watches watches;
    private final Scope scope;
    private final MeterRegistry meters;
    private final Wakeups<P> wakeups = new Wakeups<>();
    private final Map<ResourceID, Recollection> known = new ConcurrentHashMap<>();

    /** What is kept between an object's passes. Losing it costs at most a repeated event. */
    private static final class Recollection {
        final Watches.Reader reader;
        String lastEvent = "";
        int failures;

        Recollection(Watches.Reader reader) {
            this.reader = reader;
        }
    }

    private static final class Wakeups<P extends Watched> extends AbstractEventSource<Void, P> {
        volatile @Nullable Cache<P> objects;

        Wakeups() {
            super(Void.class, "neighbours");
        }

        void wake(ResourceID id) {
            getEventHandler().handleEvent(new Event(id));
        }

        /** Unlike {@link #wake}, this reaches an object of which the Operator SDK keeps no record. */
        void announceIfPresent(ResourceID id) {
            Optional.ofNullable(objects)
                    .flatMap(cache -> cache.get(id))
                    .ifPresent(object ->
                            getEventHandler().handleEvent(new ResourceEvent(ResourceAction.ADDED, id, object)));
        }

        @Override
        public Set<Void> getSecondaryResources(P primary) {
            return Set.of();
        }
    }

    public KindReconciler(Kind kind, Cluster cluster, Watches watches, Scope scope, MeterRegistry meters) {
        this.kind = kind;
        this.cluster = cluster;
        this.watches = watches;
        this.scope = scope;
        this.meters = meters;
        type = ResourceType.of(kind.type());
    }

    /**
     * For the settings of the operator that runs this. Once a deletion is handled, the Operator SDK drops every event
     * that has come for that name meanwhile, a new object's included. Only its metrics are told when it has done so.
     */
    public Metrics deletionListener() {
        return new Metrics() {
            @Override
            public void cleanupDone(ResourceID id, Map<String, Object> metadata) {
                wakeups.announceIfPresent(id);
            }
        };
    }

    @Override
    public List<EventSource<?, P>> prepareEventSources(EventSourceContext<P> context) {
        wakeups.objects = context.getPrimaryCache();
        return List.of(wakeups);
    }

    @Override
    public UpdateControl<P> reconcile(P watched, Context<P> context) {
        ResourceID id = ResourceID.fromResource(watched);
        String namespace = watched.getMetadata().getNamespace();
        Recollection memory =
                known.computeIfAbsent(id, unused -> new Recollection(watches.new Reader(() -> wakeups.wake(id))));
        Optional<Duration> next;
        memory.reader.beginPass();
        try {
            Optional<Value> object =
                    context.isPrimaryResourceDeleted() ? Optional.empty() : cluster.find(type, namespace, id.getName());
            next = object.flatMap(found -> pass(new Pass(cluster, kind, found, memory.reader, scope), memory));
        } catch (WaybillException e) {
            if (!Thread.currentThread().isInterrupted()) {
                LOG.warn("{} {}/{}: {}", type.kind(), namespace, id.getName(), e.getMessage());
            }
            next = Optional.of(backOff(memory));
        }
        if (next.isEmpty()) {
            known.remove(id);
            memory.reader.forget();
            kind.forget(namespace, id.getName());
            return UpdateControl.noUpdate();
        }
        memory.reader.endPass();
        return UpdateControl.<P>noUpdate().rescheduleAfter(next.get());
    }

    /** Returns the pause before the next pass, or nothing if there is to be none. */
    private Optional<Duration> pass(Pass pass, Recollection memory) {
        boolean deleting = pass.object().has("metadata.deletionTimestamp");
        if (!pass.hasFinalizer(kind.finalizer())) {
            if (deleting) {
                return Optional.empty();
            }
            pass.setFinalizer(kind.finalizer(), true);
        }
        Timer.Sample timer = Timer.start(meters);
        Outcome outcome = attempt(pass, deleting, memory);
        timer.stop(meters.timer(
                "waybill.passes", "kind", type.kind(), "api", type.apiVersion(), "reason", outcome.reason()));
        if (Thread.currentThread().isInterrupted()) {
            // Whoever leads next reports on the object.
            return Optional.of(resync());
        }
        String news = pass.generation() + " " + outcome.reason() + " " + outcome.message();
        if (!news.equals(memory.lastEvent)) {
            memory.lastEvent = news;
            pass.event(outcome);
        }
        if (deleting && outcome.isReady()) {
            pass.setFinalizer(kind.finalizer(), false);
            return Optional.empty();
        }
        pass.report(outcome);
        kind.reported(pass, outcome);
        return outcome.next().or(() -> Optional.of(resync()));
    }

    private Outcome attempt(Pass pass, boolean deleting, Recollection memory) {
        try {
            Outcome outcome = deleting ? kind.delete(pass) : kind.reconcile(pass);
            memory.failures = 0;
            return outcome;
        } catch (InvalidInputException e) {
            return Outcome.failed("Invalid", String.valueOf(e.getMessage()));
        } catch (WaybillException e) {
            return Outcome.failed("Error", String.valueOf(e.getMessage())).after(backOff(memory));
        } catch (RuntimeException e) {
            LOG.error("{} {} failed unexpectedly", type.kind(), pass, e);
            return Outcome.failed("Error", "Unexpected " + e.getClass().getName() + "; see the controller's log")
                    .after(backOff(memory));
        }
    }

    private Duration backOff(Recollection memory) {
        Duration pause = BACKOFF.after(++memory.failures);
        return pause.compareTo(resync()) < 0 ? pause : resync();
    }

    private Duration resync() {
        return scope.resyncOf(kind);
    }
}

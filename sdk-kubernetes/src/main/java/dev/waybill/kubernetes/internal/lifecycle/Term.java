package dev.waybill.kubernetes.internal.lifecycle;

import dev.waybill.core.WaybillException;
import dev.waybill.kubernetes.internal.cluster.Cluster;
import dev.waybill.kubernetes.internal.cluster.Watched;
import dev.waybill.kubernetes.internal.cluster.Watches;
import dev.waybill.kubernetes.internal.pass.Kind;
import dev.waybill.kubernetes.internal.pass.KindReconciler;
import dev.waybill.kubernetes.internal.pass.Pass;
import dev.waybill.kubernetes.internal.pass.Scope;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.javaoperatorsdk.operator.Operator;
import io.javaoperatorsdk.operator.OperatorException;
import io.javaoperatorsdk.operator.api.config.ResolvedControllerConfiguration;
import io.javaoperatorsdk.operator.api.config.informer.InformerConfiguration;
import io.javaoperatorsdk.operator.api.reconciler.Constants;
import io.javaoperatorsdk.operator.processing.event.rate.LinearRateLimiter;
import io.javaoperatorsdk.operator.processing.retry.GenericRetry;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The kinds at work, from taking the lead until losing it. Each has its own threads, so none can starve another. */
public final class Term implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Term.class);
    private static final Duration STOP_TIMEOUT = Duration.ofMinutes(5);
    private static final long LIST_PAGE = 200;

    private final KubernetesClient client;
    private final Scope scope;
    private final List<Kind> kinds;
    private final Watches watches;
    private final List<Operator> operators = new ArrayList<>();
    private final List<ExecutorService> workers = new ArrayList<>();

    private Term(KubernetesClient client, Scope scope, List<Kind> kinds) {
        this.client = client;
        this.scope = scope;
        this.kinds = kinds;
        watches = new Watches(client, scope.namespaces());
    }

    /** Starts the kinds, which it then owns, and returns once they are watching. */
    public static Term start(KubernetesClient client, Scope scope, List<Kind> kinds, MeterRegistry meters) {
        Term term = new Term(client, scope, kinds);
        try {
            InstalledKinds.among(kinds, new Cluster(client), scope)
                    .forEach(kind -> term.run(kind, kind.type(), meters));
            return term;
        } catch (OperatorException | WaybillException e) {
            term.close();
            throw new WaybillException("The controllers could not start watching: " + e.getMessage(), e);
        }
    }

    /** Fails, with the remedy, if a kind is not installed or may not be listed. */
    public static void check(KubernetesClient client, Scope scope, List<Kind> kinds) {
        Cluster cluster = new Cluster(client);
        InstalledKinds.among(kinds, cluster, scope)
                .forEach(kind -> InstalledKinds.requireListable(kind, cluster, scope));
    }

    private <P extends Watched> void run(Kind kind, Class<P> type, MeterRegistry meters) {
        String name = "waybill-" + HasMetadata.getFullResourceName(type);
        // The queue has no limit, so the only work to be discarded is what arrives while the term ends.
        ExecutorService threads = new ThreadPoolExecutor(
                kind.workers(),
                kind.workers(),
                0,
                TimeUnit.SECONDS,
                new LinkedBlockingQueue<>(),
                work -> new Thread(work, name),
                new ThreadPoolExecutor.DiscardPolicy());
        workers.add(threads);
        KindReconciler<P> reconciler = new KindReconciler<>(kind, new Cluster(client), watches, scope, meters);
        Operator operator = new Operator(settings -> settings.withKubernetesClient(client)
                .withCloseClientOnStop(false)
                .withExecutorService(threads)
                .withMetrics(reconciler.deletionListener())
                .checkingCRDAndValidateLocalModel(false)
                // The default handler ends the JVM, which is the embedder's.
                .withInformerStoppedHandler((informer, failure) -> {
                    if (failure != null) {
                        LOG.error("{} has stopped watching", name, failure);
                    }
                }));
        operators.add(operator);
        InformerConfiguration<P> selection = InformerConfiguration.builder(type)
                .withName(name)
                .withNamespaces(scope.namespaces().isEmpty() ? Constants.DEFAULT_NAMESPACES_SET : scope.namespaces())
                .withLabelSelector(scope.labelSelector().orElse(null))
                .withInformerListLimit(LIST_PAGE)
                .withOnUpdateFilter((now, before) -> !wishes(now).equals(wishes(before)))
                .buildForController();
        operator.register(
                reconciler,
                new ResolvedControllerConfiguration<>(
                        name,
                        /* generationAware= */ false,
                        KindReconciler.class.getName(),
                        GenericRetry.defaultLimitedExponentialRetry().withoutMaxAttempts(),
                        LinearRateLimiter.deactivatedRateLimiter(),
                        /* maxReconciliationInterval= */ null,
                        // A pass keeps the finalizer itself, and some of upstream's would be refused here.
                        null,
                        Map.of(),
                        name,
                        operator.getConfigurationService(),
                        selection,
                        /* triggerReconcilerOnAllEvents= */ true,
                        /* workflowSpec= */ null));
        operator.start();
    }

    /** What a user can change to ask for something. The status and the state, which a pass writes, are not in it. */
    private static List<Object> wishes(Watched object) {
        var metadata = object.getMetadata();
        Map<String, String> annotations =
                new HashMap<>(Objects.requireNonNullElse(metadata.getAnnotations(), Map.of()));
        annotations.remove(Pass.STATE);
        return List.of(metadata.getUid(), metadata.getGeneration(), annotations, object.isMarkedForDeletion());
    }

    public boolean isWatching() {
        return operators.stream().allMatch(operator -> operator.getRuntimeInfo().allEventSourcesAreHealthy());
    }

    /** Interrupts the passes under way, and waits for them to end. */
    @Override
    public void close() {
        workers.forEach(ExecutorService::shutdownNow);
        watches.close();
        try {
            for (ExecutorService threads : workers) {
                if (!threads.awaitTermination(STOP_TIMEOUT.toSeconds(), TimeUnit.SECONDS)) {
                    LOG.warn("A pass was still going {} after it was interrupted", STOP_TIMEOUT);
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        for (Operator operator : operators) {
            // Stopping leaves this pool's thread, which would keep the JVM from ending.
            ExecutorService timers = operator.getConfigurationService()
                    .getExecutorServiceManager()
                    .scheduledExecutorService();
            operator.stop();
            timers.shutdownNow();
        }
        kinds.forEach(Kind::close);
    }
}

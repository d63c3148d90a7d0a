package dev.waybill.kubernetes;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Json;
import dev.waybill.core.WaybillException;
import dev.waybill.scheduling.Destination;
import dev.waybill.scheduling.Scheduler;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.dsl.base.ResourceDefinitionContext;
import io.fabric8.kubernetes.client.informers.SharedIndexInformer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A {@link Scheduler} kept current from a cluster's Kratix {@code Destination} objects.
 *
 * <pre>{@code
 * try (ClusterScheduler destinations = ClusterScheduler.watch(kubernetes)) {
 *     Schedule schedule = destinations.current().schedule(work);
 * }
 * }</pre>
 *
 * <p>It needs {@code list} and {@code watch} on {@code destinations.platform.kratix.io}. While the API server cannot be
 * reached it keeps what it last saw and goes on trying. Thread-safe, and does not own the client.
 */
public final class ClusterScheduler implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(ClusterScheduler.class);
    private static final Duration START_TIMEOUT = Duration.ofSeconds(30);
    private static final Comparator<GenericKubernetesResource> OLDEST_FIRST = Comparator.comparing(
                    (GenericKubernetesResource object) -> object.getMetadata().getCreationTimestamp())
            .thenComparing(object -> object.getMetadata().getName());

    private record View(Set<String> versions, Scheduler scheduler, Map<String, String> problems) {}

    private final KubernetesClient client;
    private final SharedIndexInformer<GenericKubernetesResource> informer;
    private View view = new View(Set.of(), Scheduler.of(List.of()), Map.of());
    private volatile boolean closed;

    private ClusterScheduler(KubernetesClient client) {
        this.client = client;
        informer = client.genericKubernetesResources(new ResourceDefinitionContext.Builder()
                        .withGroup("platform.kratix.io")
                        .withVersion("v1alpha1")
                        .withKind("Destination")
                        .withPlural("destinations")
                        .withNamespaced(false)
                        .build())
                .runnableInformer(0)
                .exceptionHandler((started, failure) -> started);
    }

    /**
     * Starts watching, and returns once every destination has been read.
     *
     * @throws WaybillException if the kind is not installed, the client may not watch it, or 30 seconds pass
     */
    public static ClusterScheduler watch(KubernetesClient client) {
        ClusterScheduler scheduler = new ClusterScheduler(client);
        try {
            scheduler.informer.start().toCompletableFuture().get(START_TIMEOUT.toSeconds(), TimeUnit.SECONDS);
            return scheduler;
        } catch (ExecutionException | TimeoutException | InterruptedException e) {
            scheduler.close();
            if (e instanceof InterruptedException) {
                Thread.currentThread().interrupt();
            }
            Throwable cause = Objects.requireNonNullElse(e.getCause(), e);
            throw new WaybillException(
                    "Cannot watch the cluster's Destinations: "
                            + (cause instanceof KubernetesClientException ? cause.getMessage() : cause)
                            + " Check that Kratix is installed, and that this client may list and watch them.",
                    cause);
        }
    }

    /**
     * A scheduler for the valid destinations as they are now. It does not change afterwards, so ask again for each piece
     * of work; it is the same object until a destination changes.
     *
     * @throws WaybillException once closed
     */
    public Scheduler current() {
        return view().scheduler();
    }

    /**
     * Why each destination that {@link #current} leaves out is left out, by name. Of two that share a directory of one
     * state store, the older is kept.
     */
    public Map<String, String> problems() {
        return view().problems();
    }

    /** Whether changes are arriving. If not, {@link #current} may be out of date. */
    public boolean isWatching() {
        return !closed && informer.isWatching();
    }

    /** Stops watching. Schedulers handed out before stay usable. */
    @Override
    public void close() {
        closed = true;
        informer.stop();
    }

    private synchronized View view() {
        if (closed) {
            throw new WaybillException("This ClusterScheduler is closed and no longer current; start another");
        }
        List<GenericKubernetesResource> objects = informer.getStore().list();
        Set<String> versions = objects.stream()
                .map(object -> object.getMetadata().getResourceVersion())
                .collect(Collectors.toSet());
        if (!versions.equals(view.versions())) {
            view = read(objects, versions);
        }
        return view;
    }

    private View read(List<GenericKubernetesResource> objects, Set<String> versions) {
        List<Destination> valid = new ArrayList<>();
        Map<String, String> problems = new TreeMap<>();
        Map<List<Object>, Destination> byPlace = new HashMap<>();
        for (GenericKubernetesResource object :
                objects.stream().sorted(OLDEST_FIRST).toList()) {
            String name = object.getMetadata().getName();
            try {
                Destination destination = Destination.fromManifest(
                        Json.parse(client.getKubernetesSerialization().asJson(object), "Destination " + name));
                Optional.ofNullable(byPlace.putIfAbsent(
                                List.of(destination.stateStore(), destination.directory()), destination))
                        .ifPresentOrElse(
                                older -> problems.put(
                                        name,
                                        "Destination " + name + " uses directory " + destination.directory()
                                                + " of the same state store as " + older.name()
                                                + ". Give it its own path."),
                                () -> valid.add(destination));
            } catch (InvalidInputException e) {
                problems.put(name, String.valueOf(e.getMessage()));
            }
        }
        problems.forEach((name, problem) -> {
            if (!problem.equals(view.problems().get(name))) {
                LOG.warn("Left out of scheduling: {}", problem);
            }
        });
        return new View(versions, Scheduler.of(valid), Collections.unmodifiableMap(problems));
    }
}

package dev.waybill.kubernetes.internal.cluster;

import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.dsl.Informable;
import io.fabric8.kubernetes.client.dsl.base.ResourceDefinitionContext;
import io.fabric8.kubernetes.client.informers.ResourceEventHandler;
import io.fabric8.kubernetes.client.informers.SharedIndexInformer;
import io.fabric8.kubernetes.client.informers.cache.ReducedStateItemStore;
import io.fabric8.kubernetes.client.utils.ApiVersionUtil;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Wakes an object when something that its last pass read has changed. A kind is watched from the first time that
 * anything of it is read, and only names and versions are kept, so no Secret's content stays in memory.
 */
public final class Watches implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Watches.class);
    private static final long LIST_PAGE = 200;

    private record Key(ResourceType type, String namespace, String name) {}

    private final KubernetesClient client;
    private final Set<String> namespaces;
    private final Map<ResourceType, List<SharedIndexInformer<GenericKubernetesResource>>> informers = new HashMap<>();
    private final Map<Key, Set<Reader>> readers = new HashMap<>();
    private boolean closed;

    public Watches(KubernetesClient client, Set<String> namespaces) {
        this.client = client;
        this.namespaces = namespaces;
    }

    /** One object's interest. It compares resource versions, so that the object's own writes do not wake it. */
    public final class Reader {
        private final Runnable wake;
        private final Map<Key, Long> seen = new HashMap<>();
        private final Map<Key, Long> announced = new HashMap<>();
        private boolean inPass;

        public Reader(Runnable wake) {
            this.wake = wake;
        }

        public void beginPass() {
            synchronized (Watches.this) {
                forget();
                inPass = true;
            }
        }

        /** Called with version 0 before a read, so that a change during it is not missed, and again after. */
        public void saw(ResourceType type, String namespace, String name, long version) {
            synchronized (Watches.this) {
                Key key = new Key(type, namespace, name);
                seen.merge(key, version, Math::max);
                readers.computeIfAbsent(key, unused -> new HashSet<>()).add(this);
                watch(type);
            }
        }

        public void endPass() {
            boolean stale;
            synchronized (Watches.this) {
                inPass = false;
                stale = isStale();
            }
            if (stale) {
                wake.run();
            }
        }

        public void forget() {
            synchronized (Watches.this) {
                for (Key key : seen.keySet()) {
                    readers.computeIfPresent(key, (unused, all) -> all.remove(this) && all.isEmpty() ? null : all);
                }
                seen.clear();
                announced.clear();
            }
        }

        private boolean isStale() {
            return !inPass
                    && announced.entrySet().stream()
                            .anyMatch(change -> change.getValue() > seen.getOrDefault(change.getKey(), 0L));
        }
    }

    private void watch(ResourceType type) {
        // A Deployment's status changes with every pod, and each pass would spend the server's allowance of run lists.
        if (closed || informers.containsKey(type) || type.equals(ResourceType.DEPLOYMENT)) {
            return;
        }
        var all = client.genericKubernetesResources(new ResourceDefinitionContext.Builder()
                .withGroup(type.apiVersion().contains("/") ? ApiVersionUtil.trimGroup(type.apiVersion()) : "")
                .withVersion(ApiVersionUtil.trimVersion(type.apiVersion()))
                .withKind(type.kind())
                .withPlural(type.plural())
                .withNamespaced(true)
                .build());
        List<SharedIndexInformer<GenericKubernetesResource>> made = namespaces.isEmpty()
                ? List.of(informer(type, all.inAnyNamespace()))
                : namespaces.stream()
                        .map(namespace -> informer(type, all.inNamespace(namespace)))
                        .toList();
        informers.put(type, made);
        made.forEach(informer -> informer.start().exceptionally(failure -> {
            LOG.debug("Cannot watch {}; the next read of one tries again", type.plural(), failure);
            synchronized (this) {
                informers.remove(type, made);
            }
            made.forEach(SharedIndexInformer::stop);
            return null;
        }));
    }

    private SharedIndexInformer<GenericKubernetesResource> informer(
            ResourceType type, Informable<GenericKubernetesResource> objects) {
        return objects.withLimit(LIST_PAGE)
                .runnableInformer(0)
                .itemStore(new ReducedStateItemStore<>(
                        ReducedStateItemStore.NAME_KEY_STATE,
                        GenericKubernetesResource.class,
                        client.getKubernetesSerialization()))
                .addEventHandler(new ResourceEventHandler<GenericKubernetesResource>() {
                    @Override
                    public void onAdd(GenericKubernetesResource object) {
                        changed(type, object, 0);
                    }

                    @Override
                    public void onUpdate(GenericKubernetesResource old, GenericKubernetesResource object) {
                        changed(type, object, 0);
                    }

                    @Override
                    public void onDelete(GenericKubernetesResource object, boolean missedByWatch) {
                        // A missed deletion comes with the last version that was seen, and not with its own.
                        changed(type, object, 1);
                    }
                });
    }

    private void changed(ResourceType type, GenericKubernetesResource object, int later) {
        Key key = new Key(
                type, object.getMetadata().getNamespace(), object.getMetadata().getName());
        long version = Long.parseLong(object.getMetadata().getResourceVersion()) + later;
        List<Reader> stale;
        synchronized (this) {
            Set<Reader> interested = readers.getOrDefault(key, Set.of());
            interested.forEach(reader -> reader.announced.merge(key, version, Math::max));
            stale = interested.stream().filter(Reader::isStale).toList();
        }
        stale.forEach(reader -> reader.wake.run());
    }

    @Override
    public void close() {
        List<SharedIndexInformer<GenericKubernetesResource>> running;
        synchronized (this) {
            closed = true;
            running = informers.values().stream().flatMap(List::stream).toList();
        }
        running.forEach(SharedIndexInformer::stop);
    }
}

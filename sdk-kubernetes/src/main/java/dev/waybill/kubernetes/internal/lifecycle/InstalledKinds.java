package dev.waybill.kubernetes.internal.lifecycle;

import dev.waybill.core.WaybillException;
import dev.waybill.kubernetes.internal.cluster.Cluster;
import dev.waybill.kubernetes.internal.cluster.ResourceType;
import dev.waybill.kubernetes.internal.pass.Kind;
import dev.waybill.kubernetes.internal.pass.Scope;
import io.fabric8.kubernetes.api.model.HasMetadata;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Chooses, among the API versions of a {@linkplain Kind#family() family}, those to watch in this cluster. */
final class InstalledKinds {
    private static final Logger LOG = LoggerFactory.getLogger(InstalledKinds.class);

    private InstalledKinds() {}

    /** Every kind of no family, and of each family one kind for each group that is installed; at least one. */
    static List<Kind> among(List<Kind> kinds, Cluster cluster, Scope scope) {
        List<Kind> chosen = new ArrayList<>();
        kinds.stream()
                .collect(Collectors.groupingBy(Kind::family, LinkedHashMap::new, Collectors.toList()))
                .forEach((family, members) ->
                        chosen.addAll(family.isEmpty() ? members : listable(served(members, cluster), cluster, scope)));
        return chosen;
    }

    static void requireListable(Kind kind, Cluster cluster, Scope scope) {
        ResourceType type = ResourceType.of(kind.type());
        if (scope.namespaces().isEmpty()) {
            cluster.requireListable(type, type.path(), scope.labelSelector());
        }
        scope.namespaces()
                .forEach(namespace -> cluster.requireListable(type, type.path(namespace), scope.labelSelector()));
    }

    /**
     * A group's versions show the same objects. The stored one shows them whole, whereas another may lose fields, or
     * need a conversion webhook that left with upstream's controller.
     */
    private static List<Kind> served(List<Kind> family, Cluster cluster) {
        Map<String, Kind> byGroup = new LinkedHashMap<>();
        for (Kind kind : family) {
            String group = HasMetadata.getGroup(kind.type());
            Optional<Cluster.Served> served = cluster.discover(ResourceType.of(kind.type()));
            if (served.isPresent() && (served.get().isStored() || !byGroup.containsKey(group))) {
                byGroup.put(group, kind);
            }
        }
        if (byGroup.isEmpty()) {
            throw new WaybillException("The cluster has no kind %s in %s; install its CustomResourceDefinition"
                    .formatted(
                            HasMetadata.getKind(family.get(0).type()),
                            family.stream()
                                    .map(kind -> HasMetadata.getApiVersion(kind.type()))
                                    .collect(Collectors.joining(" or "))));
        }
        return List.copyOf(byGroup.values());
    }

    /** A Role that names one of the groups keeps working. If it names none, the check of each says so. */
    private static List<Kind> listable(List<Kind> served, Cluster cluster, Scope scope) {
        List<Kind> allowed = new ArrayList<>();
        for (Kind kind : served) {
            ResourceType type = ResourceType.of(kind.type());
            List<String> collections = scope.namespaces().isEmpty()
                    ? List.of(type.path())
                    : scope.namespaces().stream().map(type::path).toList();
            if (collections.stream().anyMatch(cluster::mayList)) {
                allowed.add(kind);
            } else {
                LOG.warn("{} is installed, but is left alone, since this account may not list it", type.apiVersion());
            }
        }
        return allowed.isEmpty() ? served : allowed;
    }
}

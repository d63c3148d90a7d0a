package dev.waybill.terraform;

import dev.waybill.core.Secret;
import java.util.Map;
import java.util.Optional;

/**
 * Finds the Secrets and ConfigMaps that a manifest refers to: in a cluster, in files, or in memory. It may be asked
 * from several threads, and is asked only about the manifest's own namespace, unless {@link
 * ManifestLookup#allowsCrossNamespaceReferences()} says otherwise.
 */
public interface DataLookup {

    /** A Secret's decoded entries; empty if it does not exist, as by default. */
    default Optional<Map<String, Secret>> secret(String namespace, String name) {
        return Optional.empty();
    }

    /** A ConfigMap's entries; empty if it does not exist, as by default. */
    default Optional<Map<String, String>> configMap(String namespace, String name) {
        return Optional.empty();
    }
}

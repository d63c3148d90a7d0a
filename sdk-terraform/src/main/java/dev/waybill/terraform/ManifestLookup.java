package dev.waybill.terraform;

import dev.waybill.core.Secret;
import dev.waybill.core.Source;
import java.util.Map;
import java.util.Optional;

/**
 * Finds what a {@link TerraformManifest} refers to: in a cluster, in files, or in memory. It is asked afresh on every
 * request, possibly from several threads, and only about objects in the manifest's own namespace.
 */
@FunctionalInterface
public interface ManifestLookup {

    /** The whole repository, bucket or artifact that the reference names. Throw if there is none. */
    Source source(SourceReference reference);

    /** A Secret's decoded entries; empty if it does not exist, as by default. */
    default Optional<Map<String, Secret>> secret(String namespace, String name) {
        return Optional.empty();
    }

    /** A ConfigMap's entries; empty if it does not exist, as by default. */
    default Optional<Map<String, String>> configMap(String namespace, String name) {
        return Optional.empty();
    }

    /** The backend for a manifest that names none; by default the one that its own controller would use. */
    default Backend defaultBackend(TerraformManifest manifest) {
        return manifest.defaultBackend();
    }
}

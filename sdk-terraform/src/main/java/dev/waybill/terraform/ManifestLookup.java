package dev.waybill.terraform;

import dev.waybill.core.Source;

/**
 * Finds what a {@link TerraformManifest} refers to: in a cluster, in files, or in memory. It is asked afresh on every
 * request, possibly from several threads, and only about objects in the manifest's own namespace
 * unless it {@linkplain #allowsCrossNamespaceReferences() allows more}.
 */
@FunctionalInterface
public interface ManifestLookup extends DataLookup {

    /** The whole repository, bucket or artifact that the reference names. Throw if there is none. */
    Source source(SourceReference reference);

    /** The backend for a manifest that names none; by default the one that its own controller would use. */
    default Backend defaultBackend(TerraformManifest manifest) {
        return manifest.defaultBackend();
    }

    /**
     * Whether a manifest may name a source, a dependency or a Secret of another namespace. By default one that does is
     * refused.
     *
     * @since 0.2
     */
    default boolean allowsCrossNamespaceReferences() {
        return false;
    }
}

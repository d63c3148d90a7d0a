package dev.waybill.testkit.internal.tfe;

import org.jspecify.annotations.Nullable;

/** A configuration version, with its files once they have arrived. */
final class ConfigurationVersion extends Resource {
    @Nullable
    Archive archive;

    ConfigurationVersion(String id) {
        super("configuration-versions", id);
    }
}

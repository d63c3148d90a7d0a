package dev.waybill.testkit.internal.tfe.runs;

import dev.waybill.testkit.internal.tfe.archive.Archive;
import dev.waybill.testkit.internal.tfe.model.Resource;
import org.jspecify.annotations.Nullable;

/** A configuration version, with its files once they have arrived. */
public final class ConfigurationVersion extends Resource {
    @Nullable
    public Archive archive;

    ConfigurationVersion(String id) {
        super("configuration-versions", id);
    }
}

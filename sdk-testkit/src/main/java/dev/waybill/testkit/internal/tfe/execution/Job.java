package dev.waybill.testkit.internal.tfe.execution;

import dev.waybill.core.FileSet;
import dev.waybill.testkit.internal.tfe.archive.Archive;
import dev.waybill.testkit.internal.tfe.model.Attributes;
import java.util.Map;

/** What a run is to do, fixed when it is created, so that it can be read without the world's lock. */
public record Job(
        String workspaceName,
        Archive archive,
        String workingDirectory,
        Map<String, String> variables,
        Map<String, String> environment,
        boolean structuredLog,
        Attributes options) {
    public boolean isDestroy() {
        return options.flag("is-destroy");
    }

    public FileSet files() {
        return archive.files(workingDirectory);
    }
}

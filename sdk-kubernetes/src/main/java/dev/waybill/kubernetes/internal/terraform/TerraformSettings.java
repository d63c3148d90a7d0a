package dev.waybill.kubernetes.internal.terraform;

import dev.waybill.kubernetes.internal.job.JobSettings;
import dev.waybill.terraform.CliEngine;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Consumer;

/** What both kinds share of the settings in {@code TerraformControllers}. */
public record TerraformSettings(
        Path directory,
        Consumer<CliEngine.Builder> engine,
        int workers,
        Duration pollSources,
        Duration runTimeout,
        boolean allowsCrossNamespace,
        Optional<JobSettings> jobs) {

    /** Whether units run in Jobs, which decides what is warned of and refused. */
    boolean inJobs() {
        return jobs.isPresent();
    }

    /** Each kind has its own, since objects of the two may share a namespace and a name. */
    Path engineDirectory(String group) {
        return directory.resolve(group);
    }

    CliEngine newEngine(String group) {
        CliEngine.Builder builder = CliEngine.builder(engineDirectory(group))
                // Terraform's kubernetes backend finds the API server by these.
                .inheritEnvironment("KUBERNETES_SERVICE_HOST", "KUBERNETES_SERVICE_PORT")
                .refuseLocalState(true);
        engine.accept(builder);
        return builder.build();
    }
}

package dev.waybill.cli.internal.operator;

import dev.waybill.core.Yaml;
import dev.waybill.kubernetes.TerraformControllers;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that have Terraform run in Jobs. */
final class JobOptions {
    @Option(
            names = "--job-image",
            required = true,
            paramLabel = "IMAGE",
            description = "This release's image, on a base with git and tofu or terraform.")
    String image = "";

    @Option(names = "--max-jobs", paramLabel = "COUNT", description = "Jobs at once; 10 by default.")
    @Nullable
    Integer most;

    @Option(
            names = "--job-template",
            paramLabel = "FILE",
            description = "A pod template, with metadata and spec, under each object's own.")
    @Nullable
    Path template;

    void applyTo(TerraformControllers.Builder controllers) {
        controllers.jobImage(image);
        Optional.ofNullable(most).ifPresent(controllers::maxJobs);
        Optional.ofNullable(template).map(Yaml.standard()::read).ifPresent(controllers::jobTemplate);
    }
}

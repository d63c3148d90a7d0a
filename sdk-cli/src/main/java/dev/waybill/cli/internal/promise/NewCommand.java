package dev.waybill.cli.internal.promise;

import dev.waybill.core.FileSet;
import dev.waybill.core.InvalidInputException;
import dev.waybill.core.internal.Disk;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Writes a Maven project that builds a Promise. */
@Command(
        name = "new",
        sortOptions = false,
        description = "Writes a Maven project with a Promise's record, its pipeline, a test and a README.")
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class NewCommand implements Callable<Integer> {
    @Spec
    CommandSpec command;

    @Parameters(paramLabel = "DIR", description = "A folder that is new or empty.")
    Path directory;

    @Option(names = "--group", required = true, paramLabel = "GROUP", description = "Such as platform.example.com.")
    String group;

    @Option(names = "--kind", required = true, paramLabel = "KIND", description = "Such as Database.")
    String kind;

    @Option(names = "--version", paramLabel = "VERSION", description = "The API's version; v1alpha1 by default.")
    String version = "v1alpha1";

    @Option(
            names = "--module",
            paramLabel = "DIR",
            description = "A Terraform module, whose variables become the request's fields.")
    @Nullable
    Path module;

    @Option(
            names = "--module-source",
            paramLabel = "ADDRESS",
            description = "Where Terraform finds that module. By default the Promise delivers a copy.")
    @Nullable
    String moduleSource;

    @Option(
            names = "--selector",
            paramLabel = "LABEL=VALUE",
            description =
                    "A label that the Promise's destinations have. Repeatable. By default any destination will do.")
    Map<String, String> selectors = new LinkedHashMap<>();

    @Option(
            names = "--tofu",
            paramLabel = "PROGRAM",
            description = "OpenTofu 1.11 or later, which reads the module; tofu by default.")
    String tofu = "tofu";

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this help message and exit.")
    boolean help;

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (Files.exists(directory) && !Disk.list(directory).isEmpty()) {
            throw new InvalidInputException(
                    directory + " is not empty, and nothing is overwritten. Give a new folder.");
        }
        if (module == null && moduleSource != null) {
            throw new InvalidInputException(
                    "--module-source needs --module, a local copy whose variables can be read.");
        }
        if (moduleSource != null && moduleSource.isBlank()) {
            throw new InvalidInputException("--module-source is blank. Give an address, or leave it out.");
        }
        Project project = new Project(group, version, kind, selectors);
        FileSet files = module == null
                ? project.plain()
                : project.calling(TerraformModule.read(module, tofu), Optional.ofNullable(moduleSource));
        files.writeTo(directory);
        PrintWriter out = command.commandLine().getOut();
        out.println("Wrote " + directory + ". There, mvn verify tests it and writes target/promise.yaml.");
        if (module != null && selectors.isEmpty()) {
            out.println("With no --selector, Kratix may send a request to any destination, even one that runs no"
                    + " Terraform. Add .selector(label, value) to the Promise's class.");
        }
        return 0;
    }
}

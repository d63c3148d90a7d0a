package dev.waybill.examples.gitops;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.cli.internal.common.Commands;
import dev.waybill.cli.internal.gitops.GitOpsCommand;
import dev.waybill.cli.internal.gitops.LocalLookup;
import dev.waybill.cli.internal.gitops.Report;
import dev.waybill.core.FileSet;
import dev.waybill.core.Source;
import dev.waybill.core.Yaml;
import dev.waybill.core.internal.TempDirectory;
import dev.waybill.terraform.CliEngine;
import dev.waybill.terraform.ManifestGraph;
import dev.waybill.terraform.UnitRequest;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import picocli.CommandLine.Command;

/** {@code waybill gitops}, with two stages to fall back on: a network, and an application that takes its outputs. */
@Command(
        name = "sdk-examples/run gitops",
        header = "With no arguments, runs a two-stage example and destroys it again.")
public final class GitOpsExample extends GitOpsCommand {
    GitOpsExample() {}

    public static void main(String[] args) {
        System.exit(Commands.of(new GitOpsExample()).execute(args));
    }

    @Override
    protected int runWithoutManifests(Report report) throws IOException {
        try (TempDirectory scratch = TempDirectory.create("waybill-example-");
                CliEngine engine = engine(scratch.path())) {
            return run(engine, scratch.path(), report, this::adjust) ? 0 : 1;
        }
    }

    /** Applies, reconciles again and destroys. Returns whether all of that worked. */
    private static boolean run(CliEngine engine, Path state, Report report, UnaryOperator<UnitRequest> adjust)
            throws IOException {
        FileSet.Builder modules = FileSet.builder();
        for (String file : List.of("network/main.tf", "app/main.tf")) {
            modules.add(file, resource(file));
        }
        ManifestGraph.Builder manifests = ManifestGraph.builder(
                engine, new LocalLookup(Optional.of(Source.of(modules.build())), Map.of(), state, false));
        Yaml.standard().parseAll(resource("manifests.yaml"), "manifests.yaml").forEach(manifests::add);
        ManifestGraph graph = manifests.build();

        report.out().println("Applying " + graph.units());
        if (!report.print(graph.run(adjust))) {
            return false;
        }
        report.out().println("\nChecking for drift");
        boolean checked = report.print(graph.run(adjust));
        report.out().println("\nDestroying, in reverse");
        return report.print(graph.destroy(adjust)) && checked;
    }

    private static String resource(String name) throws IOException {
        try (InputStream in = GitOpsExample.class.getResourceAsStream(name)) {
            return new String(in.readAllBytes(), UTF_8);
        }
    }
}

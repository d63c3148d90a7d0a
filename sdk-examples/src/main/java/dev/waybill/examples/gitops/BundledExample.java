package dev.waybill.examples.gitops;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.core.FileSet;
import dev.waybill.core.Source;
import dev.waybill.core.Yaml;
import dev.waybill.terraform.CliEngine;
import dev.waybill.terraform.ManifestGraph;
import dev.waybill.terraform.UnitRequest;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** Two stages that need no provider: a network, and an application that takes its outputs. */
final class BundledExample {
    private BundledExample() {}

    /** Applies, reconciles again and destroys. Returns whether all of that worked. */
    static boolean run(CliEngine engine, Path state, Report report, UnaryOperator<UnitRequest> adjust)
            throws IOException {
        FileSet.Builder modules = FileSet.builder();
        for (String file : List.of("network/main.tf", "app/main.tf")) {
            modules.add(file, resource(file));
        }
        ManifestGraph.Builder manifests =
                ManifestGraph.builder(engine, new LocalLookup(Optional.of(Source.of(modules.build())), state));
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
        try (InputStream in = BundledExample.class.getResourceAsStream(name)) {
            return new String(in.readAllBytes(), UTF_8);
        }
    }
}

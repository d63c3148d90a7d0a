package dev.waybill.cli.internal.route;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Yaml;
import dev.waybill.gitstate.Delivery;
import dev.waybill.gitstate.DeliveryOptions;
import dev.waybill.gitstate.Dispatcher;
import dev.waybill.gitstate.FileChange;
import dev.waybill.gitstate.StateStore;
import dev.waybill.pipeline.Resource;
import dev.waybill.scheduling.Scheduler;
import dev.waybill.scheduling.Work;
import dev.waybill.scheduling.WorkId;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** Does for a pipeline's output folder what Kratix would: schedules it, and commits it. */
@Command(
        name = "route",
        mixinStandardHelpOptions = true,
        sortOptions = false,
        description = "Delivers a pipeline's output to the destinations that its selectors choose, or withdraws it.",
        footer = StoreOptions.HELP)
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
public final class RouteCommand implements Callable<Integer> {
    private final Map<String, String> environment;

    @Spec
    CommandSpec command;

    @Option(names = "--promise", required = true, paramLabel = "NAME", description = "The Promise's name.")
    String promise;

    @Option(names = "--pipeline", paramLabel = "NAME", description = "The pipeline's name; configure by default.")
    String pipeline = "configure";

    @Option(names = "--request", paramLabel = "FILE", description = "The request that the pipeline ran for.")
    @Nullable
    Path request;

    @Option(
            names = "--dependency",
            description = "In place of --request: the Promise's own output, for every matching destination.")
    boolean dependency;

    @Option(
            names = "--output",
            paramLabel = "DIR",
            description = "What the pipeline wrote to /kratix/output. Leave it out with --delete.")
    @Nullable
    Path output;

    @Option(
            names = "--metadata",
            paramLabel = "DIR",
            description = "Its /kratix/metadata; by default the folder metadata beside --output.")
    @Nullable
    Path metadata;

    @Option(names = "--dry-run", description = "Prints the changes and makes none.")
    boolean dryRun;

    @Mixin
    RouteOptions route;

    public RouteCommand(Map<String, String> environment) {
        this.environment = environment;
    }

    @Override
    public Integer call() throws IOException {
        if (dependency == (request != null) || route.delete == (output != null)) {
            throw new ParameterException(
                    command.commandLine(), "Give one of --request and --dependency, and one of --output and --delete.");
        }
        Resource resource = request == null ? null : Resource.of(Yaml.standard().read(request));
        WorkId id = resource == null ? WorkId.dependency(promise, pipeline) : idOf(resource);
        DeliveryOptions options = route.deliveryOptions(resource);
        try (StateStore store = route.openStore(environment)) {
            Dispatcher dispatcher = Dispatcher.builder()
                    .scheduler(Scheduler.of(route.destinationsIn(store)))
                    .store(store)
                    .build();
            if (output == null) {
                return report(dryRun ? dispatcher.previewWithdrawal(id, options) : dispatcher.withdraw(id, options));
            } else {
                Work work = Work.builder()
                        .id(id)
                        .readPipeline(output, metadataOf(output))
                        .build();
                return report(dryRun ? dispatcher.preview(work, options) : dispatcher.deliver(work, options));
            }
        }
    }

    private WorkId idOf(Resource resource) {
        String namespace = resource.getNamespace().isEmpty() ? "default" : resource.getNamespace();
        return WorkId.resource(
                promise, pipeline, namespace, resource.getValue("metadata.name").asString());
    }

    /** Without its selectors the output would go to any destination at all, so a missing folder is no default. */
    private Path metadataOf(Path outputDirectory) {
        Path directory = metadata != null
                ? metadata
                : outputDirectory.toAbsolutePath().normalize().resolveSibling("metadata");
        if (!Files.isDirectory(directory)) {
            throw new InvalidInputException(
                    "There is no folder " + directory
                            + " to hold the pipeline's destination-selectors.yaml. Give --metadata; an empty folder selects any destination.");
        }
        return directory;
    }

    private int report(Delivery delivery) {
        PrintWriter out = command.commandLine().getOut();
        delivery.schedule().ifPresent(schedule -> out.println(schedule.explain().stripTrailing()));
        for (FileChange change : delivery.changes()) {
            out.printf("  %-8s %s%n", change.kind(), change.path());
        }
        if (dryRun) {
            out.print(delivery.diff());
            out.println("Dry run: nothing was changed.");
        } else {
            out.println(StoreOptions.outcome(delivery));
        }
        return StoreOptions.exitCode(delivery);
    }
}

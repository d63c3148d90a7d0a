package dev.waybill.examples.founding;

import dev.waybill.cli.internal.common.Commands;
import dev.waybill.cli.internal.route.StoreOptions;
import dev.waybill.core.Yaml;
import dev.waybill.gitstate.DeliveryOptions;
import dev.waybill.gitstate.MisplacedPolicy;
import dev.waybill.gitstate.StateStore;
import dev.waybill.pipeline.Resource;
import dev.waybill.scheduling.Destination;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Routes the user's own request to the user's own repository. */
@Command(
        name = "sdk-examples/run route",
        mixinStandardHelpOptions = true,
        description = "Commits a bucket request to its team's directory. Exits 0 only if it was placed or withdrawn.",
        footer = StoreOptions.HELP)
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
public final class RouteCommand implements Callable<Integer> {
    @Spec
    CommandSpec command;

    @Option(names = "--request", required = true, paramLabel = "FILE", description = "The request, with a spec.team.")
    Path requestFile;

    @Option(
            names = "--destinations",
            required = true,
            paramLabel = "FILE",
            description = "Destination manifests, or a directory of them.")
    Path destinationsFile;

    @Option(
            names = "--store",
            required = true,
            paramLabel = "URL",
            description = "The Git repository, or s3://BUCKET/PATH.")
    String url;

    @Option(names = "--delete", description = "Withdraws the request.")
    boolean delete;

    @Option(names = "--move", description = "Lets a request whose team has changed leave its old directory.")
    boolean move;

    @Option(names = "--aws", description = "Writes a real S3 bucket in place of a stand-in resource.")
    boolean aws;

    @Mixin
    StoreOptions storeOptions;

    RouteCommand() {}

    public static void main(String[] args) {
        System.exit(Commands.of(new RouteCommand()).execute(args));
    }

    @Override
    public Integer call() throws IOException {
        Resource request = Resource.of(Yaml.standard().read(requestFile));
        List<Destination> destinations = Destination.readAll(destinationsFile);
        try (StateStore store = storeOptions.openAnyKind(url, System.getenv())) {
            Router router = new Router(
                    StoreOptions.servedBy(store, destinations),
                    store,
                    aws ? Cloud.AWS : Cloud.NONE,
                    command.commandLine().getOut());
            DeliveryOptions options = storeOptions
                    .options(request)
                    .misplaced(move ? MisplacedPolicy.MOVE : MisplacedPolicy.REFUSE)
                    .build();
            return StoreOptions.exitCode(delete ? router.withdraw(request, options) : router.deliver(request, options));
        }
    }
}

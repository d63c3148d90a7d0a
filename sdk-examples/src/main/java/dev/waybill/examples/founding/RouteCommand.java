package dev.waybill.examples.founding;

import dev.waybill.cli.internal.common.Commands;
import dev.waybill.cli.internal.route.RouteOptions;
import dev.waybill.cli.internal.route.StoreOptions;
import dev.waybill.core.Yaml;
import dev.waybill.gitstate.DeliveryOptions;
import dev.waybill.gitstate.StateStore;
import dev.waybill.pipeline.Resource;
import java.io.IOException;
import java.nio.file.Path;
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

    @Option(names = "--aws", description = "Writes a real S3 bucket in place of a stand-in resource.")
    boolean aws;

    @Mixin
    RouteOptions route;

    RouteCommand() {}

    public static void main(String[] args) {
        System.exit(Commands.of(new RouteCommand()).execute(args));
    }

    @Override
    public Integer call() throws IOException {
        Resource request = Resource.of(Yaml.standard().read(requestFile));
        try (StateStore store = route.openStore(System.getenv())) {
            Router router = new Router(
                    route.destinationsIn(store),
                    store,
                    aws ? Cloud.AWS : Cloud.NONE,
                    command.commandLine().getOut());
            DeliveryOptions options = route.deliveryOptions(request);
            return StoreOptions.exitCode(
                    route.delete ? router.withdraw(request, options) : router.deliver(request, options));
        }
    }
}

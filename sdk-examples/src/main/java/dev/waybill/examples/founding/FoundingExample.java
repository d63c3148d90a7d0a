package dev.waybill.examples.founding;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.cli.internal.common.Commands;
import dev.waybill.cli.internal.route.StoreOptions;
import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Value;
import dev.waybill.core.Yaml;
import dev.waybill.core.internal.Programs;
import dev.waybill.flow.Flow;
import dev.waybill.flow.Runner;
import dev.waybill.flow.testkit.FlowFixture;
import dev.waybill.gitstate.Dispatcher;
import dev.waybill.gitstate.GitStateStore;
import dev.waybill.pipeline.Resource;
import dev.waybill.scheduling.Destination;
import dev.waybill.tfe.TfeClient;
import dev.waybill.tfe.sync.VersionControlSpec;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Chooses where the {@link Guide} runs: all in this process, against a repository, or against a real server too. */
@Command(
        name = "sdk-examples/run",
        mixinStandardHelpOptions = true,
        description =
                "Routes a bucket request to its team's workspace, follows the run and shows the request's status.",
        footer = {
            StoreOptions.HELP,
            "With --tfe, TFE_TOKEN holds the API token.",
            "Other examples, each with --help: route, ordered-runs, gitops, sync, operator, fake-tfe. Also: bench [NAME]."
        })
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
public final class FoundingExample implements Callable<Integer> {
    private final Map<String, String> environment;

    @Spec
    CommandSpec command;

    @Option(names = "--request", paramLabel = "FILE", description = "In place of the bundled request.")
    @Nullable
    Path requestFile;

    @Option(names = "--destinations", paramLabel = "FILE", description = "In place of the three bundled destinations.")
    @Nullable
    Path destinationsFile;

    @Option(
            names = "--store",
            paramLabel = "URL",
            description = "Your Git repository. Without --tfe, stops at the commit.")
    @Nullable
    String url;

    @Option(names = "--aws", description = "Writes a real S3 bucket in place of a stand-in resource. Needs --store.")
    boolean aws;

    @Mixin
    StoreOptions storeOptions;

    @ArgGroup(exclusive = false)
    @Nullable
    Server server;

    @SuppressWarnings("NullAway.Init")
    static final class Server {
        @Option(names = "--tfe", required = true, paramLabel = "ADDRESS", description = "A real server. Needs --store.")
        URI address;

        @Option(
                names = "--organization",
                required = true,
                paramLabel = "NAME",
                description = "Holds a workspace named after each destination.")
        String organization;

        @ArgGroup(exclusive = false)
        @Nullable
        Repository repository;
    }

    @SuppressWarnings("NullAway.Init")
    static final class Repository {
        @Option(
                names = "--vcs-repo",
                required = true,
                paramLabel = "OWNER/NAME",
                description = "The store as the server knows it, to create missing workspaces.")
        String identifier;

        @Option(
                names = "--oauth-token-id",
                required = true,
                paramLabel = "ID",
                description = "The server's connection to it.")
        String oauthTokenId;
    }

    FoundingExample(Map<String, String> environment) {
        this.environment = environment;
    }

    public static void main(String[] args) {
        System.exit(Commands.of(new FoundingExample(System.getenv())).execute(args));
    }

    @Override
    public Integer call() throws IOException {
        Resource request = Resource.of(
                requestFile == null
                        ? bundled("request.yaml").get(0)
                        : Yaml.standard().read(requestFile));
        List<Destination> destinations = destinationsFile == null
                ? bundled("destinations.yaml").stream()
                        .map(Destination::fromManifest)
                        .toList()
                : Destination.readAll(destinationsFile);
        if (url == null) {
            if (server != null || aws) {
                throw new InvalidInputException(
                        "--tfe and --aws need --store: the built-in repository lasts only for this run");
            }
            runEmbedded(request, destinations);
            return 0;
        }
        Cloud cloud = aws ? Cloud.AWS : Cloud.NONE;
        try (GitStateStore store = storeOptions.open(url, environment)) {
            Dispatcher dispatcher = Router.dispatcher(destinations, store, cloud);
            Flow.Builder flow =
                    Flow.builder(Bucket.PROMISE).dispatcher(dispatcher).pollInterval(Duration.ofMillis(500));
            if (server == null) {
                Guide.of(flow.runner(Runner.none()), cloud, out()).request(request);
                return 0;
            }
            try (TfeClient tfe = TfeClient.builder()
                    .environment(environment)
                    .address(server.address)
                    .build()) {
                // Wrong credentials should show before anything is committed.
                tfe.organizations().read(server.organization);
                if (server.repository != null) {
                    // A workspace needs its directory before it can watch it.
                    dispatcher.prepare();
                    new TeamWorkspaces(tfe, server.organization, out())
                            .declare(
                                    destinations,
                                    VersionControlSpec.of(server.repository.identifier, server.repository.oauthTokenId)
                                            .withBranch(storeOptions.branch));
                }
                Guide.of(flow.runner(Runner.workspaces(tfe, server.organization)), cloud, out())
                        .request(request);
            }
        }
        return 0;
    }

    private void runEmbedded(Resource request, List<Destination> destinations) {
        String path = environment.getOrDefault("PATH", "");
        Optional<Path> terraform = Programs.find("terraform", path).or(() -> Programs.find("tofu", path));
        out().println("== A temporary Git repository and a fake HCP Terraform");
        out().println(terraform
                .map(binary -> "Runs are real, with " + binary)
                .orElse("Runs are SIMULATED, because no terraform or tofu is on the PATH"));

        FlowFixture.Builder settings = FlowFixture.builder();
        terraform.ifPresent(settings::terraform);
        destinations.forEach(destination ->
                settings.workspace(destination).files(destination.directory(), Cloud.NONE.placeholder()));
        try (FlowFixture fixture = settings.start()) {
            Guide.of(fixture.flow(Bucket.PROMISE), Cloud.NONE, out()).request(request);

            out().println("\n== The repository");
            fixture.remote().files().paths().forEach(out()::println);
        }
    }

    private PrintWriter out() {
        return command.commandLine().getOut();
    }

    private static List<Value> bundled(String name) throws IOException {
        try (InputStream in = FoundingExample.class.getResourceAsStream(name)) {
            return Yaml.standard().parseAll(new String(in.readAllBytes(), UTF_8), name);
        }
    }
}

package dev.waybill.examples;

import dev.waybill.cli.internal.common.Commands;
import dev.waybill.core.Secret;
import dev.waybill.testkit.FakeTfe;
import java.io.IOException;
import java.io.PrintWriter;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Serves a {@link FakeTfe} for programs outside this JVM. */
@Command(
        name = "sdk-examples/run fake-tfe",
        mixinStandardHelpOptions = true,
        showDefaultValues = true,
        sortOptions = false,
        description = "Serves a fake HCP Terraform on 127.0.0.1 until stopped. It keeps everything in memory.")
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
public final class FakeTfeCommand implements Callable<Integer> {
    @Spec
    CommandSpec command;

    @Option(names = "--port", paramLabel = "N", description = "The port; 0 picks a free one.")
    int port;

    @Option(names = "--token", paramLabel = "T", description = "The API token that clients must send.")
    String token = "fake-tfe-token";

    @Option(names = "--organization", paramLabel = "O", description = "The organization that exists from the start.")
    String organization = "acme";

    @Option(
            names = "--tls",
            paramLabel = "FILE",
            description = "Serves HTTPS, and writes the certificate to trust here.")
    @Nullable
    Path certificateFile;

    @Option(
            names = "--terraform",
            paramLabel = "BINARY",
            description = "Really plans and applies with this terraform or tofu.")
    @Nullable
    Path terraform;

    @Option(names = "--env", paramLabel = "NAME=VALUE", description = "An environment variable for that binary.")
    Map<String, String> environment = new LinkedHashMap<>();

    @Option(
            names = "--repository",
            paramLabel = "IDENTIFIER=URL",
            description = "A Git repository for VCS workspaces to watch.")
    Map<String, URI> repositories = new LinkedHashMap<>();

    @Option(
            names = "--rate-limit",
            paramLabel = "N",
            description = "Requests a second for each user; no limit if left out.")
    @Nullable
    Integer rateLimit;

    FakeTfeCommand() {}

    public static void main(String[] args) {
        System.exit(Commands.of(new FakeTfeCommand()).execute(args));
    }

    @Override
    public Integer call() throws IOException {
        try (FakeTfe fake = start()) {
            // A signal ends the JVM without unwinding this thread.
            Runtime.getRuntime().addShutdownHook(new Thread(fake::close));
            PrintWriter out = command.commandLine().getOut();
            if (certificateFile != null) {
                Files.writeString(certificateFile, fake.certificate().orElseThrow());
            }
            repositories.forEach((identifier, url) -> out.println(
                    "Watching " + identifier + " with oauth-token-id " + fake.connectRepository(identifier, url)));
            out.println("Runs are " + (terraform == null ? "simulated." : "planned and applied by " + terraform + "."));
            out.println("Organization " + organization + " is ready at " + fake.address());
            out.flush();
            new CountDownLatch(1).await();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        return 0;
    }

    private FakeTfe start() {
        FakeTfe.Builder builder = FakeTfe.builder()
                .port(port)
                .token(Secret.of(token))
                .organization(organization)
                .environment(environment);
        if (certificateFile != null) {
            builder.tls();
        }
        if (terraform != null) {
            builder.terraform(terraform);
        }
        if (rateLimit != null) {
            builder.rateLimit(rateLimit);
        }
        return builder.start();
    }
}

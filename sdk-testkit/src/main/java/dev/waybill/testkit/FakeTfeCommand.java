package dev.waybill.testkit;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Secret;
import dev.waybill.core.WaybillException;
import dev.waybill.core.internal.Text;
import java.io.IOException;
import java.io.PrintWriter;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Serves a {@link FakeTfe} for programs outside this JVM. */
@Command(
        name = "fake-tfe",
        mixinStandardHelpOptions = true,
        showDefaultValues = true,
        sortOptions = false,
        description = "Serves a fake HCP Terraform on 127.0.0.1 until stopped. It keeps everything in memory.")
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class FakeTfeCommand implements Callable<Integer> {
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

    @Option(
            names = "--step-time",
            paramLabel = "TIME",
            description = "How long a run stays in each status, such as 500ms or 2s.")
    String stepTime = "0s";

    /** Reports an expected failure as its message and exit code 1, with no stack trace. */
    static CommandLine commandLine() {
        return new CommandLine(new FakeTfeCommand())
                .setExpandAtFiles(false)
                .setExecutionExceptionHandler((failure, line, parsed) -> {
                    if (!(failure instanceof WaybillException || failure instanceof IOException)) {
                        throw failure;
                    }
                    line.getErr()
                            .println("Error: " + (failure instanceof IOException ? failure : failure.getMessage()));
                    return 1;
                });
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

    private Duration stepTime() {
        Matcher time = Pattern.compile("(\\d{1,9})(ms|s)").matcher(stepTime);
        if (!time.matches()) {
            throw new InvalidInputException("The step time " + Text.quote(stepTime) + " is not like 500ms or 2s.");
        }
        return Duration.of(
                Long.parseLong(time.group(1)), time.group(2).equals("s") ? ChronoUnit.SECONDS : ChronoUnit.MILLIS);
    }

    private FakeTfe start() {
        FakeTfe.Builder builder = FakeTfe.builder()
                .port(port)
                .token(Secret.of(token))
                .organization(organization)
                .stepTime(stepTime())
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

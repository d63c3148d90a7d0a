package dev.waybill.examples.sync;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Secret;
import dev.waybill.examples.Commands;
import dev.waybill.examples.Scratch;
import dev.waybill.testkit.FakeTfe;
import dev.waybill.tfe.TfeClient;
import java.io.IOException;
import java.io.PrintWriter;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Prints what the operator's manifests would change, and changes it. */
@Command(
        name = "sdk-examples/run sync",
        mixinStandardHelpOptions = true,
        description = "Syncs manifests of the HCP Terraform Operator. As in the operator, whatever a manifest does not"
                + " list is deleted from its workspace, so try --dry-run first.",
        exitCodeListHeading = "Exit codes:%n",
        exitCodeList = {"0:In sync, or previewed", "1:Something failed", "3:Something waits for a person"})
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
public final class SyncCommand implements Callable<Integer> {
    private static final Path DEFAULT_STATE = Path.of("waybill-state");

    private final Map<String, String> environment;

    @Spec
    CommandSpec command;

    @Option(
            names = "--manifests",
            required = true,
            paramLabel = "FILE",
            description = "Manifests, or a directory of them, with any Secrets and ConfigMaps for their variables.")
    Path manifests;

    @Option(
            names = "--tfe",
            paramLabel = "ADDRESS",
            description = "The server, with its token in TFE_TOKEN. By default an embedded fake, which starts empty.")
    @Nullable
    URI address;

    @Option(
            names = "--state",
            paramLabel = "DIR",
            description = "Where to keep sync state and agent tokens; with --tfe, ./waybill-state by default.")
    @Nullable
    Path state;

    @Option(names = "--dry-run", description = "Prints the diff and changes nothing.")
    boolean dryRun;

    SyncCommand(Map<String, String> environment) {
        this.environment = environment;
    }

    public static void main(String[] args) {
        System.exit(Commands.of(new SyncCommand(System.getenv())).execute(args));
    }

    @Override
    public Integer call() throws IOException {
        return address == null ? syncEmbeddedFake() : syncServer(address);
    }

    private int syncServer(URI server) {
        String token = environment.getOrDefault("TFE_TOKEN", "");
        if (token.isBlank()) {
            throw new InvalidInputException("--tfe needs a token for that server. Set TFE_TOKEN.");
        }
        try (TfeClient tfe =
                TfeClient.builder().address(server).token(Secret.of(token)).build()) {
            // Ids mean nothing on another server, so each has a folder of its own.
            String folder = tfe.api().address().getAuthority().replaceAll("[^\\w.-]", "_");
            return sync(tfe, ManifestSet.read(manifests, (state == null ? DEFAULT_STATE : state).resolve(folder)));
        }
    }

    private int syncEmbeddedFake() throws IOException {
        try (Scratch scratch = Scratch.create();
                FakeTfe fake = FakeTfe.start();
                TfeClient tfe = TfeClient.builder()
                        .address(fake.address())
                        .token(fake.token())
                        .clock(fake.clock())
                        .sleeper(fake.sleeper())
                        .build()) {
            ManifestSet set =
                    ManifestSet.read(manifests, (state == null ? scratch.directory() : state).resolve("fake"));
            out().println("Syncing to an embedded fake server, whose runs are simulated. Use --tfe for a real one.");
            new StandIns(fake, out()).createFor(set.manifests());
            return sync(tfe, set);
        }
    }

    private int sync(TfeClient tfe, ManifestSet set) {
        Rollout rollout = new Rollout(tfe, out(), Duration.ofHours(1));
        return dryRun ? rollout.preview(set.entries()) : rollout.apply(set.entries());
    }

    private PrintWriter out() {
        return command.commandLine().getOut();
    }
}

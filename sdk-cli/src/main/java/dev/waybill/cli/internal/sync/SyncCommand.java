package dev.waybill.cli.internal.sync;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Secret;
import dev.waybill.tfe.TfeClient;
import java.io.PrintWriter;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** Prints what the operator's manifests would change, and changes it. */
@Command(
        name = "sync",
        mixinStandardHelpOptions = true,
        description = "Syncs manifests of the HCP Terraform Operator. As in the operator, whatever a manifest does not"
                + " list is deleted from its workspace, so try --dry-run first.",
        exitCodeListHeading = "Exit codes:%n",
        exitCodeList = {"0:In sync, or previewed", "1:Something failed", "3:Something waits for a person"})
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
public class SyncCommand implements Callable<Integer> {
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

    @Option(names = "--tfe", paramLabel = "ADDRESS", description = "The server, with its token in TFE_TOKEN.")
    @Nullable
    URI address;

    @Option(
            names = "--state",
            paramLabel = "DIR",
            description = "Where to keep sync state and agent tokens; ./waybill-state by default.")
    @Nullable
    Path state;

    @Option(names = "--dry-run", description = "Prints the diff and changes nothing.")
    boolean dryRun;

    public SyncCommand(Map<String, String> environment) {
        this.environment = environment;
    }

    @Override
    public Integer call() {
        return address == null ? syncWithoutServer(manifests, Optional.ofNullable(state)) : syncServer(address);
    }

    /** What happens when {@code --tfe} names no server. Returns the exit code. */
    protected int syncWithoutServer(Path manifests, Optional<Path> state) {
        throw new ParameterException(command.commandLine(), "There is no default server. Give --tfe ADDRESS.");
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

    protected final int sync(TfeClient tfe, ManifestSet set) {
        Rollout rollout = new Rollout(tfe, out(), Duration.ofHours(1));
        return dryRun ? rollout.preview(set.entries()) : rollout.apply(set.entries());
    }

    protected final PrintWriter out() {
        return command.commandLine().getOut();
    }
}

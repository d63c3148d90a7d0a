package dev.waybill.examples.sync;

import dev.waybill.cli.internal.common.Commands;
import dev.waybill.cli.internal.sync.ManifestSet;
import dev.waybill.cli.internal.sync.SyncCommand;
import dev.waybill.core.internal.TempDirectory;
import dev.waybill.testkit.FakeTfe;
import dev.waybill.tfe.TfeClient;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import picocli.CommandLine.Command;

/** {@code waybill sync}, with a fake server to fall back on. */
@Command(
        name = "sdk-examples/run sync",
        footer =
                "Without --tfe, the server is an embedded fake that starts empty, and state is kept only with --state.")
public final class SyncExample extends SyncCommand {
    SyncExample(Map<String, String> environment) {
        super(environment);
    }

    public static void main(String[] args) {
        System.exit(Commands.of(new SyncExample(System.getenv())).execute(args));
    }

    @Override
    protected int syncWithoutServer(Path manifests, Optional<Path> state) {
        try (TempDirectory scratch = TempDirectory.create("waybill-example-");
                FakeTfe fake = FakeTfe.start();
                TfeClient tfe = TfeClient.builder()
                        .address(fake.address())
                        .token(fake.token())
                        .clock(fake.clock())
                        .sleeper(fake.sleeper())
                        .build()) {
            ManifestSet set =
                    ManifestSet.read(manifests, state.orElse(scratch.path()).resolve("fake"));
            out().println("Syncing to an embedded fake server, whose runs are simulated. Use --tfe for a real one.");
            new StandIns(fake, out()).createFor(set.manifests());
            return sync(tfe, set);
        }
    }
}

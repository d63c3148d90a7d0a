package dev.waybill.flow.testkit;

import static java.util.Objects.requireNonNull;

import dev.waybill.core.FileSet;
import dev.waybill.core.InvalidInputException;
import dev.waybill.flow.Flow;
import dev.waybill.flow.Runner;
import dev.waybill.gitstate.Dispatcher;
import dev.waybill.gitstate.GitStateStore;
import dev.waybill.scheduling.Destination;
import dev.waybill.scheduling.FilepathMode;
import dev.waybill.scheduling.Scheduler;
import dev.waybill.testkit.FakeTfe;
import dev.waybill.testkit.GitRemote;
import dev.waybill.tfe.TfeClient;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * All that a {@link Flow} needs, in this process: a real Git repository, a fake HCP Terraform, and a workspace that
 * watches each destination.
 *
 * <pre>{@code
 * @RegisterExtension
 * final FlowFixture fixture = FlowFixture.builder().workspace("mobile").start();
 *
 * @Test
 * void makesADatabase() {
 *     Flow flow = fixture.flow("database").pipeline("configure", pipeline).build();
 *     RequestStatus status = flow.apply(Resource.of("default", "orders", Map.of("team", "mobile")));
 * }
 * }</pre>
 *
 * <p>As an extension it closes after the test (instance field) or the class (static field); elsewhere, close it
 * yourself. Thread-safe.
 *
 * @since 0.2
 */
public final class FlowFixture implements AutoCloseable, BeforeAllCallback, AfterEachCallback, AfterAllCallback {
    /** The value of every output when runs are simulated. */
    public static final String SIMULATED = "(simulated)";

    private static final String REPOSITORY = "acme/state";
    private static final Duration POLL_INTERVAL = Duration.ofMillis(100);

    private final FakeTfe server;
    private final GitRemote remote = GitRemote.create();
    private final GitStateStore store;
    private final TfeClient tfe;
    private final Dispatcher dispatcher;
    private final AtomicInteger openTestClasses = new AtomicInteger();

    private FlowFixture(Builder builder, Scheduler scheduler) {
        FakeTfe.Builder settings = FakeTfe.builder()
                .watchInterval(POLL_INTERVAL)
                .defaultScript(SimulatedRun::of)
                .environment(Map.of("CHECKPOINT_DISABLE", "1"));
        builder.server.accept(settings);
        server = settings.start();
        store = GitStateStore.builder(remote.url()).build();
        TfeClient.Builder client = TfeClient.builder().address(server.address()).token(server.token());
        server.certificate().ifPresent(client::caCertificates);
        tfe = client.build();
        try {
            dispatcher = Dispatcher.builder().scheduler(scheduler).store(store).build();
            connect(builder);
        } catch (RuntimeException failure) {
            close();
            throw failure;
        }
    }

    /** Begins describing a fixture, which needs at least one workspace. */
    public static Builder builder() {
        return new Builder();
    }

    /** A flow's builder that has the dispatcher, the workspaces as its runner and a short poll interval. Add a pipeline. */
    public Flow.Builder flow(String promise) {
        return Flow.builder(promise)
                .dispatcher(dispatcher)
                .runner(Runner.workspaces(tfe, server.organization()))
                .pollInterval(POLL_INTERVAL);
    }

    /** The repository, to read its files or to commit as an outsider. */
    public GitRemote remote() {
        return remote;
    }

    /**
     * The server, to script a run, inject a fault or act as a person. A scripted error names no request, so a check
     * refuses a change after three plans: it fails, the root without it succeeds, and it fails again.
     */
    public FakeTfe server() {
        return server;
    }

    /** A client of the server. */
    public TfeClient tfe() {
        return tfe;
    }

    /** The dispatcher of every {@link #flow}. */
    public Dispatcher dispatcher() {
        return dispatcher;
    }

    /** Stops the server and deletes the repository. Closing again does nothing. */
    @Override
    public void close() {
        tfe.close();
        store.close();
        server.close();
        remote.close();
    }

    @Override
    public void beforeAll(ExtensionContext context) {
        openTestClasses.incrementAndGet();
    }

    @Override
    public void afterEach(ExtensionContext context) {
        if (openTestClasses.get() == 0) {
            close();
        }
    }

    @Override
    public void afterAll(ExtensionContext context) {
        if (openTestClasses.decrementAndGet() == 0) {
            close();
        }
    }

    private void connect(Builder builder) {
        // A workspace can only be connected to a branch that exists.
        FileSet files = builder.files.build();
        remote.commit(
                "Start", files.isEmpty() ? FileSet.builder().add(".gitkeep", "").build() : files);
        String token = server.connectRepository(REPOSITORY, URI.create(remote.url()));
        for (Destination destination : builder.destinations) {
            server.createWorkspace(
                    destination.name(),
                    Map.of(
                            "auto-apply",
                            builder.autoApply,
                            "queue-all-runs",
                            true,
                            "working-directory",
                            destination.directory(),
                            "vcs-repo",
                            Map.of("identifier", REPOSITORY, "oauth-token-id", token)));
        }
        server.pollRepositories();
    }

    /** Describes a fixture. Not thread-safe. */
    public static final class Builder {
        private final List<Destination> destinations = new ArrayList<>();
        private final FileSet.Builder files = FileSet.builder();
        private Consumer<FakeTfe.Builder> server = settings -> {};
        private boolean autoApply = true;

        private Builder() {}

        /** Adds a destination of this name and directory, with the label {@code workspace=name}, and its workspace. */
        public Builder workspace(String name) {
            return workspace(Destination.builder(name)
                    .label("workspace", name)
                    .filepathMode(FilepathMode.NONE)
                    .build());
        }

        /** Adds a destination of your own, and a workspace of its name that watches it. */
        public Builder workspace(Destination destination) {
            destinations.add(requireNonNull(destination, "destination"));
            return this;
        }

        /** Puts files in the repository from the start, such as a module in {@code modules/database}. */
        public Builder files(String directory, FileSet content) {
            content.paths().forEach(path -> files.add(directory + "/" + path, content.bytes(path)));
            return this;
        }

        /**
         * Really plans and applies, with this {@code terraform} or {@code tofu}. By default runs are simulated: each
         * succeeds, and every output of a {@code .tf.json} file is {@link #SIMULATED}.
         */
        public Builder terraform(Path binary) {
            requireNonNull(binary, "binary");
            return server(settings -> settings.terraform(binary));
        }

        /** Whether the workspaces apply by themselves; by default they do. */
        public Builder autoApply(boolean autoApply) {
            this.autoApply = autoApply;
            return this;
        }

        /** Adds settings for the server, such as rate limits. */
        public Builder server(Consumer<FakeTfe.Builder> settings) {
            server = server.andThen(settings);
            return this;
        }

        /** Starts the server and makes the repository. */
        public FlowFixture start() {
            if (destinations.isEmpty()) {
                throw new InvalidInputException("A FlowFixture needs somewhere to deliver. Call workspace(name).");
            }
            return new FlowFixture(this, Scheduler.of(destinations));
        }
    }
}

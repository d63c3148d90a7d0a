package dev.waybill.testkit;

import dev.waybill.core.FileSet;
import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Secret;
import dev.waybill.core.Sleeper;
import dev.waybill.core.Value;
import dev.waybill.testkit.internal.tfe.model.Settings;
import dev.waybill.testkit.internal.tfe.server.Backstage;
import dev.waybill.testkit.internal.tfe.server.Server;
import java.net.URI;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * A stateful HCP Terraform on the loopback interface, written from the documented API.
 *
 * <pre>{@code
 * @RegisterExtension
 * final FakeTfe fake = FakeTfe.start();
 *
 * String id = fake.createWorkspace("mobile");
 * fake.uploadConfiguration(id, FileSet.builder().add("main.tf", "").build());
 * fake.script("mobile", RunScript.planError("No credentials"), RunScript.succeeds().output("arn", "arn:aws:s3:::a"));
 * fake.inject(Fault.dropReply().on("POST", "/runs"));
 * // Point the code under test at fake.address(), fake.token() and fake.organization().
 * }</pre>
 *
 * <p>The server listens from the moment it is started. As an extension it closes after the test (instance field) or
 * the class (static field); elsewhere, close it yourself. A route that it lacks answers 501. All methods are
 * thread-safe, and none of them is recorded, rate-limited or subject to faults.
 */
public final class FakeTfe implements AutoCloseable, BeforeAllCallback, AfterEachCallback, AfterAllCallback {
    private final Settings settings;
    private final Server server;
    private final Backstage backstage;
    private final AtomicInteger openTestClasses = new AtomicInteger();

    private FakeTfe(Settings settings, Function<RunScript.Context, RunScript> scripts) {
        this.settings = settings;
        this.server = new Server(
                settings, job -> scripts.apply(new RunScript.Context(job)).script());
        this.backstage = server.backstage();
    }

    /** Starts a server with every default of {@link Builder}. */
    public static FakeTfe start() {
        return builder().start();
    }

    /**
     * Serves until the process is stopped, for clients outside this JVM. {@code --help} lists the options.
     *
     * @since 0.2
     */
    public static void main(String[] args) {
        System.exit(FakeTfeCommand.commandLine().execute(args));
    }

    /** Begins describing a server. */
    public static Builder builder() {
        SameRelease.require();
        return new Builder();
    }

    /** The origin, such as {@code http://127.0.0.1:41234}, without a path. */
    public URI address() {
        return server.address();
    }

    /** The API token of the user {@code api-user}, who owns every organization. */
    public Secret token() {
        return Secret.of(settings.token());
    }

    /**
     * A new token of a team in {@link #organization()}, which is created if it is missing. It may do only what the team
     * may: see {@link #grant}. Earlier tokens stay valid.
     *
     * @param organizationAccess rights across the organization to add to the team's, named as in the API, such as
     *     {@code manage-workspaces}
     * @since 0.2
     */
    public Secret teamToken(String team, String... organizationAccess) {
        return Secret.of(backstage.teamToken(team, List.of(organizationAccess)));
    }

    /**
     * Sets a team's access to a workspace or project, in place of any it had. The team is created if it is missing.
     *
     * @param access attributes named as in the API: a fixed set such as {@code access: write}, or else custom rights
     *     such as {@code runs: apply} and {@code state-versions: read-outputs}
     * @since 0.2
     */
    public void grant(String team, String workspaceOrProjectId, Map<String, ?> access) {
        backstage.grant(team, workspaceOrProjectId, access);
    }

    /**
     * A new token of {@link #organization()} itself. It manages most things, but no run, configuration, notification or
     * SSH key. Earlier tokens stay valid.
     *
     * @since 0.2
     */
    public Secret organizationToken() {
        return Secret.of(backstage.organizationToken());
    }

    /**
     * Takes a feature such as {@code teams} or {@code agents} out of the plan of {@link #organization()}. Its routes
     * then answer 404 to everyone.
     *
     * @since 0.2
     */
    public void withdrawEntitlement(String name) {
        backstage.withdrawEntitlement(name);
    }

    /** The name of the organization that exists from the start. */
    public String organization() {
        return settings.organization();
    }

    /** The server's self-signed certificate as PEM, for clients to trust; empty without {@link Builder#tls()}. */
    public Optional<String> certificate() {
        return server.certificate();
    }

    /** A second user, who does what people do in the web interface while your code runs. */
    public Person person() {
        return new Person(backstage);
    }

    /** Creates a workspace with the API's defaults in {@link #organization()} and returns its id. */
    public String createWorkspace(String name) {
        return createWorkspace(name, Map.of());
    }

    /** Creates a workspace with attributes named as in the API, such as {@code auto-apply}, and returns its id. */
    public String createWorkspace(String name, Map<String, ?> attributes) {
        return backstage.createWorkspace(name, attributes);
    }

    /** Makes the files the workspace's current configuration, queues no run, and returns the version's id. */
    public String uploadConfiguration(String workspaceId, FileSet files) {
        return backstage.uploadConfiguration(workspaceId, files);
    }

    /**
     * The document that a GET answers, for assertions.
     *
     * @param path relative to {@code /api/v2}, with any query, such as {@code /runs/run-1?include=plan}
     * @throws dev.waybill.core.WaybillException if the answer is an error
     */
    public Value read(String path) {
        return backstage.request("GET", path, Value.NULL);
    }

    /**
     * Decides how the next runs of a workspace go, one script a run, after any that are still waiting. The workspace
     * need not exist yet. A scripted run is simulated even when the server has a Terraform binary.
     */
    public void script(String workspaceName, RunScript... scripts) {
        backstage.script(
                workspaceName, Arrays.stream(scripts).map(RunScript::script).toList());
    }

    /**
     * Judges every policy of this name from now on, whatever its code says, since the server runs neither Sentinel nor
     * OPA. The policy's sets and enforcement level decide which runs it gates, and how.
     *
     * @param passes is given the plan, as {@code terraform show -json} prints it, while the server stands still
     * @since 0.2
     */
    public void decidePolicy(String name, Predicate<Value> passes) {
        backstage.decidePolicy(name, passes);
    }

    /** Lets a run that has reached its {@link RunScript#pausesAt pause} go on; fails if it is not paused. */
    public void resume(String runId) {
        backstage.resume(runId);
    }

    /**
     * Makes a Git repository known under an identifier such as {@code acme/infra}. Workspaces whose {@code vcs-repo}
     * names it take their configuration from it, and pushes start their runs.
     *
     * @param url a {@code file:} or HTTP URL; credentials go in its user information
     * @return the {@code oauth-token-id} for those workspaces
     */
    public String connectRepository(String identifier, URI url) {
        return backstage.connectRepository(identifier, url);
    }

    /** Looks for pushes now. On return their runs exist. Fails if a repository cannot be read. */
    public void pollRepositories() {
        backstage.pollRepositories();
    }

    /** Adds a fault. A request suffers the earliest added fault that is due for it, and no other. */
    public void inject(Fault fault) {
        server.inject(fault.rule());
    }

    /** Removes every fault that is still waiting. */
    public void clearFaults() {
        server.clearFaults();
    }

    /** The latest 100,000 requests that came over the network, oldest first; each is here before its reply is sent. */
    public List<RecordedRequest> requests() {
        return server.requests().stream().map(RecordedRequest::new).toList();
    }

    /** The recorded requests that match, with patterns as in {@link Fault#on}. */
    public List<RecordedRequest> requests(String method, String path) {
        return server.requests().stream()
                .filter(exchange -> exchange.request().matches(method, path))
                .map(RecordedRequest::new)
                .toList();
    }

    /** Forgets the requests so far. */
    public void clearRequests() {
        server.clearRequests();
    }

    /** The server's time: its {@link Builder#clock clock} plus every {@link #advance}. */
    public Clock clock() {
        return backstage.clock();
    }

    /** Moves the server's time forward. On return, everything simulated that was due in that span has happened. */
    public void advance(Duration duration) {
        backstage.advance(notNegative("The time to advance", duration));
    }

    /** A sleeper that calls {@link #advance} instead of waiting. With {@link #clock()}, a client never really sleeps. */
    public Sleeper sleeper() {
        return duration -> {
            if (Thread.interrupted()) {
                throw new InterruptedException();
            }
            backstage.advance(duration.isNegative() ? Duration.ZERO : duration);
        };
    }

    /** Stops listening, ends any Terraform process and deletes its files. Closing again does nothing. */
    @Override
    public void close() {
        server.close();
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

    @Override
    public String toString() {
        return "FakeTfe at " + address();
    }

    private static Duration notNegative(String what, Duration duration) {
        if (duration.isNegative()) {
            throw new InvalidInputException(what + " must not be negative, but is " + duration + ".");
        }
        return duration;
    }

    /** Describes a {@link FakeTfe}. Not thread-safe. */
    public static final class Builder {
        private int port;
        private String token = "fake-tfe-token";
        private String organization = "acme";
        private boolean tls;
        private boolean enterprise;
        private Clock clock = Clock.systemUTC();
        private Duration stepTime = Duration.ZERO;
        private Duration stateProcessingTime = Duration.ZERO;
        private Duration watchInterval = Duration.ofMillis(500);
        private int rateLimit;
        private int runListRateLimit;
        private boolean deliverWebhooks;
        private @Nullable Path terraform;
        private Map<String, String> environment = Map.of();
        private Function<RunScript.Context, RunScript> defaultScript = run -> RunScript.succeeds();

        private Builder() {}

        /** The port on 127.0.0.1; by default, or with 0, a free one. */
        public Builder port(int port) {
            if (port < 0 || port > 65_535) {
                throw new InvalidInputException("The port must be from 0 to 65535, but is " + port + ".");
            }
            this.port = port;
            return this;
        }

        /** The token that clients must send; {@code fake-tfe-token} by default. */
        public Builder token(Secret token) {
            if (!token.reveal().matches("[!-~]+")) {
                throw new InvalidInputException("The token must be printable ASCII without spaces, and not empty.");
            }
            this.token = token.reveal();
            return this;
        }

        /** The first organization's name; {@code acme} by default. */
        public Builder organization(String name) {
            this.organization = name;
            return this;
        }

        /** Serves HTTPS, as the Terraform CLI requires, with a new {@link FakeTfe#certificate() certificate}. */
        public Builder tls() {
            this.tls = true;
            return this;
        }

        /**
         * Answers as Terraform Enterprise, and not as HCP Terraform: it names itself so, and keeps the
         * {@code email-addresses} of a notification.
         *
         * @since 0.2
         */
        public Builder enterprise() {
            this.enterprise = true;
            return this;
        }

        /** The system's clock by default. With a fixed one, time moves only through {@link FakeTfe#advance}. */
        public Builder clock(Clock clock) {
            this.clock = clock;
            return this;
        }

        /**
         * How long a run stays in each passing status, and an upload or an action takes to have its effect. With the
         * default, zero, the next request finds a simulated run finished or waiting.
         */
        public Builder stepTime(Duration time) {
            this.stepTime = notNegative("The step time", time);
            return this;
        }

        /** How long a new state has no outputs (503) and blocks safe deletion (409); zero by default. */
        public Builder stateProcessingTime(Duration time) {
            this.stateProcessingTime = notNegative("The state processing time", time);
            return this;
        }

        /** The real time between looks at connected repositories; 500 ms by default. Zero looks only when asked. */
        public Builder watchInterval(Duration interval) {
            this.watchInterval = notNegative("The watch interval", interval);
            return this;
        }

        /** Answers 429 past this many requests a second from one user. No limit by default; HCP Terraform's is 30. */
        public Builder rateLimit(int perSecond) {
            this.rateLimit = positive(perSecond);
            return this;
        }

        /** The same, by the minute, for the two run lists. No limit by default; HCP Terraform's is 30. */
        public Builder runListRateLimit(int perMinute) {
            this.runListRateLimit = positive(perMinute);
            return this;
        }

        /**
         * Really sends signed notifications and run-task requests to receivers on {@code 127.0.0.1} or
         * {@code localhost}. Any other receiver, and by default every one, is sent nothing and taken to agree.
         */
        public Builder deliverWebhooks() {
            this.deliverWebhooks = true;
            return this;
        }

        /** Really plans and applies each run that has no script, with this {@code terraform} or {@code tofu}. */
        public Builder terraform(Path binary) {
            this.terraform = binary;
            return this;
        }

        /**
         * Environment variables for that binary, below each workspace's own. Of this process's it inherits only
         * {@code PATH}, {@code HOME}, {@code SystemRoot}, {@code TF_CLI_CONFIG_FILE} and {@code TF_PLUGIN_CACHE_DIR}.
         */
        public Builder environment(Map<String, String> variables) {
            this.environment = Map.copyOf(variables);
            return this;
        }

        /**
         * Scripts each run that has no {@link FakeTfe#script script} of its own, unless there is a
         * {@link #terraform binary}. The function is called as the run is created, while the server stands still.
         */
        public Builder defaultScript(Function<RunScript.Context, RunScript> script) {
            this.defaultScript = script;
            return this;
        }

        /** Starts listening. Fails if the port is taken or the Terraform binary does not run. */
        public FakeTfe start() {
            return new FakeTfe(
                    new Settings(
                            port,
                            token,
                            organization,
                            tls,
                            enterprise,
                            clock,
                            stepTime,
                            stateProcessingTime,
                            watchInterval,
                            rateLimit,
                            runListRateLimit,
                            deliverWebhooks,
                            terraform,
                            environment),
                    defaultScript);
        }

        private static int positive(int limit) {
            if (limit < 1) {
                throw new InvalidInputException("A rate limit must be at least 1, but is " + limit + ".");
            }
            return limit;
        }
    }
}

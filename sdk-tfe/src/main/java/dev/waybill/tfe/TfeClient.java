package dev.waybill.tfe;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Secret;
import dev.waybill.core.Sleeper;
import dev.waybill.core.internal.Durations;
import dev.waybill.tfe.admin.Admin;
import dev.waybill.tfe.agents.AgentPools;
import dev.waybill.tfe.agents.AgentTokens;
import dev.waybill.tfe.agents.Agents;
import dev.waybill.tfe.alternates.AlternateRoutes;
import dev.waybill.tfe.assessments.Assessments;
import dev.waybill.tfe.audit.AuditTrail;
import dev.waybill.tfe.billing.Billing;
import dev.waybill.tfe.comments.Comments;
import dev.waybill.tfe.comments.RunEvents;
import dev.waybill.tfe.configurations.ConfigurationVersions;
import dev.waybill.tfe.costestimates.CostEstimates;
import dev.waybill.tfe.explorer.ChangeRequests;
import dev.waybill.tfe.explorer.Explorer;
import dev.waybill.tfe.hyok.HyokConfigurations;
import dev.waybill.tfe.hyok.OidcConfigurations;
import dev.waybill.tfe.internal.discovery.Tokens;
import dev.waybill.tfe.internal.transport.Breaker;
import dev.waybill.tfe.internal.transport.ClientAssembly;
import dev.waybill.tfe.internal.transport.MeterObserver;
import dev.waybill.tfe.internal.transport.Reader;
import dev.waybill.tfe.meta.Meta;
import dev.waybill.tfe.nocode.NoCodeModules;
import dev.waybill.tfe.notifications.EmailRecipients;
import dev.waybill.tfe.notifications.NotificationConfigurations;
import dev.waybill.tfe.organizations.Memberships;
import dev.waybill.tfe.organizations.Organizations;
import dev.waybill.tfe.policies.Policies;
import dev.waybill.tfe.policies.PolicyChecks;
import dev.waybill.tfe.policies.PolicyEvaluations;
import dev.waybill.tfe.policies.PolicySetParameters;
import dev.waybill.tfe.policies.PolicySets;
import dev.waybill.tfe.projects.Projects;
import dev.waybill.tfe.queries.QueryRuns;
import dev.waybill.tfe.registry.GpgKeys;
import dev.waybill.tfe.registry.ModuleTests;
import dev.waybill.tfe.registry.RegistryComponents;
import dev.waybill.tfe.registry.RegistryModules;
import dev.waybill.tfe.registry.RegistryProviders;
import dev.waybill.tfe.retention.DataRetention;
import dev.waybill.tfe.runs.Applies;
import dev.waybill.tfe.runs.PlanExports;
import dev.waybill.tfe.runs.Plans;
import dev.waybill.tfe.runs.Runs;
import dev.waybill.tfe.runtasks.RunTasks;
import dev.waybill.tfe.runtasks.TaskResults;
import dev.waybill.tfe.runtasks.TaskStages;
import dev.waybill.tfe.runtasks.WorkspaceRunTasks;
import dev.waybill.tfe.runtriggers.RunTriggers;
import dev.waybill.tfe.sshkeys.SshKeys;
import dev.waybill.tfe.stacks.StackConfigurations;
import dev.waybill.tfe.stacks.StackDeployments;
import dev.waybill.tfe.stacks.Stacks;
import dev.waybill.tfe.state.StateVersionOutputs;
import dev.waybill.tfe.state.StateVersions;
import dev.waybill.tfe.tags.ReservedTagKeys;
import dev.waybill.tfe.tags.TagBindings;
import dev.waybill.tfe.tags.Tags;
import dev.waybill.tfe.teams.TeamAccesses;
import dev.waybill.tfe.teams.TeamProjectAccesses;
import dev.waybill.tfe.teams.Teams;
import dev.waybill.tfe.tokens.AuthenticationTokens;
import dev.waybill.tfe.tokens.OrganizationTokens;
import dev.waybill.tfe.tokens.TeamTokens;
import dev.waybill.tfe.tokens.UserTokens;
import dev.waybill.tfe.transfers.WorkspaceTransfers;
import dev.waybill.tfe.users.Users;
import dev.waybill.tfe.variables.Variables;
import dev.waybill.tfe.variablesets.VariableSetVariables;
import dev.waybill.tfe.variablesets.VariableSets;
import dev.waybill.tfe.vcs.GitHubInstallations;
import dev.waybill.tfe.vcs.OAuthClients;
import dev.waybill.tfe.vcs.OAuthTokens;
import dev.waybill.tfe.vcs.VersionControl;
import dev.waybill.tfe.workspaces.Workspaces;
import io.micrometer.core.instrument.MeterRegistry;
import java.net.URI;
import java.time.Clock;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import okhttp3.OkHttpClient;

/**
 * A client for HCP Terraform and Terraform Enterprise, with a service for each area of the API.
 *
 * <pre>{@code
 * try (TfeClient tfe = TfeClient.builder().address(address).token(token).build()) {
 *     Workspace workspace = tfe.workspaces().read("acme", "mobile");
 *     for (Run run : tfe.runs().list(workspace.id())) {
 *         System.out.println(run.id() + " " + run.status());
 *     }
 * }
 * }</pre>
 *
 * <p><b>Share one.</b> It is thread-safe, and its threads share connections and take turns under the server's rate
 * limits. Calls block, and obey interruption.
 *
 * <p><b>Failures</b> are thrown as a {@link TfeException}, after retries where those are safe. A request that may have
 * created something is never repeated.
 *
 * <p><b>Anything else</b> that the API offers is within reach of {@link #api()}.
 */
public final class TfeClient implements AutoCloseable {
    private final Api api;

    private TfeClient(Api api) {
        this.api = api;
    }

    /** Starts a client's settings. */
    public static Builder builder() {
        SameRelease.require();
        return new Builder();
    }

    /** Makes a client whose address and token come from the environment, as {@link Builder} describes. */
    public static TfeClient create() {
        return builder().build();
    }

    /** Returns the service for workspaces. */
    public Workspaces workspaces() {
        return new Workspaces(api);
    }

    /** Returns the service for the variables of workspaces. */
    public Variables variables() {
        return new Variables(api);
    }

    /** Returns the service for runs. */
    public Runs runs() {
        return new Runs(api);
    }

    /** Returns the service for the plan phase of runs. */
    public Plans plans() {
        return new Plans(api);
    }

    /** Returns the service for the apply phase of runs. */
    public Applies applies() {
        return new Applies(api);
    }

    /** Returns the service for uploaded configuration. */
    public ConfigurationVersions configurationVersions() {
        return new ConfigurationVersions(api);
    }

    /** Returns the service for state. */
    public StateVersions stateVersions() {
        return new StateVersions(api);
    }

    /** Returns the service for the outputs in state. */
    public StateVersionOutputs stateVersionOutputs() {
        return new StateVersionOutputs(api);
    }

    /** Returns the service for organizations. */
    public Organizations organizations() {
        return new Organizations(api);
    }

    /** Returns the service for the token's own account. */
    public Users users() {
        return new Users(api);
    }

    /** Returns the service for projects. */
    public Projects projects() {
        return new Projects(api);
    }

    /** Returns the service for tags that are only a name. */
    public Tags tags() {
        return new Tags(api);
    }

    /** Returns the service for tags with a key and a value. */
    public TagBindings tagBindings() {
        return new TagBindings(api);
    }

    /** Returns the service for teams and their members. */
    public Teams teams() {
        return new Teams(api);
    }

    /** Returns the service for teams' access to workspaces. */
    public TeamAccesses teamAccess() {
        return new TeamAccesses(api);
    }

    /** Returns the service for teams' access to projects. */
    public TeamProjectAccesses teamProjectAccess() {
        return new TeamProjectAccesses(api);
    }

    /** Returns the service for variable sets. */
    public VariableSets variableSets() {
        return new VariableSets(api);
    }

    /** Returns the service for the variables in variable sets. */
    public VariableSetVariables variableSetVariables() {
        return new VariableSetVariables(api);
    }

    /** Returns the service for run triggers. */
    public RunTriggers runTriggers() {
        return new RunTriggers(api);
    }

    /** Returns the service for an organization's run tasks. */
    public RunTasks runTasks() {
        return new RunTasks(api);
    }

    /** Returns the service for the run tasks attached to workspaces. */
    public WorkspaceRunTasks workspaceRunTasks() {
        return new WorkspaceRunTasks(api);
    }

    /** Returns the service for runs' task stages. */
    public TaskStages taskStages() {
        return new TaskStages(api);
    }

    /** Returns the service for the verdicts of run tasks. */
    public TaskResults taskResults() {
        return new TaskResults(api);
    }

    /** Returns the service for notification configurations. */
    public NotificationConfigurations notificationConfigurations() {
        return new NotificationConfigurations(api);
    }

    /** Returns the service for SSH keys. */
    public SshKeys sshKeys() {
        return new SshKeys(api);
    }

    /** Returns the service for agent pools. */
    public AgentPools agentPools() {
        return new AgentPools(api);
    }

    /** Returns the service for the agents in pools. */
    public Agents agents() {
        return new Agents(api);
    }

    /** Returns the service for listing and creating agent tokens. */
    public AgentTokens agentTokens() {
        return new AgentTokens(api);
    }

    /** Returns the service for reading and revoking tokens by id. */
    public AuthenticationTokens authenticationTokens() {
        return new AuthenticationTokens(api);
    }

    /** Returns the service for connections to version control providers. */
    public OAuthClients oauthClients() {
        return new OAuthClients(api);
    }

    /** Returns the service for the tokens of those connections. */
    public OAuthTokens oauthTokens() {
        return new OAuthTokens(api);
    }

    /** Returns the service for Sentinel policy checks. */
    public PolicyChecks policyChecks() {
        return new PolicyChecks(api);
    }

    /** Returns the service for the policy evaluations in task stages. */
    public PolicyEvaluations policyEvaluations() {
        return new PolicyEvaluations(api);
    }

    /** Returns the service for cost estimates. */
    public CostEstimates costEstimates() {
        return new CostEstimates(api);
    }

    /** Returns the service for health assessments. */
    public Assessments assessments() {
        return new Assessments(api);
    }

    /** Returns the service for the comments on runs. */
    public Comments comments() {
        return new Comments(api);
    }

    /** Returns the service for runs' timelines. */
    public RunEvents runEvents() {
        return new RunEvents(api);
    }

    /**
     * Returns the service for single policies.
     *
     * @since 0.2
     */
    public Policies policies() {
        return new Policies(api);
    }

    /**
     * Returns the service for policy sets and their versions.
     *
     * @since 0.2
     */
    public PolicySets policySets() {
        return new PolicySets(api);
    }

    /**
     * Returns the service for the parameters of policy sets.
     *
     * @since 0.2
     */
    public PolicySetParameters policySetParameters() {
        return new PolicySetParameters(api);
    }

    /**
     * Returns the service for the registry's modules.
     *
     * @since 0.2
     */
    public RegistryModules registryModules() {
        return new RegistryModules(api);
    }

    /**
     * Returns the service for the tests of the registry's modules.
     *
     * @since 0.2
     */
    public ModuleTests moduleTests() {
        return new ModuleTests(api);
    }

    /**
     * Returns the service for the registry's providers.
     *
     * @since 0.2
     */
    public RegistryProviders registryProviders() {
        return new RegistryProviders(api);
    }

    /**
     * Returns the service for the keys that sign the registry's providers.
     *
     * @since 0.2
     */
    public GpgKeys gpgKeys() {
        return new GpgKeys(api);
    }

    /**
     * Returns the service for the registry's stack components.
     *
     * @since 0.2
     */
    public RegistryComponents registryComponents() {
        return new RegistryComponents(api);
    }

    /**
     * Returns the service for no-code provisioning.
     *
     * @since 0.2
     */
    public NoCodeModules noCodeModules() {
        return new NoCodeModules(api);
    }

    /**
     * Returns the service for the audit trail.
     *
     * @since 0.2
     */
    public AuditTrail auditTrail() {
        return new AuditTrail(api);
    }

    /**
     * Returns the service for users' tokens.
     *
     * @since 0.2
     */
    public UserTokens userTokens() {
        return new UserTokens(api);
    }

    /**
     * Returns the service for teams' tokens.
     *
     * @since 0.2
     */
    public TeamTokens teamTokens() {
        return new TeamTokens(api);
    }

    /**
     * Returns the service for organizations' tokens.
     *
     * @since 0.2
     */
    public OrganizationTokens organizationTokens() {
        return new OrganizationTokens(api);
    }

    /**
     * Returns the service for organizations' members.
     *
     * @since 0.2
     */
    public Memberships memberships() {
        return new Memberships(api);
    }

    /**
     * Returns the service for reserved tag keys.
     *
     * @since 0.2
     */
    public ReservedTagKeys reservedTagKeys() {
        return new ReservedTagKeys(api);
    }

    /**
     * Returns the service for the explorer.
     *
     * @since 0.2
     */
    public Explorer explorer() {
        return new Explorer(api);
    }

    /**
     * Returns the service for change requests.
     *
     * @since 0.2
     */
    public ChangeRequests changeRequests() {
        return new ChangeRequests(api);
    }

    /**
     * Returns the service for plans, subscriptions and invoices.
     *
     * @since 0.2
     */
    public Billing billing() {
        return new Billing(api);
    }

    /**
     * Returns the service for retention policies and the files that they delete.
     *
     * @since 0.2
     */
    public DataRetention dataRetention() {
        return new DataRetention(api);
    }

    /**
     * Returns the service for the recipients of notifications by email.
     *
     * @since 0.2
     */
    public EmailRecipients emailRecipients() {
        return new EmailRecipients(api);
    }

    /**
     * Returns the service for the GitHub App's installations.
     *
     * @since 0.2
     */
    public GitHubInstallations gitHubInstallations() {
        return new GitHubInstallations(api);
    }

    /**
     * Returns the service for repositories and their events.
     *
     * @since 0.2
     */
    public VersionControl versionControl() {
        return new VersionControl(api);
    }

    /**
     * Returns the service for encryption with an organization's own keys.
     *
     * @since 0.2
     */
    public HyokConfigurations hyokConfigurations() {
        return new HyokConfigurations(api);
    }

    /**
     * Returns the service for signing in to key services.
     *
     * @since 0.2
     */
    public OidcConfigurations oidcConfigurations() {
        return new OidcConfigurations(api);
    }

    /**
     * Returns the service for the server's own addresses.
     *
     * @since 0.2
     */
    public Meta meta() {
        return new Meta(api);
    }

    /**
     * Returns the service for plans exported as Sentinel mocks.
     *
     * @since 0.2
     */
    public PlanExports planExports() {
        return new PlanExports(api);
    }

    /**
     * Returns the service for runs of {@code terraform query}.
     *
     * @since 0.2
     */
    public QueryRuns queryRuns() {
        return new QueryRuns(api);
    }

    /**
     * Returns the service for moving workspaces between organizations.
     *
     * @since 0.2
     */
    public WorkspaceTransfers workspaceTransfers() {
        return new WorkspaceTransfers(api);
    }

    /**
     * Returns the service for stacks and their state.
     *
     * @since 0.2
     */
    public Stacks stacks() {
        return new Stacks(api);
    }

    /**
     * Returns the service for the configurations of stacks.
     *
     * @since 0.2
     */
    public StackConfigurations stackConfigurations() {
        return new StackConfigurations(api);
    }

    /**
     * Returns the service for the deployments of stacks.
     *
     * @since 0.2
     */
    public StackDeployments stackDeployments() {
        return new StackDeployments(api);
    }

    /**
     * Returns the service for administering Terraform Enterprise.
     *
     * @since 0.2
     */
    public Admin admin() {
        return new Admin(api);
    }

    /**
     * Returns the service for the API's older and duplicate routes.
     *
     * @since 0.2
     */
    public AlternateRoutes alternateRoutes() {
        return new AlternateRoutes(api);
    }

    /** Returns the maker of raw requests, which also holds the client's address, clock and sleeper. */
    public Api api() {
        return api;
    }

    /** This client, sharing its reads on the reader's terms. It is not closed by itself. */
    TfeClient readingAs(Reader reader) {
        return new TfeClient(api.readingAs(reader));
    }

    /** Asks what the server is. This proves the address but not the token, which the server does not check here. */
    public ServerInfo ping() {
        return new ServerInfo(api.get("/ping").send());
    }

    /** Fails the requests in flight and releases the threads and connections. Later requests fail too. */
    @Override
    public void close() {
        api.close();
    }

    @Override
    public String toString() {
        return "TfeClient for " + api.address();
    }

    /** The settings of a {@link TfeClient}, all optional where the environment has a token. Not thread-safe. */
    public static final class Builder {
        private final ClientAssembly parts = new ClientAssembly();

        private Builder() {}

        /**
         * Sets the server's address. A path is the API's base; without one that is {@code /api/v2}, or else what the
         * server's discovery document says. The default is {@code TFE_ADDRESS}, then {@code TFE_HOSTNAME}, then HCP
         * Terraform.
         */
        public Builder address(URI address) {
            parts.address = Objects.requireNonNull(address, "address");
            return this;
        }

        /**
         * Sets the API token. The default is {@code TFE_TOKEN}, then {@code TF_TOKEN_<host>}, then the host's entry in the
         * {@code credentials.tfrc.json} that {@code terraform login} writes, then its block in {@code .terraformrc}.
         */
        public Builder token(Secret token) {
            Secret usable = Tokens.usable(token);
            return token(() -> usable);
        }

        /** Asks for the token at every attempt, on the caller's thread, so that it can be rotated under a live client. */
        public Builder token(Supplier<Secret> token) {
            parts.token = Objects.requireNonNull(token, "token");
            return this;
        }

        /** Replaces the process's environment, with its proxy and the {@code HOME} in which credentials are looked for. */
        public Builder environment(Map<String, String> environment) {
            parts.environment = Map.copyOf(environment);
            return this;
        }

        /** Accepts an {@code http} address beyond this machine, which exposes the token. Off by default. */
        public Builder allowPlainHttp(boolean allow) {
            parts.allowPlainHttp = allow;
            return this;
        }

        /** Trusts the authorities in this PEM text, in place of the JVM's. */
        public Builder caCertificates(String pem) {
            parts.caCertificates = Objects.requireNonNull(pem, "pem");
            return this;
        }

        /**
         * Uses this client's connection pool, proxy, TLS, timeouts and interceptors, and leaves it open. Its retries,
         * redirects, cookies, cache, authenticator and dispatcher are not used. Its interceptors see the token. A request
         * that cannot be repeated gets a connection outside the pool.
         */
        public Builder httpClient(OkHttpClient httpClient) {
            parts.httpClient = Objects.requireNonNull(httpClient, "httpClient");
            return this;
        }

        /**
         * Limits how long connecting, or a silence in mid-transfer, may last. The default is one minute, or the timeouts
         * of the {@linkplain #httpClient caller's own client}.
         */
        public Builder timeout(Duration timeout) {
            check(
                    timeout.compareTo(Duration.ofMillis(1)) >= 0 && timeout.compareTo(Duration.ofDays(1)) <= 0,
                    "timeout must be from a millisecond to a day");
            parts.timeout = timeout;
            return this;
        }

        /** Names the application to the server, as in {@code deployer/1.4}, ahead of the library's own name. */
        public Builder userAgent(String application) {
            check(application.matches("[!-~][ -~]*"), "userAgent must be printable ASCII");
            parts.userAgent = application + " " + ClientAssembly.PRODUCT;
            return this;
        }

        /** Sets how often a request is repeated after a 5xx or a network failure, where that is safe. The default is 4. */
        public Builder maxRetries(int retries) {
            check(retries >= 0 && retries < Integer.MAX_VALUE, "maxRetries must be zero or more");
            parts.maxRetries = retries;
            return this;
        }

        /** Sets how long one request may wait out 429s in all. The default is three minutes; zero fails at the first. */
        public Builder maxRateLimitWait(Duration wait) {
            parts.maxRateLimitWait = Durations.notNegative("The client's maxRateLimitWait", wait);
            return this;
        }

        /**
         * Keeps below this rate even where the server allows more, to leave room for the same user's other clients. By
         * default the client follows the limit that the server announces.
         */
        public Builder requestsPerSecond(int requests) {
            check(requests > 0, "requestsPerSecond must be one or more");
            parts.requestsPerSecond = requests;
            return this;
        }

        /**
         * Fails fast, with a {@link CircuitOpenException}, once this many attempts in a row have met a 5xx or a network
         * failure. After the rest one request is let through, and its success ends the episode. Off by default.
         */
        public Builder circuitBreaker(int failuresInARow, Duration rest) {
            check(failuresInARow > 0 && failuresInARow <= 10_000, "circuitBreaker needs from 1 to 10,000 failures");
            check(Durations.positive("The rest", rest).toMillis() > 0, "circuitBreaker needs a millisecond's rest");
            parts.breaker = time -> Breaker.of(failuresInARow, rest, time);
            return this;
        }

        /** Limits a reply that is held in memory. The default is 64 MiB. State, logs and archives are streamed. */
        public Builder maxResponseBytes(int bytes) {
            check(bytes > 0, "maxResponseBytes must be one or more");
            parts.maxResponseBytes = bytes;
            return this;
        }

        /** Times every attempt as {@code waybill.tfe.requests}, tagged with its method, route and status. */
        @SuppressWarnings("exports") // Requiring Micrometer transitively would force it on every modular user.
        public Builder meterRegistry(MeterRegistry registry) {
            parts.observer = new MeterObserver(Objects.requireNonNull(registry, "registry"));
            return this;
        }

        /** Replaces the clock behind deadlines and the circuit breaker. */
        public Builder clock(Clock clock) {
            parts.clock = Objects.requireNonNull(clock, "clock");
            return this;
        }

        /** Replaces every wait for a retry, a poll or a rate limit. Deadlines need it to advance the clock. */
        public Builder sleeper(Sleeper sleeper) {
            parts.sleeper = Objects.requireNonNull(sleeper, "sleeper");
            return this;
        }

        /**
         * Makes the client, with no request to the server.
         *
         * @throws InvalidInputException if the address or the certificates are unusable, or there is no token
         */
        public TfeClient build() {
            return new TfeClient(new Api(parts.assemble()));
        }

        Clock clock() {
            return parts.clock;
        }

        private static void check(boolean valid, String rule) {
            if (!valid) {
                throw new InvalidInputException("The client's " + rule + ".");
            }
        }
    }
}

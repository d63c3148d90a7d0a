package dev.waybill.tfe;

import dev.waybill.tfe.configurations.ConfigurationVersions;
import dev.waybill.tfe.runs.Applies;
import dev.waybill.tfe.runs.Plans;
import dev.waybill.tfe.runs.Runs;
import dev.waybill.tfe.state.StateVersionOutputs;
import dev.waybill.tfe.state.StateVersions;
import dev.waybill.tfe.variables.Variables;
import dev.waybill.tfe.workspaces.Workspaces;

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

    TfeClient(Api api) {
        this.api = api;
    }

    /** Starts a client's settings. */
    public static TfeClientBuilder builder() {
        return new TfeClientBuilder();
    }

    /** Makes a client whose address and token come from the environment, as {@link TfeClientBuilder} describes. */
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

    /** Returns the maker of raw requests, which also holds the client's address, clock and sleeper. */
    public Api api() {
        return api;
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
}

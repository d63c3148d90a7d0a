package dev.waybill.tfe.internal.kratix;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Secret;
import dev.waybill.core.Value;
import dev.waybill.core.internal.KubernetesSecret;
import dev.waybill.terraform.UnitResult;
import dev.waybill.tfe.RunException;
import dev.waybill.tfe.TfeClient;
import dev.waybill.tfe.TfeException;
import dev.waybill.tfe.internal.checkpoint.Checkpoint;
import dev.waybill.tfe.internal.commit.CommitSearch;
import dev.waybill.tfe.internal.commit.RunHistory;
import dev.waybill.tfe.internal.commit.WantedCommit;
import dev.waybill.tfe.internal.failure.Outage;
import dev.waybill.tfe.internal.follow.FollowSettings;
import dev.waybill.tfe.internal.follow.RunPlans;
import dev.waybill.tfe.internal.follow.RunPoller;
import java.net.URI;
import java.net.URISyntaxException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeSet;
import java.util.function.Consumer;

/**
 * The workspace behind a Kratix Destination, as the Secret in its {@code kratix.io/tf-credentials} annotation names it.
 * A pipeline that runs after Kratix's commit takes one step, and writes either retry-after or the outputs.
 *
 * <p>Immutable. It holds no connection between steps.
 */
public final class DestinationWorkspace {
    private static final String DEFAULT_ADDRESS = "https://app.terraform.io";

    /** Each retry is a new pod, so polling as often as a process would is wasteful. */
    static final Duration RETRY_AFTER = Duration.ofSeconds(15);

    private static final FollowSettings SETTINGS = FollowSettings.observing(RETRY_AFTER);

    private final URI address;
    private final Secret token;
    private final String organization;
    private final String workspace;

    private DestinationWorkspace(Map<String, String> keys) {
        organization = required(keys, "organization");
        workspace = required(keys, "workspace");
        token = Secret.of(required(keys, "token"));
        String host = keys.getOrDefault("address", "").strip();
        try {
            address = new URI(host.isEmpty() ? DEFAULT_ADDRESS : host.contains("://") ? host : "https://" + host);
        } catch (URISyntaxException malformed) {
            throw new InvalidInputException("The credentials Secret's 'address' is not a URL: " + malformed.getReason()
                    + ". Set it to one such as " + DEFAULT_ADDRESS + ", or leave it out.");
        }
    }

    /**
     * Reads the Secret as the Kubernetes API returns it. Its keys are {@code organization}, {@code workspace}, {@code
     * token} and, unless the server is HCP Terraform, {@code address}. White space around a value is dropped.
     */
    public static DestinationWorkspace fromSecret(Value secret) {
        Map<String, String> keys = new HashMap<>();
        KubernetesSecret.entries(secret).forEach((key, value) -> keys.put(key, value.reveal()));
        return new DestinationWorkspace(keys);
    }

    /**
     * Takes one step towards the commit's outputs. It never
     * confirms a run. Without the previous step's checkpoint there is no deadline, so keep that in the request's status.
     *
     * @throws RunException if the run failed, or none will come
     * @throws TfeException if the workspace cannot be read with these credentials
     */
    public UnitResult step(WantedCommit commit, Consumer<TfeClient.Builder> settings) {
        TfeClient.Builder client = TfeClient.builder().address(address).token(token);
        settings.accept(client);
        try (TfeClient tfe = client.build()) {
            String workspaceId;
            try {
                workspaceId = tfe.workspaces().read(organization, workspace).id();
            } catch (TfeException failure) {
                if (!Outage.explains(failure)) {
                    throw failure;
                }
                return waitOut(tfe, commit, failure);
            }
            RunHistory history = RunHistory.unshared(tfe, workspaceId);
            return new CommitSearch(history, SETTINGS, new RunPlans(tfe), commit, CommitSearch.DEFAULT_START_TIMEOUT)
                    .acceptingLaterPushes()
                    .step();
        }
    }

    /** Counts against the deadline like any other outage, or a mistyped address would be retried for ever. */
    private static UnitResult waitOut(TfeClient tfe, WantedCommit commit, TfeException outage) {
        Checkpoint checkpoint = commit.checkpoint() == null ? new Checkpoint() : Checkpoint.parse(commit.checkpoint());
        return new RunPoller(tfe, SETTINGS, checkpoint).step(() -> {
            throw outage;
        });
    }

    private static String required(Map<String, String> keys, String key) {
        String value = keys.getOrDefault(key, "").strip();
        if (value.isEmpty()) {
            throw new InvalidInputException(
                    "The credentials Secret has no '" + key + "'. It needs 'organization', 'workspace'"
                            + " and 'token', and has " + new TreeSet<>(keys.keySet()) + ".");
        }
        return value;
    }

    @Override
    public String toString() {
        return organization + "/" + workspace + " at " + address.getHost();
    }
}

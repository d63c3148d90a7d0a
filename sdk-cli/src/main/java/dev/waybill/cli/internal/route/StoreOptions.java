package dev.waybill.cli.internal.route;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Secret;
import dev.waybill.core.Yaml;
import dev.waybill.gitstate.Delivery;
import dev.waybill.gitstate.DeliveryOptions;
import dev.waybill.gitstate.Forge;
import dev.waybill.gitstate.GitAccess;
import dev.waybill.gitstate.GitCredentials;
import dev.waybill.gitstate.GitStateStore;
import dev.waybill.gitstate.PullRequest;
import dev.waybill.gitstate.PullRequests;
import dev.waybill.gitstate.StateStore;
import dev.waybill.pipeline.Resource;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How to reach a state store. A password comes from the environment, to stay out of process lists. */
public final class StoreOptions {
    public static final String HELP = "Over HTTP, GIT_PASSWORD holds the password or token, and GIT_USERNAME the user."
            + " A bucket takes AWS_ACCESS_KEY_ID, AWS_SECRET_ACCESS_KEY, AWS_REGION and AWS_ENDPOINT_URL.";

    @Option(names = "--branch", paramLabel = "NAME", description = "The store's branch (default: main).")
    public String branch = "main";

    @Option(names = "--ssh-key", paramLabel = "FILE", description = "A private key, for an SSH address.")
    @Nullable
    Path sshKey;

    @Option(names = "--known-hosts", paramLabel = "FILE", description = "The SSH host keys to trust.")
    @Nullable
    Path knownHosts;

    @Option(
            names = "--pull-requests",
            paramLabel = "github|gitlab|gitea",
            description = "Opens a pull request in place of pushing. Exits 3 while it waits, and 1 if it was closed.")
    @Nullable
    String forge;

    @Option(
            names = "--api-address",
            paramLabel = "URL",
            description = "The API for pull requests, if --store does not lead to it.")
    @Nullable
    URI apiAddress;

    @Option(names = "--propose-again", description = "Opens a new pull request for a change whose last one was closed.")
    boolean proposeAgain;

    @Option(
            names = "--single-writer",
            description =
                    "Declares that nothing else writes to the bucket's path, for a server with no conditional writes.")
    boolean singleWriter;

    /** The options of a delivery for this request, if it is for one. */
    public DeliveryOptions.Builder options(@Nullable Resource request) {
        DeliveryOptions.Builder options = DeliveryOptions.builder().proposeAgain(proposeAgain);
        Optional.ofNullable(request)
                .flatMap(asked -> asked.getValue("").find("spec"))
                .ifPresent(spec -> options.describe("Request", Yaml.standard().write(spec)));
        return options;
    }

    /** One line on what became of a delivery. */
    public static String outcome(Delivery delivery) {
        PullRequest pull = delivery.pullRequest().orElse(null);
        if (pull == null) {
            if (delivery.commits().isEmpty() && !delivery.changes().isEmpty()) {
                return "Written to " + delivery.changes().get(0).stateStore();
            }
            return delivery.commits().isEmpty()
                    ? "Nothing to commit"
                    : "Committed " + delivery.commits().get(0);
        } else if (pull.state().equals(PullRequest.State.MERGED)) {
            return "Merged" + pull.commit().map(commit -> " as " + commit).orElse("") + ": " + pull.url();
        }
        return (pull.state().equals(PullRequest.State.WAITING)
                        ? "Waiting to be merged: "
                        : "Closed without being merged; --propose-again opens another: ")
                + pull.url();
    }

    /** 0 only if the store holds the change. */
    public static int exitCode(Delivery delivery) {
        PullRequest.State state = delivery.pullRequest().map(PullRequest::state).orElse(PullRequest.State.MERGED);
        return state.equals(PullRequest.State.MERGED) ? 0 : state.equals(PullRequest.State.WAITING) ? 3 : 1;
    }

    /** A bucket for {@code s3://BUCKET/PATH}, and otherwise a Git repository. */
    StateStore openAnyKind(String url, Map<String, String> environment) throws IOException {
        if (!BucketAddress.matches(url)) {
            return open(url, environment);
        }
        if (!branch.equals("main")
                || proposeAgain
                || Stream.of(sshKey, knownHosts, forge, apiAddress).anyMatch(Objects::nonNull)) {
            throw new InvalidInputException(
                    "A bucket has no branch, SSH key or pull requests. Leave those options out.");
        }
        return BucketAddress.storeBuilder(url, environment)
                .singleWriter(singleWriter)
                .build();
    }

    public GitStateStore open(String url, Map<String, String> environment) throws IOException {
        if (singleWriter) {
            throw new InvalidInputException("--single-writer is for a bucket. Leave it out.");
        }
        GitAccess.Builder access = GitAccess.builder();
        String password = environment.get("GIT_PASSWORD");
        GitCredentials overHttp = password == null
                ? null
                : GitCredentials.basic(environment.getOrDefault("GIT_USERNAME", "x-access-token"), Secret.of(password));
        if (sshKey != null) {
            access.credentials(GitCredentials.sshKey(Secret.of(Files.readString(sshKey))));
        } else if (overHttp != null) {
            access.credentials(overHttp);
        }
        if (knownHosts != null) {
            access.knownHosts(Files.readString(knownHosts));
        }
        GitStateStore.Builder store = GitStateStore.builder(url).branch(branch).access(access.build());
        if (forge != null) {
            PullRequests.Builder pulls = PullRequests.builder(Forge.parse(forge));
            Optional.ofNullable(apiAddress).ifPresent(pulls::apiAddress);
            Optional.ofNullable(overHttp).ifPresent(pulls::credentials);
            store.pullRequests(pulls.build());
        } else if (apiAddress != null || proposeAgain) {
            throw new InvalidInputException(
                    "--api-address and --propose-again need --pull-requests. Add it, or leave them out.");
        }
        return store.build();
    }
}

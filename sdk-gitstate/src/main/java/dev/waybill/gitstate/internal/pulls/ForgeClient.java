package dev.waybill.gitstate.internal.pulls;

import dev.waybill.gitstate.Forge;
import dev.waybill.gitstate.MergeMethod;
import dev.waybill.gitstate.internal.transport.RestApi;
import java.util.Optional;
import java.util.function.Function;

/** The pull requests against one branch of one repository. Every failure is a {@code GitException}. For one thread. */
public abstract class ForgeClient {
    ForgeClient() {}

    public static ForgeClient of(Forge forge, String repository, String base, Function<RestApi.Manners, RestApi> api) {
        if (forge.equals(Forge.GITLAB)) {
            return new GitLabClient(api.apply(GitLabClient.MANNERS), repository, base);
        }
        return forge.equals(Forge.GITHUB)
                ? new GitHubClient(api.apply(GitHubClient.MANNERS), repository, base)
                : new GiteaClient(api.apply(GiteaClient.MANNERS), repository, base);
    }

    /** The pull request from this branch, in any state, even if the branch has been deleted. */
    abstract Optional<Pull> find(String branch);

    abstract Pull open(String branch, String title, String description);

    abstract void describe(Pull pull, String title, String description);

    /** Does nothing to one that is merged, or being merged, and does not tell. */
    abstract void close(Pull pull);

    /** Whether the server will not merge it until it has the base branch's tip. Asked only of one that lacks it. */
    abstract boolean mustCatchUp(Pull pull);

    /** Whether the server may still be finding out if it can be merged. */
    abstract boolean isBeingChecked(Pull pull);

    /** Merges it if its branch is still at {@code head}. False if the server will not yet. */
    abstract boolean merge(Pull pull, String head, MergeMethod method);
}

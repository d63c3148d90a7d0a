package dev.waybill.gitstate.internal.pulls;

import dev.waybill.core.Value;
import dev.waybill.gitstate.MergeMethod;
import dev.waybill.gitstate.internal.transport.RestApi;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Gitea's API. Its {@code mergeable} is false during every check too, so it is never taken for a conflict. */
final class GiteaClient extends PullsClient {
    static final RestApi.Manners MANNERS =
            new RestApi.Manners(Map.of("Accept", "application/json"), false, Duration.ZERO);

    GiteaClient(RestApi api, String repository, String base) {
        super(api, repository, base);
    }

    /** Of a branch that was used twice this would give the older one, which is why none is. */
    @Override
    Optional<Pull> find(String branch) {
        return api.callUnless(Set.of(404), "GET", pulls + "/" + RestApi.escape(base) + "/" + branch, Map.of())
                .map(Pull::read);
    }

    /** Only a repository's administrator may read its rules. */
    @Override
    boolean mustCatchUp(Pull pull) {
        return readIfAllowed("/branches/" + RestApi.escape(base))
                .flatMap(branch -> Pull.text(branch, "effective_branch_protection_name"))
                .flatMap(rule -> readIfAllowed("/branch_protections/" + RestApi.escape(rule)))
                .map(rule -> rule.get("block_on_outdated_branch").asBoolean())
                .orElse(false);
    }

    @Override
    boolean isBeingChecked(Pull pull) {
        return api.get(pulls + "/" + pull.number()).find("mergeable").equals(Optional.of(Value.of(false)));
    }

    @Override
    boolean merge(Pull pull, String head, MergeMethod method) {
        Map<String, Object> how =
                Map.of("Do", method.value(), "head_commit_id", head, "delete_branch_after_merge", true);
        return api.callUnless(Set.of(405, 409), "POST", pulls + "/" + pull.number() + "/merge", how)
                .isPresent();
    }

    private Optional<Value> readIfAllowed(String path) {
        return api.callUnless(Set.of(403, 404), "GET", repo + path, Map.of());
    }
}

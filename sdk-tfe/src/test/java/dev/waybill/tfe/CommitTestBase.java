package dev.waybill.tfe;

import dev.waybill.testkit.GitRemote;
import java.net.URI;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A workspace named mobile that watches a real repository. */
abstract class CommitTestBase extends RunTestBase {
    @RegisterExtension
    final GitRemote git = GitRemote.create();

    final RunFollower follower = RunFollower.builder(tfe)
            .listener(events::add)
            .pollInterval(Duration.ofSeconds(5))
            .build();

    private String oauthToken;

    @BeforeEach
    void connectRepository() {
        git.commit("Start", "teams/mobile/main.tf", "");
        oauthToken = fake.connectRepository("acme/infra", URI.create(git.url()));
    }

    String watching(Map<String, ?> settings) {
        Map<String, Object> attributes = new HashMap<>(Map.of(
                "auto-apply",
                true,
                "queue-all-runs",
                true,
                "working-directory",
                "teams/mobile",
                "vcs-repo",
                Map.of("identifier", "acme/infra", "oauth-token-id", oauthToken)));
        attributes.putAll(settings);
        String id = fake.createWorkspace("mobile", attributes);
        fake.pollRepositories();
        fake.advance(Duration.ofMinutes(2));
        return id;
    }

    DeliveredCommit commit(String path) {
        return DeliveredCommit.of(git.commit("Add " + path, path, "")).changing(path);
    }

    DeliveredCommit push(String path) {
        DeliveredCommit commit = commit(path);
        fake.pollRepositories();
        return commit;
    }

    DeliveredCommit withHistory(DeliveredCommit commit) {
        return commit.includedIn(
                sha -> git.commits(sha).stream().anyMatch(older -> older.id().equals(commit.sha())));
    }

    /** For threads that are to meet: nobody's wait moves the server's time. */
    TfeClient.Builder inRealTime() {
        return TfeClient.builder().address(fake.address()).token(fake.token());
    }
}

package dev.waybill.testkit;

import static dev.waybill.testkit.TfeWire.attributes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.core.FileSet;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FakeTfeVcsTest {
    @RegisterExtension
    final GitRemote git = GitRemote.create();

    @RegisterExtension
    final FakeTfe fake = FakeTfe.builder().watchInterval(Duration.ZERO).start();

    private final TfeWire wire = new TfeWire(fake);
    private final String firstCommit = git.commit("Start", "README.md", "");
    private final String token = fake.connectRepository("acme/infra", URI.create(git.url()));

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            'description':''                                          | any/file.txt        | true
            'working-directory':'app'                                 | app/main.tf         | true
            'working-directory':'/app/'                               | app/deep/main.tf    | true
            'working-directory':'app'                                 | apple/main.tf       | false
            'working-directory':'app','file-triggers-enabled':false   | other/main.tf       | true
            'working-directory':'app','trigger-prefixes':['/modules'] | modules/a/main.tf   | true
            'working-directory':'app','trigger-prefixes':['modules']  | app/main.tf         | true
            'working-directory':'app','trigger-prefixes':['modules']  | docs/modules/a.md   | false
            'working-directory':'app','trigger-patterns':['/base/*']  | app/main.tf         | false
            'trigger-patterns':['/base/*']                            | base/.hidden        | true
            'trigger-patterns':['/base/*']                            | base/deep/main.tf   | false
            'trigger-patterns':['/base/**/*']                         | base/main.tf        | true
            'trigger-patterns':['/base/**/*']                         | base/a/b/main.tf    | true
            'trigger-patterns':['**/v?.tf']                           | a/v1.tf             | true
            """, quoteCharacter = '"')
    void aPushStartsARunOnlyIfItsPathsMatch(String settings, String path, boolean runs) {
        String workspace = workspace("'queue-all-runs':true," + settings, "");
        String commit = git.commit("Change", path, "new");
        assertThat(commitsRun(workspace)).isEqualTo(runs ? List.of(commit, firstCommit) : List.of(firstCommit));
    }

    @Test
    void pushesAreIgnoredUntilARunIsQueuedByHand() {
        String workspace = workspace("'auto-apply':true", "");
        git.commit("Ignored", "a.tf", "");
        wire.run(workspace, "");
        assertThat(commitsRun(workspace)).containsExactly(firstCommit);
        String seen = git.commit("Seen", "b.tf", "");
        assertThat(commitsRun(workspace)).containsExactly(seen, firstCommit);
        assertThat(wire.get("/workspaces/" + workspace + "/runs?search[commit]=" + seen)
                        .each("attributes.message"))
                .containsExactly("Seen");
    }

    @Test
    void severalCommitsInOnePushGiveOneRunOfTheLastAndNoCommitRunsTwice() {
        String workspace = workspace("'queue-all-runs':true,'working-directory':'app'", "");
        git.commit("Matches", "app/main.tf", "");
        String head = git.commit("Does not", "other/main.tf", "");
        assertThat(commitsRun(workspace)).containsExactly(head, firstCommit);
        git.setBranch("main", firstCommit);
        assertThat(commitsRun(workspace)).containsExactly(head, firstCommit);
    }

    @Test
    void deletingAFileTriggersAndOtherBranchesDoNot() {
        String added = git.commit("Add", "app/main.tf", "");
        String workspace = workspace("'queue-all-runs':true,'working-directory':'app'", ",'branch':'main'");
        git.commitTo(
                "feature",
                "Elsewhere",
                FileSet.builder().add("app/other.tf", "").build());
        assertThat(commitsRun(workspace)).containsExactly(added);
        String removed = git.delete("Remove", "app/main.tf");
        assertThat(commitsRun(workspace)).containsExactly(removed, added);
    }

    @Test
    void aTagsRegexRunsOnMatchingTagsAlone() {
        String workspace =
                workspace("'queue-all-runs':true,'file-triggers-enabled':false", ",'tags-regex':'^v[0-9]+$'");
        String commit = git.commit("Release", "a.tf", "");
        git.tag("nightly", commit);
        assertThat(commitsRun(workspace)).containsExactly(firstCommit);
        git.tag("v1", commit);
        assertThat(commitsRun(workspace)).containsExactly(commit, firstCommit);
    }

    @Test
    void aDisconnectedWorkspaceSeesNoPush() {
        String workspace = workspace("'queue-all-runs':true", "");
        wire.patch("/workspaces/" + workspace, attributes("'vcs-repo':null")).id();
        git.commit("Unseen", "a.tf", "");
        assertThat(commitsRun(workspace)).containsExactly(firstCommit);
    }

    @Test
    void watchesOverHttpByItselfAndNeverShowsTheCredentials() throws InterruptedException {
        git.requireCredentials("robot", "hunter2");
        try (FakeTfe watching =
                FakeTfe.builder().watchInterval(Duration.ofMillis(20)).start()) {
            assertThatThrownBy(() -> watching.connectRepository(
                            "acme/infra", URI.create(git.httpUrl().replace("//", "//robot:hunter3@"))))
                    .hasMessageContaining("cannot read the repository")
                    .hasMessageNotContaining("hunter3");
            String oauthToken = watching.connectRepository(
                    "acme/infra", URI.create(git.httpUrl().replace("//", "//robot:hunter2@")));
            String id = watching.createWorkspace(
                    "app",
                    Map.of(
                            "queue-all-runs",
                            true,
                            "vcs-repo",
                            Map.of("identifier", "acme/infra", "oauth-token-id", oauthToken)));
            String commit = git.commit("Change", "a.tf", "");
            String runs = "/workspaces/" + id + "/runs?include=configuration_version.ingress_attributes";
            while (!watching.read(runs).toJson().contains(commit)) {
                Thread.sleep(10);
            }
            assertThat(watching.read(runs).toJson()).doesNotContain("hunter2");
        }
    }

    private String workspace(String settings, String repository) {
        return wire.post(
                        "/organizations/acme/workspaces",
                        attributes(
                                "'name':'app'," + settings + ",'vcs-repo':{'identifier':'acme/infra','oauth-token-id':'"
                                        + token + "'" + repository + "}"))
                .id();
    }

    /** Newest first. */
    private List<String> commitsRun(String workspace) {
        fake.pollRepositories();
        return wire
                .get("/workspaces/" + workspace + "/runs")
                .each("relationships.configuration-version.data.id")
                .stream()
                .map(version -> wire.get("/configuration-versions/" + version + "/ingress-attributes")
                        .attribute("commit-sha")
                        .asString())
                .toList();
    }
}

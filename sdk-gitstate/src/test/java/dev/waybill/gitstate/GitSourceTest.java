package dev.waybill.gitstate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.waybill.core.FileSet;
import dev.waybill.core.Source;
import dev.waybill.gitstate.GitException.Reason;
import dev.waybill.testkit.GitRemote;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GitSourceTest {
    @RegisterExtension
    final GitRemote remote = GitRemote.create();

    @TempDir
    Path scratch;

    private String first;
    private String second;

    @BeforeEach
    void seed() {
        first = remote.commit(
                "First",
                FileSet.builder()
                        .add("vpc/main.tf", "one\r\n")
                        .add("README", "hello")
                        .build());
        second = remote.commit("Second", "vpc/main.tf", "two");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void readsABranchATagOrACommit(boolean overHttp) throws IOException {
        String url = overHttp ? remote.httpUrl() : remote.url();
        remote.tag("v1", first);
        remote.setBranch("release/1", first);

        assertThat(checkOut(GitSource.builder(url).build(), second).text("vpc/main.tf"))
                .isEqualTo("two");
        for (GitSource.Builder builder : new GitSource.Builder[] {
            GitSource.builder(url).branch("release/1"),
            GitSource.builder(url).tag("v1"),
            GitSource.builder(url).commit(first),
            GitSource.builder(url).ref("release/1"),
            GitSource.builder(url).ref("v1"),
            GitSource.builder(url).ref("refs/tags/v1"),
            GitSource.builder(url).ref(first)
        }) {
            FileSet files = checkOut(builder.build(), first);
            assertThat(files.paths()).containsExactly("README", "vpc/main.tf");
            assertThat(files.text("vpc/main.tf")).isEqualTo("one\r\n");
            assertThat(builder.build().revision()).contains(first);
        }
    }

    @Test
    void findsAnAbbreviatedCommitInTheHistory() throws IOException {
        GitSource source =
                GitSource.builder(remote.httpUrl()).ref(first.substring(0, 8)).build();

        assertThat(source.revision()).isEmpty();
        assertThat(checkOut(source, first).text("vpc/main.tf")).isEqualTo("one\r\n");
    }

    @Test
    void findsACommitThatTheServerWillNotHandOutByItself() throws IOException {
        Files.writeString(
                remote.directory().resolve("config"),
                "[uploadpack]\nallowReachableSHA1InWant = false\n",
                StandardOpenOption.APPEND);

        assertThat(checkOut(GitSource.builder(remote.url()).commit(first).build(), first)
                        .size())
                .isEqualTo(2);
    }

    @Test
    void theRevisionFollowsTheBranchWithoutAFetch() {
        GitSource source = GitSource.builder(remote.httpUrl()).branch("main").build();
        String third = remote.commit("Third", "README", "changed");

        assertThat(source.revision()).contains(third);
        assertThat(remote.requestCount()).isEqualTo(2);
        assertThat(source.toBuilder().commit(first).build().revision()).contains(first);
        assertThat(remote.requestCount()).isEqualTo(2);
    }

    @Test
    void anAddressWithADirectoryGivesThatDirectoryAlone() throws IOException {
        GitSource source =
                GitSource.parse("git::" + remote.httpUrl() + "//vpc?ref=main&depth=1", GitAccess.anonymous());

        assertThat(checkOut(source, second).paths()).containsExactly("main.tf");
        assertThat(checkOut(source.toBuilder().directory(".").build(), second).size())
                .isEqualTo(2);
    }

    @Test
    void whatIsMissingIsNamed() {
        String url = remote.httpUrl();
        assertMissing(GitSource.builder(url).branch("mian"), "mian");
        assertMissing(GitSource.builder(url).tag("main"), "no tag");
        assertMissing(GitSource.builder(url).commit("1".repeat(40)), "no commit");
        assertMissing(GitSource.builder(url).ref("1234567"), "1234567");
        assertMissing(GitSource.builder(url).directory("vcp"), "no directory");
        assertMissing(GitSource.builder(url).directory("README"), "no directory");
        try (GitRemote empty = GitRemote.create()) {
            assertMissing(GitSource.builder(empty.httpUrl()), "no default branch");
        }
    }

    @Test
    void aNameThatIsBothABranchAndATagIsNotGuessed() {
        remote.tag("main", first);

        assertThatThrownBy(GitSource.builder(remote.url()).ref("main").build()::revision)
                .hasMessageContaining("refs/heads/main or refs/tags/main");
        assertThat(GitSource.builder(remote.url()).branch("main").build().revision())
                .contains(second);
    }

    private void assertMissing(GitSource.Builder source, String words) {
        GitException failure = catchThrowableOfType(GitException.class, () -> checkOut(source.build(), ""));
        assertThat(failure).hasMessageContaining(words);
        assertThat(failure.reason()).isEqualTo(Reason.REVISION_NOT_FOUND);
    }

    private FileSet checkOut(GitSource source, String expectedRevision) throws IOException {
        Path directory = Files.createTempDirectory(scratch, "checkout");
        assertThat(source.checkOut(Source.Target.of(directory))).isEqualTo(expectedRevision);
        return FileSet.read(directory);
    }
}

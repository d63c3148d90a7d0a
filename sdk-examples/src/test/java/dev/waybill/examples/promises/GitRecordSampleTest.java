package dev.waybill.examples.promises;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.core.FileSet;
import dev.waybill.gitstate.Delivery;
import dev.waybill.gitstate.Dispatcher;
import dev.waybill.gitstate.GitStateStore;
import dev.waybill.gitstate.StoredPlacement;
import dev.waybill.pipeline.DestinationSelector;
import dev.waybill.scheduling.Destination;
import dev.waybill.scheduling.FilepathMode;
import dev.waybill.scheduling.Scheduler;
import dev.waybill.scheduling.Work;
import dev.waybill.testkit.GitRemote;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.eclipse.jgit.api.Git;
import org.eclipse.jgit.api.errors.GitAPIException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A branch with every kind of entry in its record. {@code git clone -b main} opens the bundle for reading. */
class GitRecordSampleTest {
    private static final List<Work> WORKS = List.of(
            work("assets", "flat", "assets.tf"),
            work("site", "nested", "site.yaml"),
            work("first", "joined", "first.yaml"),
            work("second", "joined", "second.yaml"));
    private static final Work RELEASED = work("kept", "flat", "kept.tf");

    @RegisterExtension
    final GitRemote remote = GitRemote.create();

    private final GitStateStore store =
            GitStateStore.builder(remote.httpUrl()).path("state").build();
    private final Dispatcher dispatcher = dispatcher(store);

    private void restore(int version) throws IOException, GitAPIException {
        try (Git git = Git.open(remote.directory().toFile())) {
            git.fetch()
                    .setRemote(Samples.path("git-record-" + version + ".bundle").toString())
                    .setRefSpecs("refs/heads/main:refs/heads/main")
                    .call();
        }
    }

    @AfterEach
    void closeTheStore() {
        store.close();
    }

    @ParameterizedTest
    @CsvSource({"1,false", "1,true", "2,false"})
    void everyPlacementIsFoundWithTheCommitThatWroteIt(int version, boolean migrated) throws Exception {
        restore(version);
        if (migrated) {
            store.migrate();
        }

        assertThat(store.drift()).isEmpty();
        assertThat(store.placements()).hasSameSizeAs(WORKS);
        for (Work work : WORKS) {
            Delivery again = dispatcher.deliver(work);

            assertThat(again.commits()).isEmpty();
            String commit = again.placements().get(0).commit().orElseThrow();
            assertThat(remote.commits(commit).get(0).message()).contains(work.name());
        }
    }

    @ParameterizedTest
    @CsvSource({"1,false", "1,true", "2,false"})
    void withdrawingRemovesWhatWasOwnedAndLeavesWhatWasReleased(int version, boolean migrated) throws Exception {
        restore(version);
        if (migrated) {
            store.migrate();
        }

        WORKS.forEach(work -> dispatcher.withdraw(work.id()));
        dispatcher.withdraw(RELEASED.id());

        assertThat(remote.files().paths())
                .filteredOn(path -> path.endsWith(".tf") || path.endsWith(".yaml"))
                .containsExactlyInAnyOrder("state/flat/kept.tf", "state/flat/providers.tf");
    }

    @Test
    void versionOneStaysUntilOneCommitMigratesItAndChangesNothingElse() throws Exception {
        restore(1);
        dispatcher.deliver(work("third", "joined", "third.yaml"));
        assertThat(remote.files().text("state/.waybill/version")).isEqualTo("1\n");
        List<StoredPlacement> before = store.placements();
        int commits = remote.commits().size();

        assertThat(store.migrate().commit()).isEqualTo(remote.head());

        assertThat(store.migrate().commit()).isEmpty();
        assertThat(remote.commits()).hasSize(commits + 1);
        assertThat(remote.commits().get(0).changedPaths()).allMatch(path -> path.startsWith("state/.waybill/"));
        assertThat(remote.files().text("state/.waybill/version")).isEqualTo("2\n");
        assertThat(store.placements()).isEqualTo(before);
    }

    @Test
    void versionTwoRemembersAWithdrawal() throws Exception {
        restore(2);

        assertThat(dispatcher.withdraw(RELEASED.id()).removed())
                .extracting(gone -> gone.commit())
                .containsExactly(remote.head());
    }

    @Test
    void aNewerVersionIsRefused() {
        String head = remote.commit("Upgrade", "state/.waybill/version", "3\n");

        assertThatThrownBy(() -> dispatcher.withdraw(WORKS.get(0).id()))
                .hasMessageContainingAll("state/.waybill/version", "Upgrade Waybill");
        assertThat(remote.head()).contains(head);
    }

    private static Dispatcher dispatcher(GitStateStore store) {
        FileSet placeholder =
                FileSet.builder().add("providers.tf", "# None yet\n").build();
        return Dispatcher.builder()
                .scheduler(Scheduler.of(List.of(
                        destination("flat", FilepathMode.NONE),
                        destination("nested", FilepathMode.NESTED_BY_METADATA),
                        destination("joined", FilepathMode.AGGREGATED_YAML))))
                .placeholder(destination -> destination.name().equals("flat") ? placeholder : FileSet.empty())
                .store(store)
                .build();
    }

    private static Destination destination(String name, FilepathMode mode) {
        return Destination.builder(name)
                .label("name", name)
                .path(name)
                .filepathMode(mode)
                .initWorkloads(false)
                .build();
    }

    private static Work work(String name, String destination, String file) {
        return Work.builder()
                .promise("s3")
                .pipeline("configure")
                .resource("default", name)
                .files(FileSet.builder().add(file, "name: " + name + "\n").build())
                .selectors(List.of(DestinationSelector.of(Map.of("name", destination))))
                .build();
    }
}

package dev.waybill.gitstate;

import static dev.waybill.gitstate.Samples.DEFAULTS;
import static dev.waybill.gitstate.Samples.files;
import static dev.waybill.gitstate.Samples.work;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.core.FileSet;
import dev.waybill.scheduling.Work;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.eclipse.jgit.lib.Constants;
import org.eclipse.jgit.lib.ObjectId;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** What a store reads and keeps, counted beneath its public calls. */
class MirrorTest extends StoreFixture {
    private final RemoteConnection connection = new RemoteConnection(remote.httpUrl(), GitAccess.anonymous());
    private final RemoteBranch branch = new RemoteBranch(connection, "main", false);
    private final List<GitObject> read = new ArrayList<>();
    private final Mirror mirror = new Mirror(branch) {
        @Override
        GitObject get(ObjectId id) {
            GitObject object = super.get(id);
            read.add(object);
            return object;
        }
    };

    @AfterEach
    void closeMirror() {
        mirror.close();
        connection.close();
    }

    @Test
    void aDeliveryReadsOnlyItsOwnDestinationsStateFilesAndThoseOnce() {
        FileSet.Builder kratix = FileSet.builder();
        for (int i = 0; i < 200; i++) {
            String team = i < 10 ? "mobile" : "web";
            kratix.add(team + "/" + i + ".tf", "bucket " + i)
                    .add(
                            team + "/.kratix/default-s3-r" + i + "-configure-12345." + team + "-5058f.yaml",
                            "files:\n- " + team + "/" + i + ".tf\n");
        }
        remote.commit("Kratix", kratix.build());
        mirror.load();
        StateFileIndex index = new StateFileIndex();
        Sightings sightings = new Sightings(mirror);
        StoreSettings settings = new StoreSettings(
                "",
                new Author("Test", ""),
                MessageTemplate.KRATIX,
                Clock.systemUTC(),
                pauses::add,
                Duration.ofMinutes(1),
                1,
                1);
        List<Location> locations =
                Samples.destinations().stream().map(store::locate).toList();

        for (String request : List.of("assets", "logs")) {
            Work work = work(request, "mobile", request + ".tf", "new");
            new WorkEdit(store, new Transaction(new Batch(mirror), settings, index, sightings), work, false, locations)
                    .apply(
                            new WorkEdit.Steps(
                                    List.of(),
                                    List.of(new WorkEdit.Write(work.groups().get(0), locations.get(0)))),
                            DEFAULTS,
                            unused -> FileSet.empty(),
                            false);
        }

        assertThat(read)
                .filteredOn(object -> object.type() == Constants.OBJ_BLOB)
                .hasSize(10)
                .allMatch(blob -> new String(blob.bytes(), UTF_8).startsWith("files:\n- mobile/"));
    }

    @Test
    void othersCommitsAddNoFilesOnDiskAndOldVersionsLeaveMemory() throws IOException {
        remote.commit("Start", files("kept/a.txt", "a", "changing.bin", "start"));
        mirror.load();
        Download snapshot = mirror.snapshot();
        List<Path> before = filesOf(snapshot);
        List<ObjectId> versions = new ArrayList<>();

        for (int i = 0; i < 20; i++) {
            remote.commit("Change", files("changing.bin", (i + " ").repeat(250_000), "kept/" + i + ".txt", "n" + i));
            mirror.refresh();
            versions.add(mirror.draft().fileId("changing.bin"));
        }

        assertThat(mirror.snapshot()).isSameAs(snapshot);
        assertThat(filesOf(snapshot)).isEqualTo(before);
        assertThat(mirror.has(versions.get(0))).isFalse();
        Draft draft = mirror.draft();
        assertThat(remote.files().paths())
                .hasSize(22)
                .allSatisfy(path -> assertThat(draft.read(path).orElseThrow())
                        .isEqualTo(remote.files().bytes(path)));
    }

    @Test
    void aChangeTooLargeForMemoryReplacesTheCopyOnDisk() {
        remote.commit("Start", "a.txt", "a");
        mirror.load();
        Path old = mirror.snapshot().repository().getDirectory().toPath();

        remote.commit(
                "Large", FileSet.builder().add("large.bin", new byte[25 << 20]).build());
        mirror.refresh();

        assertThat(old).doesNotExist();
        assertThat(mirror.draft().filesUnder("")).containsOnlyKeys("a.txt", "large.bin");
    }

    private static List<Path> filesOf(Download download) throws IOException {
        try (Stream<Path> paths =
                Files.walk(download.repository().getDirectory().toPath())) {
            return paths.sorted().toList();
        }
    }
}

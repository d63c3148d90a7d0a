package dev.waybill.gitstate.internal.git;

import static dev.waybill.gitstate.Samples.files;
import static dev.waybill.gitstate.Samples.work;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.core.FileSet;
import dev.waybill.gitstate.Samples;
import dev.waybill.gitstate.internal.dispatch.Choices;
import dev.waybill.gitstate.internal.dispatch.Dispatch;
import dev.waybill.gitstate.internal.dispatch.DispatchQueue;
import dev.waybill.gitstate.internal.dispatch.MessageTemplate;
import dev.waybill.gitstate.internal.dispatch.Sites;
import dev.waybill.gitstate.internal.dispatch.Store;
import dev.waybill.gitstate.internal.pack.FetchedPack;
import dev.waybill.gitstate.internal.pack.GitObject;
import dev.waybill.gitstate.internal.store.Author;
import dev.waybill.gitstate.internal.store.StoreQueue;
import dev.waybill.gitstate.internal.transport.Access;
import dev.waybill.gitstate.internal.transport.GitUrl;
import dev.waybill.gitstate.internal.transport.InstallationTokens;
import dev.waybill.gitstate.internal.transport.RemoteConnection;
import dev.waybill.scheduling.Scheduler;
import dev.waybill.scheduling.Work;
import dev.waybill.testkit.GitRemote;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.eclipse.jgit.lib.Constants;
import org.eclipse.jgit.lib.ObjectId;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** What a store reads and keeps, counted beneath its public calls. */
class MirrorTest {
    private final GitRemote remote = GitRemote.create();
    private final RemoteConnection connection = new RemoteConnection(
            GitUrl.parse(remote.httpUrl()),
            new Access(null, null, "", Duration.ofMinutes(1), new InstallationTokens(), null));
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
        remote.close();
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
        Pusher pusher = new Pusher(branch, mirror, new Author("Test", ""), Clock.systemUTC(), pause -> {}, 1);

        try (StoreQueue queue = new StoreQueue("the test's branch", pusher, Duration.ofMinutes(1), 1)) {
            Store store = new Store(null, "the test's branch", "", MessageTemplate.KRATIX, queue);
            Sites sites = new Sites(Samples.destinations(), Map.of(), store, unused -> FileSet.empty());
            for (String request : List.of("assets", "logs")) {
                Work work = work(request, "mobile", request + ".tf", "new");
                new DispatchQueue(sites)
                        .preview(
                                Dispatch.delivery(Scheduler.of(Samples.destinations()), sites, work, Choices.DEFAULTS));
            }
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
        FetchedPack snapshot = mirror.snapshot();
        List<Path> before = filesOf(snapshot);
        List<ObjectId> versions = new ArrayList<>();

        for (int i = 0; i < 20; i++) {
            remote.commit("Change", files("changing.bin", (i + " ").repeat(250_000), "kept/" + i + ".txt", "n" + i));
            mirror.refresh();
            versions.add(mirror.draft().find("changing.bin").id());
        }

        assertThat(mirror.snapshot()).isSameAs(snapshot);
        assertThat(filesOf(snapshot)).isEqualTo(before);
        assertThat(mirror.has(versions.get(0))).isFalse();
        GitDraft draft = mirror.draft();
        assertThat(remote.files().paths())
                .hasSize(22)
                .allSatisfy(path -> assertThat(draft.read(path).orElseThrow())
                        .isEqualTo(remote.files().bytes(path)));
    }

    @Test
    void aChangeTooLargeForMemoryReplacesTheCopyOnDisk() {
        remote.commit("Start", "a.txt", "a");
        mirror.load();
        Path old = mirror.snapshot().directory();

        FileSet.Builder files = FileSet.builder();
        for (int i = 0; i < 4; i++) {
            files.add(i + ".bin", new byte[(7 << 20) + i]);
        }
        remote.commit("Much", files.build());
        mirror.refresh();

        assertThat(old).doesNotExist();
        assertThat(mirror.draft().filesUnder("")).containsOnlyKeys("a.txt", "0.bin", "1.bin", "2.bin", "3.bin");
    }

    private static List<Path> filesOf(FetchedPack pack) throws IOException {
        try (Stream<Path> paths = Files.walk(pack.directory())) {
            return paths.sorted().toList();
        }
    }
}

package dev.waybill.gitstate.internal.pack;

import static dev.waybill.gitstate.GitCli.git;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.eclipse.jgit.lib.ObjectId;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The packs are made by the real {@code git}. An object is right if it hashes to the id that Git gave it. */
class FetchedPackTest {
    @TempDir
    static Path repository;

    private static List<ObjectId> objects;
    private static byte[] byOffset;
    private static byte[] byId;

    @BeforeAll
    static void commitVersionsOfSmallAndLargeFiles() throws IOException {
        Random random = new Random(1);
        List<String> lines = new ArrayList<>();
        git(repository, "init");
        Files.writeString(repository.resolve("empty"), "");
        for (int version = 0; version < 8; version++) {
            random.longs(3000).forEach(line -> lines.add(random.nextInt(lines.size() + 1) / 500 * 500, "" + line));
            Files.write(repository.resolve("text"), lines);
            if (version < 3) {
                // The last is just small enough for memory, and may be a delta of one that is not.
                String large = "0123456789abcde\n".repeat((1 << 19) + 100 - 60 * version) + version;
                Files.write(repository.resolve("large"), large.getBytes(UTF_8));
            }
            git(repository, "add", ".");
            git(repository, "commit", "-m", "Long enough for a commit to be a delta. ".repeat(50) + version);
        }
        objects = ids("rev-list", "--objects", "--no-object-names", "HEAD");
        byOffset = pack(true);
        byId = pack(false);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void readsEveryObjectAndMakesDeltasOfLargeFilesOnlyWhenSearched(boolean basesByOffset) throws IOException {
        try (FetchedPack pack = new FetchedPack()) {
            pack.receive(new ByteArrayInputStream(basesByOffset ? byOffset : byId));

            assertThat(objects).filteredOn(id -> !pack.has(id)).hasSize(2);
            assertThat(objects).filteredOn(id -> pack.findSmall(id) == null).hasSize(3);
            assertHoldsAll(pack);
            assertThat(pack.search(ObjectId.zeroId())).isFalse();
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aPackOfCommitsHasThoseAlone(boolean basesByOffset) throws IOException {
        try (FetchedPack pack = FetchedPack.ofCommits()) {
            pack.receive(new ByteArrayInputStream(basesByOffset ? byOffset : byId));

            assertThat(objects).filteredOn(pack::has).containsExactlyInAnyOrderElementsOf(ids("rev-list", "HEAD"));
        }
    }

    @Test
    void aCutOrDamagedPackIsRefusedAndLeavesRoomForTheNext() throws IOException {
        byte[] damaged = byId.clone();
        damaged[damaged.length / 2] ^= 1;
        try (FetchedPack pack = new FetchedPack()) {
            for (byte[] bad :
                    List.of(new byte[0], Arrays.copyOf(byId, 40), Arrays.copyOf(byId, byId.length - 1), damaged)) {
                assertThatIOException().isThrownBy(() -> pack.receive(new ByteArrayInputStream(bad)));
            }
            assertThat(objects).noneMatch(pack::search);

            pack.receive(new ByteArrayInputStream(byOffset));
            pack.receive(new ByteArrayInputStream(byId));
            assertHoldsAll(pack);
        }
    }

    private static void assertHoldsAll(FetchedPack pack) {
        assertThat(objects).allMatch(pack::search).allSatisfy(id -> {
            GitObject object = pack.get(id);
            assertThat(GitObject.of(object.type(), object.bytes()).id().name()).isEqualTo(id.name());
            assertThat(pack.reader().getObjectSize(id, object.type())).isEqualTo(object.bytes().length);
        });
    }

    private static List<ObjectId> ids(String... command) {
        return git(repository, command).lines().map(ObjectId::fromString).toList();
    }

    private static byte[] pack(boolean basesByOffset) throws IOException {
        git(repository, "-c", "repack.useDeltaBaseOffset=" + basesByOffset, "repack", "-ad");
        try (Stream<Path> files = Files.list(repository.resolve(".git/objects/pack"))) {
            return Files.readAllBytes(files.filter(file -> file.toString().endsWith(".pack"))
                    .findFirst()
                    .orElseThrow());
        }
    }
}

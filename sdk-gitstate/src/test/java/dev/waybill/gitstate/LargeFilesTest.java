package dev.waybill.gitstate;

import static dev.waybill.gitstate.GitCli.git;
import static dev.waybill.gitstate.Samples.DEFAULTS;
import static dev.waybill.gitstate.Samples.commitOf;
import static dev.waybill.gitstate.Samples.work;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.core.FileSet;
import dev.waybill.core.Source;
import dev.waybill.core.internal.TreeView;
import dev.waybill.gitstate.internal.Accessor;
import dev.waybill.scheduling.Work;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import java.util.Set;
import java.util.function.UnaryOperator;
import javax.net.ServerSocketFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A store beside large files of others, and with large files of its own. */
class LargeFilesTest extends StoreFixture {
    private static final String OVER_A_MEBIBYTE = "# padding\n".repeat(110_000);
    private static final LoopbackRelay.Fault UNAVAILABLE = new LoopbackRelay.Fault(503, 0, false);

    @TempDir
    Path checkout;

    @Test
    void twoSimilarFilesThatTogetherExceedTheHeapStopNeitherAStoreNorASource() throws Exception {
        String image = "0123456789abcde\n".repeat(1 << 21);
        remote.commit("Images", Samples.files("assets/1.img", image, "assets/2.img", image + "patch"));
        git(remote.directory(), "-c", "pack.compression=1", "repack", "-ad");

        JavaTools.run(
                "java",
                "-Xmx48m",
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                SmallHeap.class.getName(),
                remote.httpUrl(),
                checkout.toString());

        assertThat(checkout.resolve("a.tf")).hasContent("small");
    }

    @Test
    void aServerThatCanFilterSendsNoneOfThem() throws IOException {
        allow(true);
        remote.commit("Before", noise("assets/1.bin", 1));
        try (LoopbackRelay relay = new LoopbackRelay(remote.httpUrl(), ServerSocketFactory.getDefault());
                GitStateStore beside =
                        GitStateStore.builder(relay.url("http://127.0.0.1")).build()) {
            Work work = work("a", "mobile", "a.tf", OVER_A_MEBIBYTE);
            String first = commitOf(Samples.dispatcher(beside).deliver(work));
            remote.commit("Meanwhile", noise("assets/2.bin", 2));
            remote.commit("Edit", "mobile/a.tf", "by hand");
            Samples.dispatcher(beside).deliver(work("b", "mobile", "b.tf", "small"));
            assertThat(beside.contains(head(), first)).isTrue();
            Samples.dispatcher(beside).deliver(work);
            checkOut(relay.url("http://127.0.0.1"), "mobile");
            Path part = Files.createDirectory(checkout.resolve("part"));
            Accessor.API.checkOut(
                    beside,
                    tree -> {
                        assertThat(tree.list(".")).containsKeys("assets", "mobile");
                        assertThat(tree.list("assets")).containsEntry("1.bin", TreeView.Kind.LARGE_FILE);
                        return new TreeView.Part(Set.of("mobile/a.tf"), "");
                    },
                    Source.Target.of(part));

            assertThat(FileSet.read(part).paths()).containsExactly("mobile/a.tf");
            assertThat(relay.bytesDownloaded()).isBetween(1L, 100_000L);
        }
        assertThat(checkout.resolve("a.tf")).hasBinaryContent(OVER_A_MEBIBYTE.getBytes(UTF_8));
        assertThat(remote.files().paths()).contains("assets/1.bin", "assets/2.bin");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void itsOwnAreFetchedWhenTheyAreRead(boolean filters) {
        allow(filters);
        String text = filters ? OVER_A_MEBIBYTE : OVER_A_MEBIBYTE.repeat(8);
        Work work = work("a", "mobile", "a.tf", text);
        dispatcher.deliver(work);

        for (Dispatcher reader : new Dispatcher[] {dispatcher, another()}) {
            assertThat(reader.preview(work("a", "mobile", "a.tf", "small")).changes())
                    .singleElement()
                    .matches(change -> new String(change.before().orElseThrow(), UTF_8).equals(text));
        }
        remote.delete("Rename", "mobile/a.tf");
        remote.commit("Rename", "mobile/renamed.tf", text);
        assertThat(open(UnaryOperator.identity()).repair(DEFAULTS).remaining()).isEmpty();
        checkOut(remote.httpUrl(), "mobile");
        assertThat(checkout.resolve("a.tf")).hasBinaryContent(text.getBytes(UTF_8));
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1})
    void oneThatIsNotServedByIdComesWithItsCommitAndAFaultInThatIsTriedAgain(int faults) throws IOException {
        allow(true);
        dispatcher.deliver(work("large", "joined", "a.yaml", "text: |\n" + OVER_A_MEBIBYTE.replace("#", " ")));
        try (LoopbackRelay inner = new LoopbackRelay(remote.httpUrl(), ServerSocketFactory.getDefault());
                LoopbackRelay outer =
                        new LoopbackRelay(inner.url("http://127.0.0.1"), ServerSocketFactory.getDefault());
                GitStateStore fresh = GitStateStore.builder(outer.url("http://127.0.0.1"))
                        .sleeper(pauses::add)
                        .build()) {
            // Three replies bring the tip, and the fourth opens the push.
            outer.spoil(5, UNAVAILABLE);
            inner.spoil(6 * faults, UNAVAILABLE);
            Samples.dispatcher(fresh).deliver(work("small", "joined", "a.yaml", "small: true\n"));
            assertThat(outer.hasSpoiled() && inner.hasSpoiled()).isTrue();
            assertThat(pauses).hasSize(faults);

            outer.spoil(4, UNAVAILABLE);
            checkOut(outer.url("http://127.0.0.1"), "joined");
            assertThat(outer.hasSpoiled()).isTrue();
        }
        String text = Files.readString(checkout.resolve("aggregated.yaml"));
        assertThat(text.length() > 1 << 20 && text.contains("small: true")).isTrue();
    }

    private void allow(boolean filters) {
        git(remote.directory(), "config", "uploadpack.allowFilter", String.valueOf(filters));
    }

    private void checkOut(String url, String directory) {
        GitSource.builder(url).branch("main").directory(directory).build().checkOut(Source.Target.of(checkout));
    }

    private static FileSet noise(String path, long seed) {
        byte[] bytes = new byte[(1 << 20) + 1];
        new Random(seed).nextBytes(bytes);
        return FileSet.builder().add(path, bytes).build();
    }

    static final class SmallHeap {
        private SmallHeap() {}

        public static void main(String[] arguments) {
            try (GitStateStore store =
                    GitStateStore.builder(arguments[0]).path("gitops").build()) {
                Samples.dispatcher(store).deliver(work("a", "mobile", "a.tf", "small"));
            }
            GitSource.builder(arguments[0])
                    .branch("main")
                    .directory("gitops/mobile")
                    .build()
                    .checkOut(Source.Target.of(Path.of(arguments[1])));
        }
    }
}

package dev.waybill.gitstate;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.core.FileSet;
import dev.waybill.core.Source;
import dev.waybill.scheduling.Destination;
import dev.waybill.scheduling.FilepathMode;
import dev.waybill.scheduling.Scheduler;
import dev.waybill.scheduling.Work;
import dev.waybill.scheduling.WorkId;
import dev.waybill.testkit.GitRemote;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** What a caller needs to judge a change before making it. */
class PreviewThenDeliverTest {
    @RegisterExtension
    final GitRemote remote = GitRemote.create();

    private final GitStateStore store = GitStateStore.builder(remote.url()).build();
    private final Dispatcher dispatcher = Dispatcher.builder()
            .scheduler(Scheduler.of(List.of(Destination.builder("mobile")
                    .filepathMode(FilepathMode.NONE)
                    .build())))
            .store(store)
            .build();

    @AfterEach
    void close() {
        store.close();
    }

    @Test
    void aPreviewShowsEachFileBeforeAndAfter() {
        dispatcher.deliver(work("a", "one"));

        FileChange change = dispatcher.preview(work("a", "two")).changes().get(0);

        assertThat(change.before().orElseThrow()).asString(UTF_8).isEqualTo("one");
        assertThat(change.after().orElseThrow()).asString(UTF_8).isEqualTo("two");
    }

    @Test
    void aDeliveryThatExpectsItsPreviewYieldsOnlyToAChangeOfTheSameWork() {
        DeliveryOptions expecting = DeliveryOptions.builder()
                .expecting(dispatcher.preview(work("a", "one")).basis())
                .build();
        dispatcher.deliver(work("b", "neighbour"));
        dispatcher.deliver(work("a", "one"), expecting);

        assertThatThrownBy(() -> dispatcher.deliver(
                        work("a", "stale"), expecting.toBuilder().build()))
                .isInstanceOfSatisfying(
                        DeliveryRefusedException.class,
                        refusal -> assertThat(refusal.reason()).isEqualTo(DeliveryRefusedException.Reason.CHANGED));
        assertThat(remote.files().text("mobile/a.tf")).isEqualTo("one");
    }

    @Test
    void theLatestCommitIsFoundInAnyOrderAndTheSourceHoldsIt(@TempDir Path checkout) {
        List<String> commits = Stream.of("a", "b", "c")
                .map(name -> dispatcher.deliver(work(name, name)).commits().get(0))
                .toList();

        assertThat(store.latest(List.of(commits.get(1), commits.get(2), "0".repeat(39) + "1", commits.get(0))))
                .hasValue(commits.get(2));
        assertThat(store.source().checkOut(Source.Target.of(checkout))).isEqualTo(commits.get(2));
        assertThat(checkout.resolve("mobile/c.tf")).hasContent("c");
    }

    @Test
    void aWithdrawalCanBringAPlaceholder() {
        dispatcher.deliver(work("a", "one"));

        dispatcher.withdraw(
                work("a", "").id(),
                DeliveryOptions.builder()
                        .placeholder(
                                name -> FileSet.builder().add(name + ".tf", "").build())
                        .build());

        assertThat(remote.files().filter(path -> path.endsWith(".tf")).paths()).containsExactly("mobile/mobile.tf");
    }

    private static Work work(String name, String text) {
        return Work.builder()
                .id(WorkId.resource("db", "configure", "shop", name))
                .files(FileSet.builder().add(name + ".tf", text).build())
                .build();
    }
}

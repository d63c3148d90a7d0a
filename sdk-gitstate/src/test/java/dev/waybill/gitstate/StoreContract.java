package dev.waybill.gitstate;

import static dev.waybill.gitstate.Samples.id;
import static dev.waybill.gitstate.Samples.work;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.core.Source;
import dev.waybill.scheduling.Work;
import dev.waybill.scheduling.WorkId;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What every kind of store promises. A second store on the same medium stands for another process. */
abstract class StoreContract {
    private final List<StateStore> opened = new ArrayList<>();
    private StateStore store;
    private Dispatcher dispatcher;

    /** Another store on this test's medium, in which a change has landed when its call returns. */
    abstract StateStore open();

    /** What a GitOps agent would see, by path from the store's, with the record. */
    abstract Map<String, String> files();

    /** Writes a file as a person would. */
    abstract void edit(String path, String text);

    /** Starts to deliver one file in a process of its own, and kills that after it has begun to write. */
    abstract void killWriterOf(String request, String team, String file, String text) throws Exception;

    /** Whether the medium leaves no room for a file where a directory has just been. */
    boolean keepsEmptiedDirectories() {
        return false;
    }

    @BeforeEach
    final void openStore() {
        dispatcher = another();
        store = opened.get(0);
    }

    @AfterEach
    final void closeStores() {
        opened.forEach(StateStore::close);
    }

    @ParameterizedTest
    @ValueSource(strings = {"mobile", "nested", "joined"})
    void deliversUpdatesAndWithdraws(String team) {
        dispatcher.deliver(work("other", team, "other.tf", "neighbour"));
        Delivery first = dispatcher.deliver(work("assets", team, "a.tf", "first", "deep/b é+%20.tf", "second"));
        assertThat(first.placements())
                .singleElement()
                .extracting(StoredPlacement::stateStore)
                .isSameAs(store);
        assertThat(first.changes())
                .isNotEmpty()
                .allMatch(change -> change.stateStore().equals(store));
        assertThat(texts()).contains("neighbour", "first", "second");
        assertThat(store.drift()).isEmpty();

        Map<String, String> before = files();
        assertThat(another()
                        .deliver(work("assets", team, "a.tf", "first", "deep/b é+%20.tf", "second"))
                        .changes())
                .isEmpty();
        assertThat(files()).isEqualTo(before);

        another().deliver(work("assets", team, "a.tf", "third"));
        assertThat(texts()).contains("neighbour", "third").doesNotContain("first", "second");

        assertThat(dispatcher.withdraw(id("assets")).removed()).hasSize(1);
        assertThat(texts()).isEqualTo("neighbour");
        assertThat(another().withdraw(id("assets")).changes()).isEmpty();
        assertThat(store.placements()).extracting(StoredPlacement::work).containsExactly(id("other"));
        assertThat(store.drift()).isEmpty();
    }

    @Test
    void usesKratixsLayouts() {
        Stream.of("mobile", "nested", "joined").forEach(team -> dispatcher.deliver(work(team, team, "a.tf", team)));

        assertThat(content())
                .isEqualTo(Map.of(
                        "mobile/a.tf", "mobile",
                        "nested/resources/default/s3/nested/configure/5058f/a.tf", "nested",
                        "joined/aggregated.yaml", "joined"));
        assertThat(files()).containsEntry(".waybill/version", "2\n").containsValue("files:\n- mobile/a.tf\n");
    }

    @Test
    void aPreviewChangesNothingAndCanBeHeldTo() {
        dispatcher.deliver(work("assets", "mobile", "a.tf", "old"));
        Map<String, String> before = files();

        Delivery preview = dispatcher.preview(work("assets", "mobile", "a.tf", "new"));

        assertThat(preview.changes()).singleElement().satisfies(change -> {
            assertThat(change.before().orElseThrow()).asString(UTF_8).isEqualTo("old");
            assertThat(change.after().orElseThrow()).asString(UTF_8).isEqualTo("new");
        });
        assertThat(files()).isEqualTo(before);
        another().deliver(work("assets", "mobile", "a.tf", "rival"));
        DeliveryOptions expecting =
                DeliveryOptions.builder().expecting(preview.basis()).build();
        assertRefused(
                DeliveryRefusedException.Reason.CHANGED,
                () -> dispatcher.deliver(work("assets", "mobile", "a.tf", "new"), expecting));
    }

    @Test
    void nobodyTakesAnothersFile() {
        dispatcher.deliver(work("assets", "mobile", "a.tf", "ours", "dir/b.tf", "ours"));
        edit("mobile/person.tf", "theirs");
        DeliveryOptions overwriting =
                DeliveryOptions.builder().overwriteUnowned(true).build();

        for (String file : List.of("a.tf", "person.tf", "dir", "a.tf/below.tf")) {
            assertRefused(
                    DeliveryRefusedException.Reason.NOT_OWNER,
                    () -> another().deliver(work("logs", "mobile", file, "taken")));
        }
        assertRefused(
                DeliveryRefusedException.Reason.NOT_OWNER,
                () -> dispatcher.deliver(work("logs", "mobile", "a.tf", "taken"), overwriting));

        dispatcher.deliver(work("assets", "mobile", "dir/b.tf", "kept"));
        dispatcher.deliver(work("logs", "mobile", "a.tf", "freed", "person.tf", "taken"), overwriting);
        assertThat(content())
                .isEqualTo(Map.of("mobile/dir/b.tf", "kept", "mobile/a.tf", "freed", "mobile/person.tf", "taken"));
    }

    @Test
    void aRequestsFileAndDirectoryCanSwapAName() {
        dispatcher.deliver(work("assets", "mobile", "a", "a file"));
        dispatcher.deliver(work("assets", "mobile", "a/below.tf", "a directory now"));
        assertThat(content()).isEqualTo(Map.of("mobile/a/below.tf", "a directory now"));

        Work file = work("assets", "mobile", "a", "a file again");
        if (keepsEmptiedDirectories()) {
            assertRefused(DeliveryRefusedException.Reason.NOT_OWNER, () -> dispatcher.deliver(file));
        } else {
            dispatcher.deliver(file);
            assertThat(content()).isEqualTo(Map.of("mobile/a", "a file again"));
        }
        assertThat(store.drift()).isEmpty();
    }

    @Test
    void aRequestMovesOnlyWhenToldTo() {
        dispatcher.deliver(work("assets", "mobile", "a.tf", "x"));

        assertRefused(
                DeliveryRefusedException.Reason.MISPLACED,
                () -> dispatcher.deliver(work("assets", "web", "a.tf", "x")));
        dispatcher.deliver(work("assets", "web", "a.tf", "x"), Samples.MOVE);

        assertThat(content()).containsOnlyKeys("web/a.tf");
    }

    @Test
    void takesOverWhatKratixWroteAndSparesAFileThatTwoList() {
        edit("mobile/old.tf", "kratix");
        edit("mobile/shared.tf", "both");
        edit(
                "mobile/.kratix/default-s3-assets-configure-abc12.mobile-5058f.yaml",
                "files:\n- mobile/old.tf\n- mobile/shared.tf\n");
        edit("mobile/.kratix/default-s3-logs-configure-def34.mobile-5058f.yaml", "files:\n- mobile/shared.tf\n");
        edit("nested/resources/default/s3/deep/configure/5058f/old.tf", "kratix");

        dispatcher.deliver(work("assets", "mobile", "old.tf", "ours", "shared.tf", "both"));
        assertThat(content()).containsEntry("mobile/old.tf", "ours");
        dispatcher.withdraw(id("assets"));
        dispatcher.withdraw(id("deep"));

        assertThat(content()).containsOnlyKeys("mobile/shared.tf");
    }

    @Test
    void aPersonsEditIsDriftUntilTheNextDelivery() {
        dispatcher.deliver(work("assets", "mobile", "a.tf", "ours"));
        edit("mobile/a.tf", "edited");

        assertThat(store.drift()).extracting(Drift::kind).containsExactly(Drift.Kind.MODIFIED);
        dispatcher.deliver(work("assets", "mobile", "a.tf", "ours"));

        assertThat(content()).isEqualTo(Map.of("mobile/a.tf", "ours"));
    }

    @Test
    void theSourceHasTheDeliveredFiles(@TempDir Path checkout) {
        Delivery delivery = dispatcher.deliver(work("assets", "mobile", "a.tf", "ours"));

        store.source().checkOut(Source.Target.of(checkout));

        assertThat(checkout.resolve(delivery.placements().get(0).files().get(0)))
                .hasContent("ours");
    }

    @Test
    void ofRacingWritersThatWantOneFileExactlyOneGetsIt() {
        List<String> winners = race(i -> work("r" + i, "mobile", "wanted.tf", "r" + i, "r" + i + ".tf", "own")).stream()
                .map(work -> work.resource().orElseThrow())
                .toList();

        assertThat(winners).hasSize(1);
        assertThat(content())
                .isEqualTo(Map.of("mobile/wanted.tf", winners.get(0), "mobile/" + winners.get(0) + ".tf", "own"));
        assertThat(store.placements()).hasSize(1);
        assertThat(store.drift()).isEmpty();
    }

    @Test
    void racingWritersOfOneAggregatedFileLoseNothing() {
        assertThat(race(i -> work("r" + i, "joined", "a.yaml", "part: " + i))).hasSize(4);

        assertThat(texts()).contains("part: 0", "part: 1", "part: 2", "part: 3");
        assertThat(store.drift()).isEmpty();
    }

    @Test
    void aKilledWritersChangeEndsWholeOrAbsentAndCanBeRepeated() throws Exception {
        dispatcher.deliver(work("assets", "mobile", "old.tf", "old"));
        killWriterOf("assets", "mobile", "new.tf", "new");

        dispatcher.deliver(work("next", "web", "next.tf", "next"));

        assertThat(content())
                .isIn(
                        Map.of("mobile/old.tf", "old", "web/next.tf", "next"),
                        Map.of("mobile/new.tf", "new", "web/next.tf", "next"));
        assertThat(store.drift()).isEmpty();
        dispatcher.deliver(work("assets", "mobile", "new.tf", "new"));
        assertThat(content()).containsOnlyKeys("mobile/new.tf", "web/next.tf");
    }

    /** The works of four writers that were not refused. */
    private List<WorkId> race(Function<Integer, Work> works) {
        List<Dispatcher> writers = Stream.generate(this::another).limit(4).toList();
        List<CompletableFuture<Delivery>> calls = IntStream.range(0, writers.size())
                .mapToObj(i -> writers.get(i).deliverAsync(works.apply(i), Samples.DEFAULTS))
                .toList();
        return calls.stream()
                .flatMap(call -> call.handle((delivery, failure) -> {
                            if (failure != null) {
                                assertThat(failure).isInstanceOf(DeliveryRefusedException.class);
                            }
                            return Stream.ofNullable(delivery);
                        })
                        .join())
                .map(Delivery::work)
                .toList();
    }

    private Dispatcher another() {
        StateStore fresh = open();
        opened.add(fresh);
        return Samples.dispatcher(fresh);
    }

    private void assertRefused(DeliveryRefusedException.Reason reason, Runnable call) {
        Map<String, String> before = files();
        assertThatThrownBy(call::run)
                .isInstanceOfSatisfying(
                        DeliveryRefusedException.class,
                        e -> assertThat(e.reason()).isEqualTo(reason));
        assertThat(files()).isEqualTo(before);
    }

    private Map<String, String> content() {
        return Samples.content(files());
    }

    private String texts() {
        return String.join("\n", content().values());
    }
}

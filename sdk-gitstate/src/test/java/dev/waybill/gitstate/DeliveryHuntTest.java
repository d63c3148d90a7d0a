package dev.waybill.gitstate;

import static dev.waybill.gitstate.Samples.DEFAULTS;
import static dev.waybill.gitstate.Samples.MOVE;
import static dev.waybill.gitstate.Samples.id;
import static dev.waybill.gitstate.Samples.request;
import static dev.waybill.gitstate.Samples.team;
import static dev.waybill.gitstate.Samples.tree;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.core.FileSet;
import dev.waybill.core.Secret;
import dev.waybill.gitstate.internal.store.Futures;
import dev.waybill.pipeline.DestinationSelector;
import dev.waybill.scheduling.FilepathMode;
import dev.waybill.scheduling.Scheduler;
import dev.waybill.scheduling.Work;
import dev.waybill.testing.Seeds;
import dev.waybill.testkit.GitRemote;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Deliveries that stop after each push and are started again, and deliveries that race. */
class DeliveryHuntTest extends StoreFixture {
    private static final List<String> FILES = List.of("db/db.tf", "web/web.tf", "root.tf");

    private final GitRemote second = GitRemote.create();
    private volatile int pushesBeforeCrash = Integer.MAX_VALUE;

    /** Credentials are asked for before each transfer, so without them nothing more reaches any server. */
    private final GitAccess mortal = GitAccess.builder()
            .credentials(() -> {
                if (pushes() >= pushesBeforeCrash) {
                    throw new IllegalStateException("crashed");
                }
                return GitCredentials.token(Secret.of("any"));
            })
            .build();

    private final GitStateStore one = open(builder -> builder.access(mortal));
    private final GitStateStore two =
            GitStateStore.builder(second.httpUrl()).access(mortal).build();

    static LongStream seeds() {
        return Seeds.upTo(1);
    }

    @AfterEach
    void closeSecond() {
        two.close();
        second.close();
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void noCrashLosesOrDoublesAFileThatMovesBetweenStores(long seed) {
        Random random = new Random(seed * 7919);
        List<FilepathMode> modes =
                List.of(FilepathMode.NONE, FilepathMode.NESTED_BY_METADATA, FilepathMode.AGGREGATED_YAML);
        Dispatcher both = Dispatcher.builder()
                .scheduler(Scheduler.of(List.of(
                        team("a")
                                .stateStore("one")
                                .filepathMode(modes.get(random.nextInt(3)))
                                .build(),
                        team("b")
                                .stateStore("two")
                                .filepathMode(modes.get(random.nextInt(3)))
                                .build())))
                .store("one", one)
                .store("two", two)
                .build();
        both.deliver(spread("aba"));
        for (int round = 0; round < 4; round++) {
            String places = round == 0
                    ? "baa"
                    : "" + "ab.".charAt(random.nextInt(3)) + "ab.".charAt(random.nextInt(3))
                            + "ab".charAt(random.nextInt(2));

            crashAfterEveryPush(
                    () -> both.deliver(spread(places), MOVE),
                    () -> assertThat(held(remote) + held(second)).as(places).contains(FILES));

            for (int i = 0; i < FILES.size(); i++) {
                boolean inFirst = places.charAt(places.charAt(i) == '.' ? 2 : i) == 'a';
                assertThat(held(inFirst ? remote : second)).as(places).containsOnlyOnce(FILES.get(i));
                assertThat(held(inFirst ? second : remote)).as(places).doesNotContain(FILES.get(i));
            }
        }
        int placed = both.placements().size();

        Delivery withdrawal = crashAfterEveryPush(() -> both.withdraw(id("app")), () -> {});

        assertThat(withdrawal.removed())
                .hasSize(placed)
                .allSatisfy(
                        gone -> assertThat(gone.commit()).isEqualTo(gone.store().head()));
        assertThat(tree(remote)).isEmpty();
        assertThat(tree(second)).isEmpty();
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void ofTwoWritersOnOneFileExactlyOneOwnsIt(long seed) {
        Random random = new Random(seed * 7919);
        remote.commit("Start", ".waybill/version", (1 + seed % 2) + "\n");
        List<Dispatcher> writers = List.of(dispatcher, another());
        for (String team : List.of("mobile", "nested")) {
            List<CompletableFuture<Optional<Delivery>>> racing = IntStream.range(0, 2)
                    .mapToObj(i -> {
                        Work.Builder work =
                                request("db", team, "db.tf", "of " + i).resource(team + i, "db");
                        work.pipelineNamespace(
                                random.nextBoolean() && i == 0 && team.equals("mobile") ? "other" : team + 0);
                        return writers.get(i)
                                .deliverAsync(work.build(), DEFAULTS)
                                .thenApply(Optional::of)
                                .exceptionally(failure -> {
                                    assertThat(failure).hasRootCauseInstanceOf(DeliveryRefusedException.class);
                                    return Optional.empty();
                                });
                    })
                    .toList();

            List<Optional<Delivery>> ends = Futures.all(racing).join();

            assertThat(ends).filteredOn(Optional::isPresent).hasSize(1);
            int winner = ends.get(0).isPresent() ? 0 : 1;
            assertThat(content())
                    .containsEntry(
                            ends.get(winner)
                                    .orElseThrow()
                                    .placements()
                                    .get(0)
                                    .files()
                                    .get(0),
                            "of " + winner);
        }
        assertThat(store.drift()).isEmpty();
    }

    /** One letter for each file: its group's team, or a dot to leave it in the root group. Each file holds its own name. */
    private static Work spread(String places) {
        List<DestinationSelector> selectors =
                new ArrayList<>(List.of(DestinationSelector.of(Map.of("team", places.substring(2)))));
        FileSet.Builder files = FileSet.builder();
        for (int i = 0; i < FILES.size(); i++) {
            files.add(FILES.get(i), FILES.get(i));
            if (i < 2 && places.charAt(i) != '.') {
                selectors.add(DestinationSelector.of(
                        FILES.get(i).split("/", 2)[0], Map.of("team", places.substring(i, i + 1))));
            }
        }
        return Work.builder()
                .id(id("app"))
                .files(files.build())
                .selectors(selectors)
                .build();
    }

    /** Repeats the call until it has nothing left to push. */
    private Delivery crashAfterEveryPush(Supplier<Delivery> call, Runnable afterCrash) {
        for (int restart = 0; restart < 10; restart++) {
            pushesBeforeCrash = pushes() + 1;
            try {
                Delivery delivery = call.get();
                if (delivery.commits().isEmpty()) {
                    return delivery;
                }
            } catch (GitException e) {
                assertThat(e).hasMessageContaining("crashed");
            }
            afterCrash.run();
        }
        throw new AssertionError("The call never comes to rest");
    }

    private int pushes() {
        return remote.pushCount() + second.pushCount();
    }

    private static String held(GitRemote store) {
        return Samples.content(store).values().toString();
    }
}

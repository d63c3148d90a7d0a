package dev.waybill.gitstate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.core.FileSet;
import dev.waybill.pipeline.DestinationSelector;
import dev.waybill.scheduling.Destination;
import dev.waybill.scheduling.FilepathMode;
import dev.waybill.scheduling.Scheduler;
import dev.waybill.scheduling.Work;
import dev.waybill.scheduling.WorkId;
import dev.waybill.testkit.GitRemote;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.assertj.core.api.AbstractThrowableAssert;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** Destinations and work for the tests of the store and the dispatcher. */
public final class Samples {
    static final DeliveryOptions DEFAULTS = DeliveryOptions.defaults();
    static final DeliveryOptions MOVE =
            DeliveryOptions.builder().misplaced(MisplacedPolicy.MOVE).build();
    static final DeliveryOptions KEEP =
            DeliveryOptions.builder().misplaced(MisplacedPolicy.KEEP).build();

    private Samples() {}

    /** In mode {@code none}, in a directory of its name, with the label {@code team}. */
    static Destination.Builder team(String name) {
        return Destination.builder(name).label("team", name).filepathMode(FilepathMode.NONE);
    }

    /** {@code mobile} and {@code web} in mode {@code none}, {@code nested} and {@code joined} in the others. */
    public static List<Destination> destinations() {
        return List.of(
                team("mobile").build(),
                team("web").build(),
                team("nested").filepathMode(FilepathMode.NESTED_BY_METADATA).build(),
                team("joined").filepathMode(FilepathMode.AGGREGATED_YAML).build());
    }

    static Dispatcher dispatcher(StateStore store) {
        return Dispatcher.builder()
                .scheduler(Scheduler.of(destinations()))
                .store(store)
                .build();
    }

    static Dispatcher dispatcher(StateStore store, Destination.Builder... destinations) {
        Scheduler scheduler = Scheduler.of(
                Stream.of(destinations).map(Destination.Builder::build).toList());
        return Dispatcher.builder().scheduler(scheduler).store(store).build();
    }

    static WorkId id(String request) {
        return WorkId.resource("s3", "configure", "default", request);
    }

    static Work.Builder request(String request, String team, String... pathsAndTexts) {
        return Work.builder()
                .id(id(request))
                .files(files(pathsAndTexts))
                .selectors(List.of(DestinationSelector.of(Map.of("team", team))));
    }

    public static Work work(String request, String team, String... pathsAndTexts) {
        return request(request, team, pathsAndTexts).build();
    }

    public static FileSet files(String... pathsAndTexts) {
        FileSet.Builder files = FileSet.builder();
        for (int i = 0; i < pathsAndTexts.length; i += 2) {
            files.add(pathsAndTexts[i], pathsAndTexts[i + 1]);
        }
        return files.build();
    }

    /** The branch's files, less the record. */
    static Map<String, String> tree(GitRemote remote) {
        FileSet files = remote.files().filter(path -> !("/" + path).contains("/.waybill/"));
        return files.paths().stream().collect(Collectors.toMap(path -> path, files::text, (a, b) -> a, TreeMap::new));
    }

    /** The branch's files, less the record and state files. */
    static Map<String, String> content(GitRemote remote) {
        return content(tree(remote));
    }

    static Map<String, String> content(Map<String, String> files) {
        Map<String, String> tree = new TreeMap<>(files);
        tree.keySet().removeIf(path -> path.contains(".kratix/") || path.startsWith(".waybill/"));
        return tree;
    }

    static String commitOf(Delivery delivery) {
        assertThat(delivery.placements()).hasSize(1);
        return delivery.placements().get(0).commit().orElseThrow();
    }

    /** Also checks that the branch did not move. */
    static AbstractThrowableAssert<?, ?> assertRefused(
            GitRemote remote, DeliveryRefusedException.Reason reason, ThrowingCallable call) {
        Optional<String> head = remote.head();
        AbstractThrowableAssert<?, ?> thrown = assertThatThrownBy(call)
                .isInstanceOfSatisfying(
                        DeliveryRefusedException.class,
                        e -> assertThat(e.reason()).isEqualTo(reason));
        assertThat(remote.head()).isEqualTo(head);
        return thrown;
    }
}

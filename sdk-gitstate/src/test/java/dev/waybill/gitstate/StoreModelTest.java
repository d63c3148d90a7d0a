package dev.waybill.gitstate;

import static dev.waybill.gitstate.DeliveryRefusedException.Reason.MISPLACED;
import static dev.waybill.gitstate.DeliveryRefusedException.Reason.NOT_OWNER;
import static dev.waybill.gitstate.Samples.DEFAULTS;
import static dev.waybill.gitstate.Samples.MOVE;
import static dev.waybill.gitstate.Samples.assertRefused;
import static dev.waybill.gitstate.Samples.commitOf;
import static dev.waybill.gitstate.Samples.id;
import static dev.waybill.gitstate.Samples.request;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.core.FileSet;
import dev.waybill.core.internal.SlashPaths;
import dev.waybill.scheduling.Work;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.Repository;
import org.eclipse.jgit.storage.file.FileRepositoryBuilder;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Random deliveries, withdrawals, people's commits, faults and rewinds, checked after each against two maps. */
class StoreModelTest extends StoreFixture {
    private static final List<String> TEAMS = List.of("mobile", "web", "nested", "joined");
    private static final List<String> FILES = List.of("a.tf", "b.tf", "net/vpc.tf", "net.tf", "net-x/c.tf");

    private record Placed(String team, SortedMap<String, String> files, String commit) {}

    private record Model(Map<String, Placed> placed, Map<String, String> byHand) {
        Model copy() {
            return new Model(new TreeMap<>(placed), new TreeMap<>(byHand));
        }

        boolean isTaken(String team, String file, String except) {
            return byHand.containsKey(team + "/" + file)
                    || placed.entrySet().stream()
                            .anyMatch(other -> !other.getKey().equals(except)
                                    && other.getValue().team().equals(team)
                                    && other.getValue().files().containsKey(file));
        }

        Map<String, String> content() {
            Map<String, String> content = new TreeMap<>(byHand);
            placed.forEach((request, held) -> held.files().forEach((file, text) -> {
                switch (held.team()) {
                    case "nested" ->
                        content.put("nested/resources/default/s3/" + request + "/configure/5058f/" + file, text);
                    case "joined" -> content.merge("joined/aggregated.yaml", text, (a, b) -> a + "\n---\n" + b);
                    default -> content.put(held.team() + "/" + file, text);
                }
            }));
            return content;
        }
    }

    private Model model = new Model(new TreeMap<>(), new TreeMap<>());

    @AutoClose
    private final Repository repository =
            new FileRepositoryBuilder().setGitDir(remote.directory().toFile()).build();

    StoreModelTest() throws IOException {}

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    void theBranchAlwaysHoldsWhatTheModelDoes(long seed) {
        Random random = new Random(seed);
        List<Dispatcher> processes = new ArrayList<>(List.of(dispatcher, another()));
        List<Map.Entry<String, Model>> past = new ArrayList<>();
        for (int step = 0; step < 120; step++) {
            Dispatcher process = pick(random, processes);
            String request = "r" + random.nextInt(7);
            switch (random.nextInt(20)) {
                case 0, 1, 2 -> withdraw(process, request);
                case 3 -> commitByHand(pick(random, TEAMS.subList(0, 2)), pick(random, FILES), step);
                case 4 -> remote.faults().cutNextPushAfterAccepting();
                case 5 -> remote.faults().cutNextPushBeforeAccepting();
                case 6 -> processes.set(random.nextInt(2), another());
                case 7 -> {
                    if (!past.isEmpty()) {
                        Map.Entry<String, Model> earlier = pick(random, past);
                        remote.setBranch("main", earlier.getKey());
                        model = earlier.getValue().copy();
                    }
                }
                default -> deliver(process, request, random);
            }
            assertThat(content()).as("step %d", step).isEqualTo(model.content());
            remote.head().ifPresent(head -> past.add(Map.entry(head, model.copy())));
        }
        assertThat(another().placements().stream()
                        .collect(Collectors.toMap(
                                placement -> placement.work().resource().orElseThrow(),
                                placement -> placement.destination()
                                        + placement.commit().orElseThrow())))
                .isEqualTo(model.placed().entrySet().stream()
                        .collect(Collectors.toMap(
                                Map.Entry::getKey,
                                held -> held.getValue().team() + held.getValue().commit())));
        assertThat(store.drift()).isEmpty();
        List.copyOf(model.placed().keySet()).forEach(request -> withdraw(dispatcher, request));
        assertThat(remote.files().paths())
                .filteredOn(path -> !path.equals(".waybill/version")
                        && !remote.files().text(path).matches("removed .*\n"))
                .containsExactlyInAnyOrderElementsOf(model.byHand().keySet());
        GitCli.assertSound(remote.directory());
    }

    private void deliver(Dispatcher process, String request, Random random) {
        Placed old = model.placed().get(request);
        boolean repeat = old != null && random.nextInt(4) == 0;
        String team = old != null && (repeat || random.nextBoolean()) ? old.team() : pick(random, TEAMS);
        SortedMap<String, String> files = repeat ? old.files() : new TreeMap<>(SlashPaths.KRATIX_ORDER);
        for (int i = repeat ? 0 : 1 + random.nextInt(2); i > 0; i--) {
            files.put(pick(random, FILES), request + " v" + random.nextInt(2));
        }
        FileSet.Builder output = FileSet.builder();
        files.forEach(output::add);
        Work work = request(request, team).files(output.build()).build();
        boolean move = random.nextBoolean();
        DeliveryOptions options = move ? MOVE : DEFAULTS;

        if (old != null && !old.team().equals(team) && !move) {
            assertRefused(remote, MISPLACED, () -> process.deliver(work, options));
        } else if (TEAMS.indexOf(team) < 2
                && files.keySet().stream().anyMatch(file -> model.isTaken(team, file, request))) {
            assertRefused(remote, NOT_OWNER, () -> process.deliver(work, options));
        } else {
            boolean unchanged =
                    old != null && old.team().equals(team) && old.files().equals(files);
            List<String> before = remote.head().stream().toList();
            Delivery delivery = process.deliver(work, options);
            assertThat(unchanged ? List.of(head()) : parentsOfHead()).isEqualTo(before);
            assertThat(commitOf(delivery)).isEqualTo(unchanged ? old.commit() : head());
            model.placed().put(request, new Placed(team, files, commitOf(delivery)));
        }
    }

    /** The remote's own list of commits compares the files of each, which is too slow for every step. */
    private List<String> parentsOfHead() {
        try {
            return Stream.of(repository.parseCommit(ObjectId.fromString(head())).getParents())
                    .map(ObjectId::name)
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void withdraw(Dispatcher process, String request) {
        assertThat(process.withdraw(id(request)).commits())
                .hasSize(model.placed().remove(request) == null ? 0 : 1);
    }

    private void commitByHand(String team, String file, int step) {
        String path = team + "/" + file;
        if (model.byHand().remove(path) != null) {
            remote.delete("By hand", path);
        } else if (!model.isTaken(team, file, "")) {
            model.byHand().put(path, "by hand " + step);
            remote.commit("By hand", path, "by hand " + step);
        }
    }

    private static <T> T pick(Random random, List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}

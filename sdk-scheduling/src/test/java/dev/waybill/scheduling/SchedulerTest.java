package dev.waybill.scheduling;

import static dev.waybill.scheduling.Fixtures.destination;
import static dev.waybill.scheduling.Fixtures.names;
import static dev.waybill.scheduling.Fixtures.request;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.core.FileSet;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SchedulerTest {
    private final Scheduler teams = Scheduler.of(
            List.of(destination("mobile", "team", "mobile"), destination("web", "team", "web", "gpu", "2")));
    private final List<Assignment> onMobile = List.of(Assignment.of(".", "mobile"));

    @Test
    void spreadsRequestsEvenlyWhateverTheOrderOfDestinations() {
        List<Destination> shuffled = new ArrayList<>(fleet(10));
        Collections.shuffle(shuffled, new Random(1));
        List<String> choices = choices(fleet(10));

        assertThat(choices(shuffled)).isEqualTo(choices);
        assertThat(choices.stream().collect(Collectors.groupingBy(name -> name, Collectors.counting())))
                .hasSize(10)
                .allSatisfy((name, count) -> assertThat(count).isBetween(430L, 570L));
    }

    @Test
    void aNewDestinationChangesOnlyTheChoicesThatItWins() {
        List<String> before = choices(fleet(10));
        List<String> after = choices(fleet(11));
        assertThat(after).contains("site-10");
        for (int i = 0; i < before.size(); i++) {
            assertThat(after.get(i)).isIn(before.get(i), "site-10");
        }
    }

    @Test
    void theDefaultChoiceIsTheSameInEveryRelease() {
        assertThat(choices(fleet(10)).subList(0, 4)).containsExactly("site-9", "site-5", "site-3", "site-4");
    }

    @Test
    void aPlacedRequestStaysWhereverItIsEligible() {
        Scheduler scheduler = Scheduler.of(fleet(10));
        for (Destination place : scheduler.destinations()) {
            List<Assignment> existing = List.of(Assignment.of(".", place.name()));
            Work work = request("assets").build();
            assertThat(List.of(scheduler.schedule(work, existing), scheduler.reschedule(work, existing)))
                    .allSatisfy(schedule -> {
                        assertThat(schedule.status()).isEqualTo(ScheduleStatus.SCHEDULED);
                        assertThat(schedule.assignments()).isEqualTo(existing);
                    });
        }
    }

    @Test
    void reschedulingMovesARequestThatChangedTeam() {
        Schedule moved = teams.reschedule(request("assets", "team", "web").build(), onMobile);
        assertThat(moved.status()).isEqualTo(ScheduleStatus.SCHEDULED);
        assertThat(moved.assignments()).containsExactly(Assignment.of(".", "web"));
        assertThat(moved.removed()).isEqualTo(onMobile);
        assertThat(moved.explain()).contains("moves from mobile, which has team=mobile", "chosen: web");
    }

    @Test
    void reschedulingRemovesNothingWhenThereIsNowhereToGo() {
        Schedule stuck = teams.reschedule(request("assets", "team", "wbe").build(), onMobile);
        assertThat(stuck.status()).isEqualTo(ScheduleStatus.MISPLACED);
        assertThat(stuck.assignments()).isEqualTo(onMobile);
        assertThat(stuck.removed()).isEmpty();
    }

    @Test
    void reschedulingADependencyDropsOnlyItsMisplacedCopies() {
        Work providers = Work.builder()
                .id(WorkId.staticDependencies("s3"))
                .files(FileSet.builder().add("providers.tf", "").build())
                .build();
        Schedule schedule = teams.reschedule(providers, List.of(Assignment.of(".", "gone"), onMobile.get(0)));
        assertThat(names(schedule.groups().get(0).destinations())).containsExactly("mobile", "web");
        assertThat(schedule.removed()).containsExactly(Assignment.of(".", "gone"));
    }

    @Test
    void theChoiceCanBeReplacedButNotWidened() {
        Scheduler last = teams.withChooser(candidates -> candidates.eligible().get(1));
        assertThat(last.schedule(request("assets").build()).assignments()).containsExactly(Assignment.of(".", "web"));

        Scheduler rogue =
                teams.withChooser(candidates -> teams.destination("web").orElseThrow());
        assertThatThrownBy(
                        () -> rogue.schedule(request("assets", "team", "mobile").build()))
                .hasMessageContainingAll("picked web", "one of: mobile");
    }

    @Test
    void aConstraintNarrowsButNeverOpensAStrictDestination() {
        Work work = request("assets").constraint(LabelSelector.parse("gpu>1")).build();
        assertThat(names(teams.schedule(work).groups().get(0).eligible())).containsExactly("web");
        assertThat(teams.schedule(work).explain()).contains("not mobile, which fails gpu>1");
        assertThat(names(teams.destinations(LabelSelector.parse("!gpu")))).containsExactly("mobile");

        Destination strict = destination("strict", "gpu", "2").toBuilder()
                .strictMatchLabels(true)
                .build();
        assertThat(Scheduler.of(List.of(strict)).schedule(work).status()).isEqualTo(ScheduleStatus.UNSCHEDULED);
    }

    @Test
    void refusesDestinationsThatWouldShareANameOrADirectory() {
        Destination alias = Destination.builder("b").path("./a/").build();
        assertThatThrownBy(() -> Scheduler.of(List.of(destination("a"), destination("a"))))
                .hasMessageContaining("named a");
        assertThatThrownBy(() -> Scheduler.of(List.of(destination("a"), alias)))
                .hasMessageContaining("a and b both use directory a");
        assertThat(Scheduler.of(List.of(
                                destination("a"),
                                alias.toBuilder().stateStore("other").build()))
                        .destinations())
                .hasSize(2);
    }

    @Test
    void theIndexAgreesWithAScanAcrossMoreKeySetsThanItKeeps() {
        Random random = new Random(5);
        List<Destination> fleet = IntStream.range(100, 400)
                .mapToObj(i -> Destination.builder("site-" + i)
                        .labels(randomLabels(random, 0.8))
                        .terminating(random.nextInt(10) == 0)
                        .build())
                .toList();
        Scheduler scheduler = Scheduler.of(fleet);
        for (int i = 0; i < 1500; i++) {
            Map<String, String> selector = randomLabels(random, 0.35);
            Work work = request("assets")
                    .promiseSelectors(PromiseSelectors.of(List.of(selector)))
                    .build();
            assertThat(scheduler.schedule(work).groups().get(0).eligible())
                    .isEqualTo(fleet.stream()
                            .filter(each -> !each.isTerminating()
                                    && each.labels().entrySet().containsAll(selector.entrySet()))
                            .toList());
        }
    }

    private static Map<String, String> randomLabels(Random random, double share) {
        Map<String, String> labels = new HashMap<>();
        for (int key = 0; key < 9; key++) {
            if (random.nextDouble() < share) {
                labels.put("k" + key, "v" + random.nextInt(2));
            }
        }
        return labels;
    }

    private static List<Destination> fleet(int size) {
        return IntStream.range(0, size).mapToObj(i -> destination("site-" + i)).toList();
    }

    private static List<String> choices(List<Destination> destinations) {
        Scheduler scheduler = Scheduler.of(destinations);
        return IntStream.range(0, 5000)
                .mapToObj(i -> scheduler.schedule(request("bucket-" + i).build()))
                .map(schedule -> schedule.assignments().get(0).destination())
                .toList();
    }
}

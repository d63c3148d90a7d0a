package dev.waybill.scheduling;

import static dev.waybill.scheduling.Fixtures.destination;
import static dev.waybill.scheduling.Fixtures.request;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ExplanationTest {
    @Test
    void accountsForEveryDestinationAndEveryOverriddenSelector() {
        Scheduler scheduler = Scheduler.of(List.of(
                destination("bare"),
                destination("mobile", "env", "prod", "team", "mobile"),
                destination("mobile-dev", "env", "dev", "team", "mobile"),
                destination("old", "env", "prod", "team", "mobile").toBuilder()
                        .terminating(true)
                        .build(),
                destination("preview", "env", "prod", "team", "mobile", "kratix.io/dry-run", "true")));
        Work work = request("assets", "env", "dev", "team", "mobile")
                .promiseSelectors(PromiseSelectors.of(List.of(Map.of("env", "prod"))))
                .build();

        assertThat(scheduler.schedule(work).explain()).isEqualTo("""
                s3/configure/default/assets: scheduled
                  root group (1 file): scheduled
                    selector: env=prod, from the Promise
                    overridden: env='dev' from the pipeline loses to 'prod' from the Promise
                    selector: team=mobile, from the pipeline
                    chosen: mobile
                    not mobile-dev, which has env=dev
                    not old, which is being deleted
                    not preview, which takes only dry runs
                    not bare, which has no label env and has no label team""");
    }

    @Test
    void staysShortAmongThousandsAndStillAnswersForAnyOne() {
        Scheduler scheduler = Scheduler.of(IntStream.range(0, 5000)
                .mapToObj(i -> destination("site-" + i, "zone", "z" + i % 50))
                .toList());
        Schedule schedule =
                scheduler.schedule(request("assets", "zone", "z1").build(), List.of(Assignment.of(".", "gone")));

        assertThat(schedule.explain())
                .contains(
                        "misplaced on gone, which does not exist",
                        "and 92 more",
                        "not 4892 more, each of which has another value for zone");
        assertThat(schedule.explain().lines()).hasSizeLessThan(20);
        assertThat(schedule.explain("site-4999")).contains("site-4999 has zone=z49");
        assertThat(schedule.explain("site-4951")).contains("site-4951 is eligible");
    }
}

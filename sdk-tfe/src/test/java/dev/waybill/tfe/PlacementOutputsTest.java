package dev.waybill.tfe;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.core.Value;
import dev.waybill.testkit.RunScript;
import dev.waybill.tfe.runs.RunOptions;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PlacementOutputsTest extends KratixTestBase {
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void changedFilesUnderTheOldCommitAreStillWaitedFor(boolean firstRelease) throws IOException {
        fake.script("mobile", applying("one"), applying("two"));
        deliver("one");
        if (firstRelease) {
            String placement = Value.pathOf("terraformRuns", "placements", "assets.mobile");
            status = status.with(placement, status.get(placement).without("content"));
        }

        schedule("two");
        for (int i = 0; i < 3; i++) {
            assertThat(pod()).isEmpty();
            assertThat(retry).get().asString().contains("Kratix to write");
        }

        write();
        assertThat(finish()).isEqualTo("two");
    }

    @Test
    void theUnseenCommitOfTheChangeBeforeIsNotTakenForThisOnes() throws IOException {
        fake.script("mobile", applying("one"), applying("two"));
        schedule("one");
        write();
        reportWrite("True");
        fake.advance(Duration.ofMinutes(2));

        schedule("two");
        assertThat(pod()).isEmpty();
        assertThat(retry).get().asString().contains("Kratix to write");
        for (String unwritten : List.of("Unknown", "False")) {
            reportWrite(unwritten);
            assertThat(pod()).isEmpty();
            assertThat(retry).get().asString().contains("Kratix to write");
        }

        write();
        reportWrite("True");
        assertThat(finish()).isEqualTo("two");
    }

    @Test
    void aChangeThatIsTakenBackBeforeKratixWritesItNeedsNoCommit() throws IOException {
        fake.script("mobile", applying("one"));
        deliver("one");
        schedule("two");
        pod();

        schedule("one");

        assertThat(finish()).isEqualTo("one");
    }

    @Test
    void aLaterRunOfTheBranchCountsButNotAnEarlierCommitRunAgain() throws IOException {
        String earlier =
                tfe.workspaces().read(mobile).currentConfigurationVersion().id().orElseThrow();
        fake.script("mobile", RunScript.planError("A neighbour's typo"), applying("earlier"), applying("mended"));
        schedule("one");
        write();
        assertThatThrownBy(this::finish).hasMessageContaining("A neighbour's typo");

        tfe.runs()
                .create(
                        mobile,
                        RunOptions.builder()
                                .configurationVersionId(earlier)
                                .autoApply(true)
                                .build());
        fake.advance(Duration.ofMinutes(2));
        assertThatThrownBy(this::finish).hasMessageContaining("A neighbour's typo");

        push("teams/mobile/neighbour.tf");
        assertThat(finish()).isEqualTo("mended");
        assertThat(finish()).as("when the workflow next runs").isEqualTo("mended");
    }

    @Test
    void aDryRunEndsAtOnce() throws IOException {
        variables.put("KRATIX_DRY_RUN", "true");

        assertThat(pod()).isEmpty();

        assertThat(retry).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"schedule", "write"})
    void everyWaitOnKratixEndsAndAChangeStartsItAfresh(String step) throws IOException {
        if (step.equals("write")) {
            schedule("one");
        }
        pod();
        fake.advance(Duration.ofMinutes(58));
        assertThat(pod()).isEmpty();
        fake.advance(Duration.ofMinutes(2));

        assertThatThrownBy(this::pod)
                .isInstanceOf(RunException.class)
                .hasMessageContainingAll("Gave up after 1h", "Kratix to " + step);

        schedule("two");
        assertThat(pod()).isEmpty();
    }

    private void deliver(String text) throws IOException {
        schedule(text);
        write();
        assertThat(finish()).isEqualTo(text);
    }

    private static RunScript applying(String value) {
        return RunScript.succeeds().output("v", value);
    }
}

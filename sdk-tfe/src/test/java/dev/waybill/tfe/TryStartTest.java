package dev.waybill.tfe;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.terraform.UnitResult;
import dev.waybill.terraform.UnitStatus;
import dev.waybill.testkit.Fault;
import dev.waybill.tfe.internal.launch.RunTemplate;
import dev.waybill.tfe.internal.launch.WorkspaceRun;
import java.time.Instant;
import org.junit.jupiter.api.Test;

class TryStartTest extends RunTestBase {
    @Test
    void anAttemptInAnOutageReturnsAtOnceAndTheNextStartsOneRun() {
        RunTemplate template = new RunTemplate(workspace);
        try (TfeClient impatient = TfeClient.builder()
                .address(fake.address())
                .token(fake.token())
                .clock(fake.clock())
                .sleeper(fake.sleeper())
                .maxRetries(0)
                .build()) {
            fake.inject(Fault.proxyError(502));
            Instant before = fake.clock().instant();

            UnitResult unanswered = WorkspaceRun.tryStart(impatient, template, HOLD);

            assertThat(unanswered.status()).isEqualTo(UnitStatus.RUNNING);
            assertThat(unanswered.runId()).isEmpty();
            assertThat(fake.clock().instant()).isEqualTo(before);
            assertThat(WorkspaceRun.tryStart(impatient, template, HOLD.resuming(unanswered))
                            .runId())
                    .isPresent();
            assertThat(runStatuses()).hasSize(1);
        }
    }

    @Test
    void aBuiltUnitIsNotChangedByItsBuilder() {
        WorkspaceUnit.Builder builder = unit().message("first");
        WorkspaceUnit first = builder.build();
        builder.message("second");

        String run = first.start(HOLD).runId().orElseThrow();

        assertThat(tfe.runs().read(run).message().orElseThrow()).startsWith("first ");
    }
}

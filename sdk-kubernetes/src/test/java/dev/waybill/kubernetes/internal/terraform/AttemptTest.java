package dev.waybill.kubernetes.internal.terraform;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.terraform.Approval;
import dev.waybill.terraform.Outputs;
import dev.waybill.terraform.ReconcilePolicy;
import dev.waybill.terraform.Unit;
import dev.waybill.terraform.UnitException;
import dev.waybill.terraform.UnitRequest;
import dev.waybill.terraform.UnitResult;
import dev.waybill.terraform.UnitStatus;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class AttemptTest {
    private static final UnitRequest APPLY = UnitRequest.apply(Approval.automatic());
    private static final ReconcilePolicy POLICY = ReconcilePolicy.builder(APPLY).build();
    private static final Instant NOW = Instant.EPOCH;

    private final List<String> checkpoints = new ArrayList<>();
    private Optional<Attempt> last = Optional.empty();

    @Test
    void workElsewhereIsAskedAboutAgainFromItsCheckpoint() {
        step("a", UnitStatus.APPLIED);
        assertThat(step("a", UnitStatus.RUNNING).next(POLICY)).contains(NOW.plusSeconds(3));
        assertThat(step("a", UnitStatus.APPLIED).routine()).isTrue();

        step("a", UnitStatus.RUNNING);
        assertThat(step("changed", UnitStatus.APPLIED).routine()).isFalse();
        assertThat(checkpoints).containsExactly("", "", "job-1", "", "job-1");
    }

    @Test
    void failuresInARowAreCountedAcrossSteps() {
        step("a", UnitStatus.FAILED);
        step("a", UnitStatus.RUNNING);

        assertThat(step("a", UnitStatus.FAILED).next(POLICY)).contains(NOW.plusSeconds(30));
        assertThat(step("a", UnitStatus.APPLIED).failures()).isZero();
    }

    private Attempt step(String inputs, UnitStatus answer) {
        Unit unit = new Unit() {
            @Override
            public UnitResult step(UnitRequest request) {
                checkpoints.add(request.checkpoint().orElse(""));
                if (answer.equals(UnitStatus.FAILED)) {
                    throw new UnitException("broken");
                }
                return UnitResult.builder(answer)
                        .checkpoint("job-1")
                        .retryAfter(Duration.ofSeconds(3))
                        .build();
            }

            @Override
            public UnitResult run(UnitRequest request) {
                throw new AssertionError("A controller must not wait for work elsewhere");
            }

            @Override
            public Outputs outputs() {
                return Outputs.empty();
            }
        };
        last = Optional.of(Attempt.step(unit, APPLY, inputs, last, () -> NOW));
        return last.get();
    }
}

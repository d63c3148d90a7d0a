package dev.waybill.flow.internal.runners;

import static dev.waybill.terraform.ChangeAction.CREATE;
import static dev.waybill.terraform.ChangeAction.DELETE;
import static dev.waybill.terraform.ChangeAction.UPDATE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.core.Source;
import dev.waybill.terraform.Approval;
import dev.waybill.terraform.ChangeAction;
import dev.waybill.terraform.Decision;
import dev.waybill.terraform.Plan;
import dev.waybill.terraform.ResourceChange;
import dev.waybill.terraform.internal.cli.StateObserver;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Every plan here is of a store that has moved since its checkout, in no file of the root's configuration. */
class StaleCheckoutGuardTest {
    private final StaleCheckoutGuard.Memory memory = new StaleCheckoutGuard.Memory();
    private int serial;

    private final Source busy = new Source() {
        @Override
        public String checkOut(Target target) {
            return "earlier";
        }

        @Override
        public Optional<String> revision() {
            return Optional.of("later");
        }
    };

    @TempDir
    Path checkout;

    @Test
    void aBusyRootIsStillAppliedOnceWhatMayBeAnothersHasBeenPlannedAgain() {
        planned();
        assertThat(applies(CREATE, "a")).isTrue();

        assertThat(applies(UPDATE, "a")).isFalse();
        assertThat(applies(UPDATE, "b")).isTrue();

        assertThat(applies(UPDATE, "a")).isFalse();
        assertThat(applies(DELETE, "a")).isFalse();
        assertThat(applies(DELETE, "b")).isFalse();
        assertThat(applies(DELETE, "b")).isTrue();

        assertThat(applies(DELETE, "b")).isFalse();
    }

    @Test
    void noPlanIsAppliedToAStateThatWasNotSeenBeforeItsCheckout() {
        assertThat(applies(CREATE, "a")).as("as after a restart").isFalse();
        assertThat(applies(CREATE, "a")).isTrue();

        for (ChangeAction action : List.of(CREATE, UPDATE, DELETE)) {
            for (int attempt = 0; attempt < 3; attempt++) {
                serial++;
                assertThat(applies(action, "a")).isFalse();
            }
            assertThat(applies(action, "a")).isTrue();
        }
    }

    private boolean applies(ChangeAction action, String name) {
        Plan plan = Plan.builder("plan")
                .change(ResourceChange.of("terraform_data." + name, "terraform_data", action))
                .build();
        return planned().decide(plan).isApproved();
    }

    /** Checks out and plans, as a check does too. */
    private Approval planned() {
        StaleCheckoutGuard guard = new StaleCheckoutGuard(busy, "root", memory);
        guard.source().checkOut(Source.Target.of(checkout));
        Approval approval = guard.before(any -> Decision.approve());
        ((StateObserver) approval).plannedFrom("serial " + serial);
        return approval;
    }
}

package dev.waybill.flow.internal.runners;

import static dev.waybill.terraform.ChangeAction.CREATE;
import static dev.waybill.terraform.ChangeAction.DELETE;
import static dev.waybill.terraform.ChangeAction.UPDATE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.core.Source;
import dev.waybill.terraform.ChangeAction;
import dev.waybill.terraform.Decision;
import dev.waybill.terraform.Plan;
import dev.waybill.terraform.ResourceChange;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Every plan here is of a store that has moved since its checkout, in no file of the root's configuration. */
class StaleCheckoutGuardTest {
    private final Set<String> doubted = new HashSet<>();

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
        assertThat(applies(CREATE, "a")).isTrue();

        assertThat(applies(UPDATE, "a")).isFalse();
        assertThat(applies(UPDATE, "b")).isTrue();

        assertThat(applies(UPDATE, "a")).isFalse();
        assertThat(applies(DELETE, "a")).isFalse();
        assertThat(applies(DELETE, "b")).isFalse();
        assertThat(applies(DELETE, "b")).isTrue();

        assertThat(applies(DELETE, "b")).isFalse();
    }

    private boolean applies(ChangeAction action, String name) {
        StaleCheckoutGuard guard = new StaleCheckoutGuard(busy, "root", doubted);
        guard.source().checkOut(Source.Target.of(checkout));
        Plan plan = Plan.builder("plan")
                .change(ResourceChange.of("terraform_data." + name, "terraform_data", action))
                .build();
        return guard.before(any -> Decision.approve()).decide(plan).isApproved();
    }
}

package dev.waybill.kubernetes.internal.job;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import org.junit.jupiter.api.Test;

class JobSlotsTest {
    private static final Instant NOW = Instant.EPOCH;

    private final JobSlots slots = new JobSlots(2);

    @Test
    void aJobThatIsBeingCreatedCountsLikeOneInTheCluster() {
        assertThat(slots.reserve("a", () -> 1, NOW)).isTrue();
        assertThat(slots.reserve("b", () -> 1, NOW)).isFalse();

        slots.release("a");

        assertThat(slots.reserve("b", () -> 1, NOW)).isTrue();
    }

    @Test
    void aFreeSlotGoesToWhoeverAskedFirstAndStillAsks() {
        slots.reserve("first", () -> 2, NOW);
        slots.reserve("second", () -> 2, NOW);

        assertThat(slots.reserve("second", () -> 1, NOW.plusSeconds(5))).isFalse();
        assertThat(slots.reserve("second", () -> 1, NOW.plusSeconds(31))).isTrue();
    }
}

package dev.waybill.terraform;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Random;
import org.junit.jupiter.api.Test;

class StateLockTest {
    private static final Instant NOW = Instant.parse("2030-01-01T00:00:00Z");
    private static final String DETAIL = """
            Error message: resource temporarily unavailable
            Lock Info:
              ID:        4f2a
              Operation: OperationTypeApply
              Who:       ci@runner
              Created:   %s
            """;

    private final Random random = new Random(1);

    @Test
    void readsAnyTimeAsGoPrintsIt() {
        DateTimeFormatter go = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss.SSSSSSSSS xx 'ZONE'", Locale.ROOT);
        for (int round = 0; round < 1000; round++) {
            Instant created =
                    NOW.minusNanos(random.nextLong(Duration.ofDays(1000).toNanos()));
            ZoneOffset zone = ZoneOffset.ofTotalSeconds(random.nextInt(-48, 57) * 900);

            StateLock lock = StateLock.describedBy(DETAIL.formatted(go.format(created.atOffset(zone))), NOW)
                    .orElseThrow();

            assertThat(lock.created()).contains(created);
        }
    }

    @Test
    void anUnreadableTimeNeverHidesTheLock() {
        String time = "2029-12-31 23:59:00.5 +0100 CET";
        for (int round = 0; round < 1000; round++) {
            StringBuilder damaged = new StringBuilder(time);
            damaged.setCharAt(random.nextInt(time.length()), (char) random.nextInt(128));

            assertThat(StateLock.describedBy(DETAIL.formatted(damaged), NOW)
                            .orElseThrow()
                            .toString())
                    .startsWith("lock 4f2a, held by ci@runner");
        }
    }
}

package dev.waybill.core.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.core.InvalidInputException;
import java.time.Duration;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class GoDurationTest {
    @ParameterizedTest
    @CsvSource({
        "0, PT0S",
        "1.5h, PT1H30M",
        ".5s, PT0.5S",
        "30s1m, PT90S",
        "-5s, PT-5S",
        "1\u00b5s1\u03bcs1us, PT0.000003S",
        "2562047h, PT2562047H"
    })
    void readsWhatGoReads(String text, Duration expected) {
        assertThat(GoDuration.parse(text)).isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "5", "1d", "5M", "5 m", "1e3s", "PT5M", "2562048h", ".s", "1..2s", "-", "1h-5m"})
    void refusesWhatGoRefuses(String text) {
        assertThatThrownBy(() -> GoDuration.parse(text)).isInstanceOf(InvalidInputException.class);
    }

    @Test
    void whateverIsWrittenReadsBackTheSame() {
        Random random = new Random(4);
        for (int i = 0; i < 2000; i++) {
            Duration duration = Duration.ofNanos(random.nextLong() >> random.nextInt(64));

            assertThat(GoDuration.parse(GoDuration.format(duration))).isEqualTo(duration);
        }
    }
}

package dev.waybill.testkit.internal.tfe.execution;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AddressTest {
    @Test
    void anAddressPrintsAsItWasWritten() {
        Random random = new Random(7);
        List<String> keys = List.of("", "[0]", "[12]", "[\"a\"]", "[\"a.b[0] é\"]");
        Supplier<String> key = () -> keys.get(random.nextInt(keys.size()));
        for (int round = 0; round < 200; round++) {
            String modules = Stream.generate(() -> "module.m-1" + key.get() + ".")
                    .limit(random.nextInt(3))
                    .collect(Collectors.joining());
            String text = modules + "aws_vpc.main" + key.get();
            assertThat(Address.parse(text))
                    .hasToString(text)
                    .extracting(Address::type)
                    .isEqualTo("aws_vpc");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "bucket", "a.b.c", "module.m", "a.b[x]", "a.b[01]", "a.b[\"x]"})
    void anythingElseIsRefused(String text) {
        assertThatThrownBy(() -> Address.parse(text)).hasMessageContaining("is not a resource address");
    }
}

package dev.waybill.tfe;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.core.Value;
import dev.waybill.terraform.Outputs;
import dev.waybill.testing.Seeds;
import dev.waybill.testkit.Fault;
import dev.waybill.testkit.RunScript;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Pods die before their status is saved, Kratix writes late, and the server fails. No update gets another's outputs. */
class PlacementOutputsHuntTest extends KratixTestBase {
    static LongStream seeds() {
        return Seeds.upTo(1);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void everyUpdateEndsWithItsOwnOutputs(long seed) throws IOException {
        Random random = new Random(seed);
        for (int update = 0; update < 2; update++) {
            String wanted = "update " + update;
            fake.script("mobile", RunScript.succeeds().output("v", wanted));
            schedule(wanted);
            int writtenAt = update == 0 ? 0 : 3 + random.nextInt(3);
            Optional<Outputs> outputs = Optional.empty();
            for (int pods = 0; outputs.isEmpty(); pods++) {
                assertThat(pods).as("pods, the last of which said %s", retry).isLessThan(40);
                if (pods == writtenAt) {
                    write();
                    fake.advance(Duration.ofSeconds(random.nextInt(60)));
                }
                if (random.nextInt(4) == 0) {
                    fake.inject(
                            Fault.proxyError(502).skipping(random.nextInt(3)).times(6));
                }
                Value saved = status;
                outputs = pod();
                fake.clearFaults();
                outputs.ifPresent(found -> assertThat(found.get("v").text()).isEqualTo(wanted));
                assertThat(retry.isPresent()).isEqualTo(outputs.isEmpty());
                if (random.nextInt(4) == 0) {
                    status = saved;
                    outputs = Optional.empty();
                }
            }
        }
    }
}

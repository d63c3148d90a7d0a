package dev.waybill.tfe.internal.checkpoint;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Json;
import dev.waybill.core.Value;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class CheckpointTest {
    /** Every field of version 1. It stands for users' stored checkpoints, so it is never edited. */
    private static final Value SAMPLE = Json.parse("""
            {"since": "2026-01-01T00:05:00Z", "run": "run-1", "url": "https://tfe.example.com/app/acme/runs/run-1",
             "reported": "5721b916", "confirmationSentAt": "2026-01-01T00:06:00.500Z", "confirmed": true, "held": true,
             "planLogOffset": 5000000000, "applyLogOffset": 7, "workspace": "ws-1", "key": "034f152b9cadbf5f",
             "request": "44136fa355b3678a", "configuration": "cv-1", "variables": "4f53cda18c2baa0c", "upload": "cv-2",
             "creationSentAt": "2026-01-01T00:04:00Z", "notBefore": "2026-01-01T00:03:00Z", "surveyed": true,
             "superseded": true, "attempt": 2, "commit": "53dfbfe4", "seenRun": "run-1@53dfbfe4",
             "idleSince": "2026-01-01T00:02:00Z", "version": 1}""");

    private final Random random = new Random(1);

    @Test
    void theFieldsThatWereAddedToVersion1AreWrittenBackToo() {
        Value stored = Json.parse("""
                {"seed": "5d0f", "mayRepeat": true, "turn": "x034f 77aa", "created": true, "found": true,
                 "lookedAgain": true, "started": true, "unwanted": "run-2 run-3",
                 "failure": "Stopped.", "caveat": "planned as it stands", "version": 1}""");

        assertThat(Json.parse(Checkpoint.parse(stored.toJson()).toText())).isEqualTo(stored);
    }

    @Test
    void anySelectionOfFieldsIsWrittenBackAsItWasRead() {
        for (int round = 0; round < 1000; round++) {
            Map<String, Value> fields = new LinkedHashMap<>(SAMPLE.asMap());
            fields.keySet().removeIf(name -> !name.equals("version") && random.nextBoolean());
            Value stored = Value.of(fields);

            assertThat(Json.parse(Checkpoint.parse(stored.toJson()).toText())).isEqualTo(stored);
        }
    }

    @Test
    void damageIsRefusedByNameOrGivesACheckpointThatCanBeStored() {
        String good = SAMPLE.toJson();
        List<String> pieces = List.of("", "\"", "9999999999999999999999", "-", ".5", "null", "}", "[]", "x");
        int refused = 0;
        for (int round = 0; round < 3000; round++) {
            int at = 1 + random.nextInt(good.length() - 3);
            String damaged = good.substring(0, at)
                    + pieces.get(random.nextInt(pieces.size()))
                    + good.substring(at + random.nextInt(3));
            String stored;
            try {
                stored = Checkpoint.parse(damaged).toText();
            } catch (InvalidInputException refusal) {
                assertThat(refusal).hasMessageContaining("The run checkpoint");
                refused++;
                continue;
            }
            assertThat(Checkpoint.parse(stored).toText()).isEqualTo(stored);
        }
        assertThat(refused).isStrictlyBetween(0, 3000);
    }
}

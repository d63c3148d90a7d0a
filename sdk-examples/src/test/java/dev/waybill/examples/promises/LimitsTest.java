package dev.waybill.examples.promises;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.core.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Input far past each default limit is refused in a heap that could not hold it, by a message that names the limit. */
class LimitsTest {
    private static Map<String, String> refusals = Map.of();

    @BeforeAll
    static void passEveryLimitInASmallHeap(@TempDir Path scratch) throws IOException, InterruptedException {
        Path report = scratch.resolve("refusals.json");
        // A reply of unknown length has to be read as far as its limit of 64 MiB. The rest would fit in less.
        List<String> options = List.of("-Xmx96m", "-Xmn8m", "-XX:+ExitOnOutOfMemoryError");
        ChildJvm.run(scratch, options, PastTheLimits.class, scratch.toString(), report.toString());
        refusals = Json.parse(Files.readString(report)).asStringMap();
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            YAML bytes                     | huge.yaml    | 16777216 bytes | maxBytes
            YAML depth                     | deep.yaml    | 100 levels     | maxDepth
            YAML nodes                     | long.yaml    | 1000000 nodes  | maxNodes
            YAML nodes after aliases       | aliases.yaml | 1000000 nodes  | maxNodes
            YAML bytes after aliases       | aliases.yaml | 16777216 bytes | maxBytes
            JSON depth                     | deep.json    | 1000 levels    | too deeply
            FileSet files                  | f100000      | 100000 files   | maxFiles
            FileSet bytes                  | dump.bin     | 268435456 bytes | maxBytes
            API response                   | /account/details | 67108864   | maxResponseBytes
            API response of unknown length | /account/details | 67108864   | maxResponseBytes
            GitSource files                | 127.0.0.1    | 100000         | maxFiles
            GitSource bytes                | 127.0.0.1    | 268435456      | maxBytes
            stored path's levels           | d/d/d        | 100            | Keep it to
            stored path's bytes            | ddd          | 3000           | Keep it to
            stored name's bytes            | fff          | 255            | Keep it to
            """)
    void isRefusedByName(String limit, String thing, String figure, String remedy) {
        assertThat(refusals.get(limit)).contains(thing, figure, remedy);
    }
}

package dev.waybill.gitstate.internal.layout;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class KratixStateFileTest {
    private static final List<String> NAMES =
            List.of("a", "main.tf", "no", "1e3", "a: b", "# c", "é", " lead", "'q'", "-", "010", "~", "1_0");

    @Test
    void quotesOnlyWhatYamlNeedsQuoted() {
        assertThat(new String(KratixStateFile.write(".", List.of("my file.tf", "no", "1e3", "a: b")), UTF_8))
                .isEqualTo("files:\n- my file.tf\n- \"no\"\n- \"1e3\"\n- 'a: b'\n");
    }

    @Test
    void readsBackWhateverItWrote() {
        Random random = new Random(11);
        List<String> destinations = List.of(".", "/", "a", "a/", "./a", "/a/main.tf", "no");
        for (int run = 0; run < 2000; run++) {
            String destination = destinations.get(random.nextInt(destinations.size()));
            List<String> files = Stream.generate(() -> random.ints(1 + random.nextInt(3), 0, NAMES.size())
                            .mapToObj(NAMES::get)
                            .collect(Collectors.joining("/")))
                    .limit(random.nextInt(4))
                    .toList();

            assertThat(KratixStateFile.read(destination, KratixStateFile.write(destination, files), "state"))
                    .isEqualTo(files);
        }
    }

    @Test
    void eachEntryIsJudgedAloneToBeInTheOlderOrTheCurrentForm() {
        byte[] mixed = "files:\n- mod/a.tf\n- tf/barn/b.tf\n".getBytes(UTF_8);

        assertThat(KratixStateFile.read("tf/barn", mixed, "state")).containsExactly("mod/a.tf", "b.tf");
    }
}

package dev.waybill.cli.internal.operator;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class WorkDirectoryTest {
    @Test
    void aTemporaryOneStaysWhileItHoldsTheOnlyCopyOfAState() throws IOException {
        List<String> said = new ArrayList<>();
        WorkDirectory work = WorkDirectory.of(null, said::add);
        Path state = Files.writeString(
                Files.createDirectories(work.path().resolve("units/app")).resolve("errored.tfstate"), "{}");

        work.close();

        assertThat(state).exists();
        assertThat(said).singleElement().asString().contains(state.toString(), "state push");

        Files.delete(state);
        work.close();

        assertThat(work.path()).doesNotExist();
    }
}

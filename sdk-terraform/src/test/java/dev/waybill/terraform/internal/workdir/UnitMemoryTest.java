package dev.waybill.terraform.internal.workdir;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.core.Json;
import dev.waybill.core.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class UnitMemoryTest {
    private static final Value RECORDS = Json.parse("""
            {"location": {"type": "s3"}, "resources": "some", "version": 1,
             "secretTraces": {"texts": {"f52fbd32b2b3": "0123456789ab"}, "version": 1}}
            """);

    @Test
    void whatIsKnownOfAStateTravelsAsOneValue(@TempDir Path root) throws IOException {
        UnitMemory memory = new UnitMemory(root);
        assertThat(memory.exportStateRecords()).isEmpty();

        memory.importStateRecords(Value.emptyMap().with("secretTraces", RECORDS.get("secretTraces")));
        assertThat(root.resolve("backend.json")).doesNotExist();
        memory.importStateRecords(RECORDS);

        assertThat(Json.parse(Files.readString(root.resolve("secrets.json")))).isEqualTo(RECORDS.get("secretTraces"));
        assertThat(memory.exportStateRecords()).contains(RECORDS);
    }
}

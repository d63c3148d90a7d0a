package dev.waybill.terraform.internal.workdir;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.core.Json;
import dev.waybill.core.Value;
import dev.waybill.core.internal.Disk;
import dev.waybill.core.internal.StoredFormat;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

/** A private JSON file with a format version, replaced atomically. */
public final class StoredDocument {
    private static final StoredFormat FORMAT =
            new StoredFormat(1, "Upgrade Waybill, or give the engine another directory.");

    private final Path file;

    StoredDocument(Path file) {
        this.file = file;
    }

    public boolean exists() {
        return Files.exists(file);
    }

    public Optional<Value> read() throws IOException {
        if (!exists()) {
            return Optional.empty();
        }
        Value document = Json.parse(Files.readAllBytes(file), file.toString());
        FORMAT.require(file.toString(), document);
        return Optional.of(document);
    }

    public void write(Map<String, ?> fields) {
        Disk.writePrivately(
                file, Value.of(fields).with("version", FORMAT.newest()).toJson().getBytes(UTF_8));
    }

    public void delete() throws IOException {
        Files.deleteIfExists(file);
    }
}

package dev.waybill.examples.promises;

import dev.waybill.core.Json;
import dev.waybill.core.Value;
import dev.waybill.testkit.FakeTfe;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Map;

/**
 * Files in the formats of the first release. They stand for users' data, so they are never edited or written again: a
 * new version of a format gets a new sample beside the old one.
 */
final class Samples {
    /** When the samples were written, by their writer's clock. Some hold a deadline. */
    static final Clock WRITTEN = Clock.fixed(Instant.parse("2026-01-01T00:05:00Z"), ZoneOffset.UTC);

    private Samples() {}

    static Path path(String name) {
        return Path.of("src/test/formats", name).toAbsolutePath();
    }

    static Value json(String name) {
        try {
            return Json.parse(Files.readString(path(name)), name);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Creates an object under the id by which a sample knows it, and returns that id. */
    static String restore(FakeTfe fake, String path, Value id, Map<String, ?> attributes, Link... links) {
        String type = path.substring(path.lastIndexOf('/') + 1);
        Value data = Value.of(Map.of("id", id, "type", type, "attributes", attributes));
        for (Link link : links) {
            data = data.with(
                    Value.pathOf("relationships", link.key(), "data"),
                    Map.of("type", link.key() + "s", "id", link.id()));
        }
        fake.person().request("POST", path, Value.of(Map.of("data", data)));
        return id.asString();
    }

    /** A relationship, such as {@code workspace}, to an object whose type is its plural. */
    record Link(String key, String id) {}
}

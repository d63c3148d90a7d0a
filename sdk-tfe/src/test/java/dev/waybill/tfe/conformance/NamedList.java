package dev.waybill.tfe.conformance;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/** Reads a list of exceptions from the test resources: one name a line, under comments that give the reasons. */
final class NamedList {
    private NamedList() {}

    /** Whether the list has {@code type.key} itself, or {@code type.*}. */
    static boolean covers(Set<String> names, String name) {
        return names.contains(name) || names.contains(name.substring(0, name.indexOf('.')) + ".*");
    }

    static Set<String> read(String resource) {
        try (InputStream in = Objects.requireNonNull(NamedList.class.getResourceAsStream(resource), resource)) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8)
                    .lines()
                    .map(String::strip)
                    .filter(line -> !line.isEmpty() && !line.startsWith("#"))
                    .collect(Collectors.toUnmodifiableSet());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}

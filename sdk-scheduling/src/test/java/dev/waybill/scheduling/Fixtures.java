package dev.waybill.scheduling;

import dev.waybill.core.FileSet;
import dev.waybill.pipeline.DestinationSelector;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

final class Fixtures {
    private Fixtures() {}

    static Map<String, String> labels(String... keysAndValues) {
        Map<String, String> labels = new HashMap<>();
        for (int i = 0; i < keysAndValues.length; i += 2) {
            labels.put(keysAndValues[i], keysAndValues[i + 1]);
        }
        return labels;
    }

    static Destination destination(String name, String... labels) {
        return Destination.builder(name).labels(labels(labels)).build();
    }

    static Work.Builder request(String name, String... selector) {
        return Work.builder()
                .promise("s3")
                .pipeline("configure")
                .resource("default", name)
                .files(FileSet.builder().add("main.tf", "").build())
                .selectors(selector.length == 0 ? List.of() : List.of(DestinationSelector.of(labels(selector))));
    }

    static List<String> names(List<Destination> destinations) {
        return destinations.stream().map(Destination::name).toList();
    }

    static Path write(Path file, String text) {
        try {
            Files.createDirectories(file.getParent());
            return Files.writeString(file, text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}

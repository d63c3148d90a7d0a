package dev.waybill.flow.internal.progress;

import dev.waybill.core.FileSet;
import dev.waybill.core.Value;
import dev.waybill.pipeline.DestinationSelector;
import dev.waybill.scheduling.Work;
import dev.waybill.scheduling.WorkId;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** What one pipeline wrote. It is saved until the commit, so that what is committed is what was checked. */
public record Rendered(FileSet files, List<DestinationSelector> selectors) {
    public Work toWork(WorkId id) {
        return Work.builder().id(id).files(files).selectors(selectors).build();
    }

    static Rendered read(Value json) {
        FileSet.Builder files = FileSet.builder();
        json.get("files")
                .asStringMap()
                .forEach((path, content) -> files.add(path, Base64.getDecoder().decode(content)));
        return new Rendered(
                files.build(),
                json.get("selectors").asList().stream()
                        .map(selector -> DestinationSelector.of(
                                selector.get("directory").asString(),
                                selector.get("labels").asStringMap()))
                        .toList());
    }

    Value toValue() {
        Map<String, String> contents = new TreeMap<>();
        files.paths().forEach(path -> contents.put(path, Base64.getEncoder().encodeToString(files.bytes(path))));
        return Value.emptyMap()
                .with("files", contents)
                .with(
                        "selectors",
                        selectors.stream()
                                .map(selector -> Value.emptyMap()
                                        .with("directory", selector.directory())
                                        .with("labels", selector.matchLabels()))
                                .toList());
    }
}

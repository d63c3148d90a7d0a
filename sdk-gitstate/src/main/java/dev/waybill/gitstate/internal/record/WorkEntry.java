package dev.waybill.gitstate.internal.record;

import dev.waybill.core.Value;
import dev.waybill.core.internal.SlashPaths;
import dev.waybill.gitstate.internal.tree.ContentId;
import dev.waybill.scheduling.Destination;
import dev.waybill.scheduling.FilepathMode;
import dev.waybill.scheduling.Work;
import dev.waybill.scheduling.WorkId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * What one store holds of one work.
 *
 * @param released a withdrawal left files behind, which must not be mistaken for Kratix's and taken over
 */
public record WorkEntry(WorkName name, List<Placement> placements, boolean released) {
    static WorkEntry read(WorkId id, Value stored, String storePath) {
        // The builders' checks keep a record that was edited by hand from naming anything outside the store.
        Work named = Work.builder()
                .promise(id.promise())
                .pipeline("any")
                .resource(stored.get("namespace").asString(), "any")
                .kratixName(stored.get("name").asString())
                .build();
        return new WorkEntry(
                new WorkName(id, named.namespace(), named.name()),
                stored.get("placements").asList().stream()
                        .map(placement -> readPlacement(placement, storePath))
                        .toList(),
                stored.find("released").map(Value::asBoolean).orElse(false));
    }

    private static Placement readPlacement(Value stored, String storePath) {
        Destination.Builder destination = Destination.builder(
                        stored.get("destination").asString())
                .path(stored.get("path").asString())
                .filepathMode(FilepathMode.of(stored.get("mode").asString()));
        stored.find("filename").map(Value::asString).ifPresent(destination::filename);
        return new Placement(
                stored.get("group").asString(),
                Location.of(storePath, destination.build()),
                readFiles(stored.get("files")),
                stored.find("mark").map(Value::asString).orElse(Placement.NO_MARK));
    }

    public static Map<String, ContentId> readFiles(Value stored) {
        Map<String, ContentId> files = new LinkedHashMap<>();
        stored.asMap().forEach((path, id) -> files.put(SlashPaths.requireSafeFile(path), ContentId.read(id)));
        return files;
    }

    public static Value filesToValue(Map<String, ContentId> files) {
        Map<String, String> ids = new LinkedHashMap<>();
        files.forEach((path, id) -> ids.put(path, id.name()));
        return Value.of(ids);
    }

    Stream<String> nestedDirectories() {
        return placements.stream()
                .filter(placement -> placement.location().isNested())
                .map(name::nestedDirectory);
    }

    Value toValue() {
        Map<String, Object> stored = new LinkedHashMap<>();
        stored.put("namespace", name.namespace());
        stored.put("name", name.name());
        if (released) {
            stored.put("released", true);
        }
        stored.put("placements", placements.stream().map(WorkEntry::toValue).toList());
        return Value.of(stored);
    }

    private static Value toValue(Placement placement) {
        Location location = placement.location();
        Map<String, Object> stored = new LinkedHashMap<>();
        stored.put("group", placement.group());
        stored.put("destination", location.destination());
        stored.put("path", location.path());
        stored.put("mode", location.mode());
        if (location.isAggregated()) {
            stored.put("filename", location.filename());
        }
        stored.put("files", filesToValue(placement.files()));
        if (!placement.mark().equals(Placement.NO_MARK)) {
            stored.put("mark", placement.mark());
        }
        return Value.of(stored);
    }
}

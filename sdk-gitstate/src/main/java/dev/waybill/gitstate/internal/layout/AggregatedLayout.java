package dev.waybill.gitstate.internal.layout;

import static dev.waybill.gitstate.internal.Accessor.API;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.core.FileSet;
import dev.waybill.core.Value;
import dev.waybill.core.internal.Text;
import dev.waybill.gitstate.DeliveryRefusedException;
import dev.waybill.gitstate.internal.record.Placement;
import dev.waybill.gitstate.internal.record.WorkName;
import dev.waybill.gitstate.internal.tree.ContentId;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;

/**
 * Mode {@code aggregatedYAML}: one file joins all placements, in the order of their names. Kratix rebuilds it from its
 * cluster. Here the record holds each part's length, so the other placements' parts are cut from the file itself.
 */
record AggregatedLayout(StoreContents contents, WorkName work) implements Layout {
    static final String KEY = "aggregate ";
    private static final byte[] SEPARATOR = "\n---\n".getBytes(UTF_8);

    private record Owner(String name, String work) {}

    @Override
    public List<String> paths(Placement placement) {
        return placement.files().isEmpty()
                ? List.of()
                : List.of(placement.location().aggregatePath());
    }

    @Override
    public boolean write(Placement placement, FileSet files, boolean overwriteUnowned) {
        String path = placement.location().aggregatePath();
        String key = contents.record().pathKey(KEY, path);
        SortedMap<Owner, byte[]> parts = parts(path, contents.record().find(key, key, Function.identity()));
        Owner owner = new Owner(work.of(placement), work.id().toString());
        if (files.isEmpty()) {
            parts.remove(owner);
        } else {
            parts.put(owner, join(files.paths().stream().map(files::bytes).toList()));
        }
        byte[] content = join(parts.values());
        if (content.length == 0) {
            contents.draft().remove(path);
        } else {
            contents.draft().put(path, content);
        }
        contents.record().put(key, key, parts.isEmpty() ? null : index(content, parts));
        return content.length > 0;
    }

    @Override
    public boolean remove(Placement placement) {
        return !placement.files().isEmpty() && write(placement, FileSet.empty(), false);
    }

    private SortedMap<Owner, byte[]> parts(String path, Optional<Value> index) {
        byte[] content = contents.draft().read(path).orElse(new byte[0]);
        boolean accountedFor = index.map(stored -> ContentId.read(stored.get("blob")))
                .map(ContentId.of(content)::equals)
                .orElse(content.length == 0);
        if (!accountedFor) {
            throw API.refusal(
                    DeliveryRefusedException.Reason.NOT_OWNER,
                    "Cannot change " + Text.quote(path) + " for " + work.id() + ": "
                            + (index.isPresent()
                                    ? "a person or another tool has edited or removed it. Restore it with repair(), or in a bucket from a copy."
                                    : "Kratix or a person wrote it. An aggregated file cannot be taken over, because"
                                            + " nothing in it says whose each part is. Give the destination another"
                                            + " filename, or remove the file and deliver all its work again."));
        }
        SortedMap<Owner, byte[]> parts =
                new TreeMap<>(Comparator.comparing(Owner::name).thenComparing(Owner::work));
        int start = 0;
        for (Value part : index.map(stored -> stored.get("parts").asList()).orElse(List.of())) {
            int length = part.get("bytes").asInt();
            if (length < 0 || length > content.length - start) {
                throw part.invalid("does not fit the file. Restore the record from the branch's history");
            }
            Owner owner =
                    new Owner(part.get("name").asString(), part.get("work").asString());
            parts.put(owner, Arrays.copyOfRange(content, start, start + length));
            start += length + SEPARATOR.length;
        }
        return parts;
    }

    private static Value index(byte[] content, SortedMap<Owner, byte[]> parts) {
        List<Map<String, Object>> list = new ArrayList<>();
        parts.forEach((owner, part) ->
                list.add(new TreeMap<>(Map.of("name", owner.name(), "work", owner.work(), "bytes", part.length))));
        return Value.of(new TreeMap<>(Map.of("blob", ContentId.of(content).name(), "parts", list)));
    }

    private static byte[] join(Collection<byte[]> parts) {
        ByteArrayOutputStream joined = new ByteArrayOutputStream();
        byte[] separator = {};
        for (byte[] part : parts) {
            joined.writeBytes(separator);
            joined.writeBytes(part);
            separator = SEPARATOR;
        }
        return joined.toByteArray();
    }
}

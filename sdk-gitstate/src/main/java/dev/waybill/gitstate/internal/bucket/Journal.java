package dev.waybill.gitstate.internal.bucket;

import static dev.waybill.gitstate.internal.Accessor.API;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Json;
import dev.waybill.core.Value;
import dev.waybill.core.internal.SlashPaths;
import dev.waybill.core.internal.StoredFormat;
import dev.waybill.gitstate.GitException;
import dev.waybill.gitstate.internal.tree.ContentId;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The one object that every change of a store goes through. It is a line of JSON, followed by the contents of the edits.
 *
 * @param sequence grows with each set of edits, and stays the same while they are made
 * @param recent the ids of the last changes, less any that were undone, so that a writer can learn of its own
 * @param edits decided on, and perhaps not all made. Empty when the objects are as the record says
 * @param undoing whether the edits take others back
 * @param watched for paths that two writers have had in hand at once, the id of what they should hold now
 */
record Journal(long sequence, List<String> recent, List<Edit> edits, boolean undoing, Map<String, ContentId> watched) {
    static final Journal NONE = new Journal(0, List.of(), List.of(), false, Map.of());

    private static final StoredFormat FORMAT = new StoredFormat(1, "Upgrade Waybill.");
    private static final int MOST_RECENT = 64;
    private static final int MOST_WATCHED = 500;

    boolean isIdle() {
        return edits.isEmpty();
    }

    boolean isMaking(String id) {
        return !isIdle() && !undoing && recent.indexOf(id) == 0;
    }

    Journal begin(String id, List<Edit> next) {
        return with(
                Stream.concat(Stream.of(id), recent.stream()).limit(MOST_RECENT).toList(), next, false);
    }

    /** Gives up the change under way, for edits that take back what it made. */
    Journal abandon(List<Edit> reverse) {
        Map<String, ContentId> asBefore = new LinkedHashMap<>(watched);
        edits.forEach(edit -> asBefore.replace(edit.path(), Blob.idOf(edit.before())));
        return new Journal(sequence, recent, edits, undoing, asBefore)
                .with(recent.stream().skip(1).toList(), reverse, true);
    }

    /** Takes back writes that came too late. */
    Journal correct(List<Edit> reverse) {
        return with(recent, reverse, true);
    }

    /** Another writer is about to make the same edits, so either may be left with one that is out of date. */
    Journal share() {
        Map<String, ContentId> more = new LinkedHashMap<>(watched);
        for (Edit edit : edits) {
            more.remove(edit.path());
            more.put(edit.path(), Blob.idOf(edit.after()));
        }
        int excess = more.size() - Math.max(MOST_WATCHED, edits.size());
        more.keySet().stream().limit(Math.max(0, excess)).toList().forEach(more::remove);
        return new Journal(sequence, recent, edits, undoing, more);
    }

    Journal end() {
        return new Journal(sequence, recent, List.of(), false, watched);
    }

    private Journal with(List<String> ids, List<Edit> next, boolean takesBack) {
        Map<String, ContentId> current = new LinkedHashMap<>(watched);
        next.forEach(edit -> current.replace(edit.path(), Blob.idOf(edit.after())));
        return new Journal(sequence + 1, ids, Edit.inOrder(next), takesBack, current);
    }

    byte[] toBytes() {
        ByteArrayOutputStream contents = new ByteArrayOutputStream();
        List<Map<String, Object>> described = new ArrayList<>();
        for (Edit edit : edits) {
            Map<String, Object> fields = new TreeMap<>(Map.of("path", edit.path()));
            if (edit.before() != null) {
                fields.putAll(Map.of(
                        "etag", edit.before().tag(), "before", edit.before().bytes().length));
                contents.writeBytes(edit.before().bytes());
            }
            if (edit.after() != null) {
                fields.put("after", edit.after().bytes().length);
                contents.writeBytes(edit.after().bytes());
            }
            described.add(fields);
        }
        Map<String, String> ids = new LinkedHashMap<>();
        watched.forEach((path, id) -> ids.put(path, id.name()));
        Value header = Value.of(new TreeMap<>(Map.of(
                "version",
                FORMAT.newest(),
                "sequence",
                sequence,
                "recent",
                recent,
                "edits",
                described,
                "undoing",
                undoing,
                "watched",
                ids)));
        ByteArrayOutputStream whole = new ByteArrayOutputStream();
        whole.writeBytes((header.toJson() + "\n").getBytes(UTF_8));
        whole.writeBytes(contents.toByteArray());
        return whole.toByteArray();
    }

    /** @param storePrefix what every edited key must start with */
    static Journal read(byte[] bytes, String key, String storePrefix) {
        int end = IntStream.range(0, bytes.length)
                .filter(at -> bytes[at] == '\n')
                .findFirst()
                .orElse(bytes.length);
        ByteBuffer contents = ByteBuffer.wrap(bytes).position(Math.min(end + 1, bytes.length));
        try {
            Value header = Json.parse(new String(bytes, 0, end, UTF_8));
            FORMAT.require(key, header.get("version").toJson());
            List<Edit> edits = new ArrayList<>();
            for (Value edit : header.get("edits").asList()) {
                String path = SlashPaths.requireSafeFile(edit.get("path").asString());
                if (!path.startsWith(storePrefix)) {
                    throw edit.invalid("lies outside the store");
                }
                edits.add(new Edit(
                        path,
                        edit.find("before")
                                .map(length -> new Blob(
                                        take(contents, length), edit.get("etag").asString()))
                                .orElse(null),
                        edit.find("after")
                                .map(length -> new Blob(take(contents, length)))
                                .orElse(null)));
            }
            Map<String, ContentId> watched = new LinkedHashMap<>();
            header.get("watched").asMap().forEach((path, id) -> watched.put(path, ContentId.read(id)));
            return new Journal(
                    header.get("sequence").asLong(),
                    header.get("recent").asStringList(),
                    edits,
                    header.get("undoing").asBoolean(),
                    watched);
        } catch (InvalidInputException e) {
            throw API.gitException(
                    GitException.Reason.OTHER,
                    "Cannot read the journal " + key + ". " + e.getMessage()
                            + " If it is damaged, stop every writer, delete it, and deliver again whatever drift() names.",
                    e);
        }
    }

    private static byte[] take(ByteBuffer contents, Value length) {
        if (length.asInt() < 0 || length.asInt() > contents.remaining()) {
            throw length.invalid("does not fit the object");
        }
        byte[] bytes = new byte[length.asInt()];
        contents.get(bytes);
        return bytes;
    }
}

package dev.waybill.gitstate.internal.bucket;

import static dev.waybill.gitstate.internal.Accessor.API;

import dev.waybill.core.FileSet;
import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Source;
import dev.waybill.core.Value;
import dev.waybill.core.internal.Digests;
import dev.waybill.gitstate.GitException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** A store's objects as files, by their keys. It never shows half a change. */
record BucketSource(Bucket bucket, String storePrefix, JournalKeeper keeper) implements Source {
    private static final int MOST_READINGS = 20;

    /** A digest of the listing, so a person's edit counts too. */
    @Override
    public Optional<String> revision() {
        return Optional.of(digest(list(decided(keeper.read()))));
    }

    /** A reading that a change overtakes is repeated, and then fetches only the objects that differ. */
    @Override
    public String checkOut(Target target) {
        Map<String, Blob> fetched = new HashMap<>();
        for (int reading = 0; reading < MOST_READINGS; reading++) {
            JournalKeeper.Seen seen = keeper.read();
            Keys objects = decided(seen);
            Map<String, String> tags = list(objects);
            fetched.keySet().retainAll(tags.keySet());
            tags.forEach((key, tag) -> fetched.compute(
                    key, (unused, known) -> known != null && known.tag().equals(tag) ? known : objects.get(key)));
            if (keeper.isCurrent(seen)) {
                write(fetched, target);
                return digest(tags);
            }
        }
        throw API.gitException(
                GitException.Reason.BRANCH_MOVED,
                "Other writers kept changing " + bucket + " while it was read. Try again.",
                null);
    }

    private Keys decided(JournalKeeper.Seen seen) {
        Overlay objects = new Overlay(new Snapshot(bucket));
        objects.apply(seen.journal().edits());
        return objects;
    }

    private Map<String, String> list(Keys objects) {
        Map<String, String> tags = objects.list(storePrefix);
        tags.keySet().removeIf(key -> key.startsWith(storePrefix + ".waybill/"));
        return tags;
    }

    private static void write(Map<String, Blob> objects, Target target) {
        FileSet.Builder files = FileSet.builder();
        new TreeMap<>(objects).forEach((key, blob) -> {
            try {
                files.add(key, blob.bytes());
            } catch (InvalidInputException e) {
                target.leaveOut(key, String.valueOf(e.getMessage()));
            }
        });
        files.build().writeTo(target.directory());
    }

    private static String digest(Map<String, String> tags) {
        return Digests.sha256Hex(Value.of(tags).toJson());
    }

    @Override
    public String toString() {
        return bucket.toString();
    }
}

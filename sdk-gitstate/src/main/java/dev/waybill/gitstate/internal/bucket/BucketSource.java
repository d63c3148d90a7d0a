package dev.waybill.gitstate.internal.bucket;

import static dev.waybill.gitstate.internal.Accessor.API;

import dev.waybill.core.FileSet;
import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Source;
import dev.waybill.core.Value;
import dev.waybill.core.internal.Digests;
import dev.waybill.core.internal.TreeView;
import dev.waybill.gitstate.GitException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;

/** A store's objects as files, by their keys. It never shows half a change. */
public final class BucketSource implements Source {
    private static final int MOST_READINGS = 20;

    private final Bucket bucket;
    private final String storePrefix;
    private final JournalKeeper keeper;

    BucketSource(Bucket bucket, String storePrefix, JournalKeeper keeper) {
        this.bucket = bucket;
        this.storePrefix = storePrefix;
        this.keeper = keeper;
    }

    /** A digest of the listing, so a person's edit counts too. */
    @Override
    public Optional<String> revision() {
        return Optional.of(digest(list(decided(keeper.read()))));
    }

    @Override
    public String checkOut(Target target) {
        return checkOut(target, view -> view.tags.keySet());
    }

    /** Fetches and writes only the part that is chosen from a look at the listing. */
    public String checkOut(Function<TreeView, TreeView.Part> choice, Target target) {
        return checkOut(target, view -> choice.apply(view).paths());
    }

    /** A reading that a change overtakes is repeated, and then fetches only the objects that differ. */
    private String checkOut(Target target, Function<View, Set<String>> choice) {
        Map<String, Blob> fetched = new HashMap<>();
        for (int reading = 0; reading < MOST_READINGS; reading++) {
            JournalKeeper.Seen seen = keeper.read();
            View view = new View(seen, fetched);
            Map<String, Blob> chosen = new TreeMap<>();
            choice.apply(view).forEach(key -> view.fetch(key).ifPresent(blob -> chosen.put(key, blob)));
            if (keeper.isCurrent(seen)) {
                write(chosen, target);
                return digest(view.tags);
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

    private SortedMap<String, String> list(Keys objects) {
        SortedMap<String, String> tags = objects.list(storePrefix);
        tags.keySet().removeIf(key -> key.startsWith(storePrefix + ".waybill/"));
        return tags;
    }

    private static void write(Map<String, Blob> objects, Target target) {
        FileSet.Builder files = FileSet.builder();
        objects.forEach((key, blob) -> {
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

    /** One reading. Any object is fetched only when it is wanted, so none counts as large. */
    private final class View implements TreeView {
        private final Keys objects;
        private final SortedMap<String, String> tags;
        private final Map<String, Blob> fetched;

        View(JournalKeeper.Seen seen, Map<String, Blob> fetched) {
            this.objects = decided(seen);
            this.tags = BucketSource.this.list(objects);
            this.fetched = fetched;
            fetched.entrySet().removeIf(known -> !known.getValue().tag().equals(tags.get(known.getKey())));
        }

        Optional<Blob> fetch(String key) {
            return Optional.ofNullable(tags.containsKey(key) ? fetched.computeIfAbsent(key, objects::get) : null);
        }

        @Override
        public Map<String, Kind> list(String directory) {
            String prefix = TreeView.child(directory, "");
            Map<String, Kind> entries = new TreeMap<>();
            for (String key : (prefix.isEmpty() ? tags : tags.subMap(prefix, directory + "0")).keySet()) {
                int slash = key.indexOf('/', prefix.length());
                String name = key.substring(prefix.length(), slash < 0 ? key.length() : slash);
                // A key may have what no path has, and such a directory would hold itself.
                if (!name.isEmpty() && !name.equals(".")) {
                    entries.put(name, slash >= 0 ? Kind.DIRECTORY : Kind.FILE);
                }
            }
            return entries;
        }

        /** One that has gone since the listing is empty, and is not written. */
        @Override
        public byte[] read(String path) {
            return fetch(path).map(Blob::bytes).orElse(new byte[0]);
        }
    }
}

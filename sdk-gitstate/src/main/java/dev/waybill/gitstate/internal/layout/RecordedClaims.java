package dev.waybill.gitstate.internal.layout;

import dev.waybill.core.Value;
import dev.waybill.gitstate.internal.record.Location;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * For a store that cannot read all of a destination's state files: the record names those that list each file that
 * Waybill has placed. They are all read only for a file that exists and has no such claim, which is Kratix's or a person's.
 */
final class RecordedClaims implements FileClaims {
    private static final String KEY = "file ";

    private final StoreContents contents;
    private final Location location;
    private final Map<String, List<String>> answers = new HashMap<>();
    private final Map<String, Set<String>> listings = new HashMap<>();
    private @Nullable FileClaims all;

    RecordedClaims(StoreContents contents, Location location) {
        this.contents = contents;
        this.location = location;
    }

    @Override
    public List<String> on(String file) {
        return answers.computeIfAbsent(file, this::look);
    }

    @Override
    public void add(String stateFile, Collection<String> files) {
        files.forEach(file -> record(file, Stream.concat(on(file).stream(), Stream.of(stateFile))));
    }

    @Override
    public void drop(String stateFile, Collection<String> files) {
        files.forEach(file -> record(file, recorded(file).stream().filter(name -> !name.equals(stateFile))));
    }

    /** The state files have the last word, as they do in Git. */
    private List<String> look(String file) {
        List<String> names = recorded(file).stream()
                .filter(name -> listings.computeIfAbsent(
                                name, unused -> Set.copyOf(StateFileIndex.filesOf(name, contents.draft(), location)))
                        .contains(file))
                .toList();
        if (!names.isEmpty() || contents.draft().fileId(location.resolve(file)) == null) {
            return names;
        }
        if (all == null) {
            all = contents.stateFiles().claims(contents.draft(), location);
        }
        return List.copyOf(all.on(file));
    }

    private List<String> recorded(String file) {
        return contents.record().find(key(file), key(file), Value::asStringList).orElse(List.of());
    }

    private void record(String file, Stream<String> stateFiles) {
        List<String> names = stateFiles.distinct().sorted().toList();
        contents.record().put(key(file), key(file), names.isEmpty() ? null : Value.of(names));
    }

    private String key(String file) {
        return contents.record().pathKey(KEY, location.resolve(file));
    }
}

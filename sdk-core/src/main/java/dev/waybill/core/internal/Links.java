package dev.waybill.core.internal;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Makes the symbolic links of a tree that is being unpacked. Call it last, when nothing is left to write through one. */
public final class Links {
    private Links() {}

    /**
     * Makes those that lead to something inside the root, and returns the others. Where a link leads depends on the other
     * links, so all are made before any is judged.
     *
     * @param destinations by the link's place, whose directory must exist
     */
    public static List<Path> createInside(Path root, Map<Path, String> destinations) throws IOException {
        Path top = root.toRealPath();
        List<Path> refused = new ArrayList<>();
        Set<Path> unverified = new LinkedHashSet<>();
        try {
            for (Map.Entry<Path, String> link : destinations.entrySet()) {
                try {
                    if (link.getValue().isEmpty()) {
                        refused.add(link.getKey());
                    } else {
                        unverified.add(Files.createSymbolicLink(link.getKey(), Path.of(link.getValue())));
                    }
                } catch (InvalidPathException e) {
                    refused.add(link.getKey());
                }
            }
            // Removing one breaks any that left the root through it and came back.
            int before;
            do {
                before = unverified.size();
                for (Path link : List.copyOf(unverified)) {
                    if (!Files.exists(link) || !link.toRealPath().startsWith(top)) {
                        Files.delete(link);
                        unverified.remove(link);
                        refused.add(link);
                    }
                }
            } while (unverified.size() < before);
            unverified.clear();
            return refused;
        } finally {
            for (Path link : unverified) {
                Files.delete(link);
            }
        }
    }
}

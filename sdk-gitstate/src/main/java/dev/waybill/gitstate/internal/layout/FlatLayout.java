package dev.waybill.gitstate.internal.layout;

import static dev.waybill.gitstate.internal.Accessor.API;

import dev.waybill.core.FileSet;
import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Value;
import dev.waybill.core.internal.Text;
import dev.waybill.gitstate.DeliveryRefusedException;
import dev.waybill.gitstate.internal.record.Location;
import dev.waybill.gitstate.internal.record.Placement;
import dev.waybill.gitstate.internal.record.WorkName;
import dev.waybill.gitstate.internal.tree.ContentId;
import dev.waybill.gitstate.internal.tree.FileTree;
import dev.waybill.scheduling.WorkId;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Mode {@code none}: placements share the destination's directory, and each owns the files that its state file lists.
 * A file that anyone else owns, or that nobody does, is neither overwritten nor deleted.
 */
public final class FlatLayout implements Layout {
    private static final Pattern RESERVED = Pattern.compile("(^|/)\\.(kratix|waybill)(/|$)", Pattern.CASE_INSENSITIVE);

    private static final String HEIRS_KEY = "heirs ";

    private final StoreContents contents;
    private final FileTree draft;
    private final WorkName work;

    FlatLayout(StoreContents contents, WorkName work) {
        this.contents = contents;
        this.draft = contents.draft();
        this.work = work;
    }

    static boolean isReserved(String file) {
        return RESERVED.matcher(file).find();
    }

    public static void requireUnreserved(String file) {
        if (isReserved(file)) {
            throw new InvalidInputException("The file path " + Text.quote(file)
                    + " has a '.kratix' or '.waybill' segment, where the state store keeps its own files. Rename it.");
        }
    }

    String stateFile(Placement placement) {
        return KratixStateFile.path(placement.location(), KratixStateFile.name(work, placement));
    }

    @Override
    public boolean write(Placement placement, FileSet files, boolean overwriteUnowned) {
        Location location = placement.location();
        FileClaims claims = contents.claims(location);
        Set<String> owned = owned(placement);
        removeAll(placement, owned.stream().filter(file -> !files.contains(file)), claims);
        for (String file : files.paths()) {
            requireUnreserved(file);
            String path = location.resolve(file);
            byte[] content = files.bytes(file);
            ContentId existing = draft.fileId(path);
            Optional<String> rival = rival(file, location, claims);
            if (rival.isPresent()) {
                // Kratix lets two placements list one file. Either may go on delivering it unchanged.
                if (!owned.contains(file) || !ContentId.of(content).equals(existing)) {
                    throw refusal(path, "belongs to " + describe(rival.get(), location), "");
                }
            } else if (existing != null
                    && !owned.contains(file)
                    && claims.on(file).isEmpty()) {
                if (new DestinationFiles(contents).isPlaceholder(location, file)) {
                    throw refusal(path, "is the placeholder of destination " + location.destination(), "");
                }
                if (!overwriteUnowned) {
                    throw refusal(
                            path,
                            "was written by a person or another tool",
                            ", or take this one over with the option overwriteUnowned");
                }
            }
            draft.put(path, content);
        }
        draft.put(stateFile(placement), KratixStateFile.write(location.path(), files.paths()));
        String own = KratixStateFile.name(work, placement);
        claims.drop(
                own,
                placement.files().keySet().stream()
                        .filter(file -> !files.contains(file))
                        .toList());
        claims.add(own, files.paths());
        return true;
    }

    @Override
    public boolean remove(Placement placement) {
        removeAll(placement, owned(placement).stream(), contents.claims(placement.location()));
        release(placement);
        return false;
    }

    @Override
    public void release(Placement placement) {
        contents.dropClaims(
                placement.location(),
                KratixStateFile.name(work, placement),
                placement.files().keySet());
        draft.remove(stateFile(placement));
    }

    /** A state file of another work that lists this file. Groups of one work may hand files to each other. */
    Optional<String> rival(String file, Location location, FileClaims claims) {
        String own = work.namespace() + "-" + work.name() + "." + location.destination() + "-";
        int ownLength = own.length() + Placement.HASH_LENGTH + KratixStateFile.EXTENSION.length();
        return claims.on(file).stream()
                .filter(name -> !name.startsWith(own) || name.length() != ownLength)
                .findFirst();
    }

    /** What the state file lists, and what the record does for as long as nobody else has changed it. */
    private Set<String> owned(Placement placement) {
        Set<String> owned = new LinkedHashSet<>();
        placement.files().forEach((file, id) -> {
            if (id.equals(draft.fileId(placement.location().resolve(file)))) {
                owned.add(file);
            }
        });
        String path = stateFile(placement);
        draft.read(path)
                .ifPresent(content ->
                        owned.addAll(KratixStateFile.read(placement.location().path(), content, path)));
        return owned;
    }

    private void removeAll(Placement placement, Stream<String> files, FileClaims claims) {
        String own = KratixStateFile.name(work, placement);
        files.forEach(file -> {
            String path = placement.location().resolve(file);
            List<String> heirs = claims.on(file).stream()
                    .filter(name -> !name.equals(own))
                    .sorted()
                    .toList();
            if (heirs.isEmpty()) {
                draft.remove(path);
            }
            noteHeirs(path, heirs);
        });
    }

    /**
     * Two pull requests that each leave a file to the other would merge cleanly, and leave it to nobody. With this line
     * they conflict, and the second is made again from what the first has left.
     */
    private void noteHeirs(String path, List<String> heirs) {
        if (draft.isLocal() && contents.record().version() > 1) {
            String key = contents.record().pathKey(HEIRS_KEY, path);
            contents.record().put(key, key, heirs.isEmpty() ? null : Value.of(heirs));
        }
    }

    /** A state file's name does not show where its namespace ends, so each hyphen is tried. */
    private String describe(String stateFile, Location location) {
        String where = "the placement that " + Text.quote(KratixStateFile.path(location, stateFile)) + " describes";
        int end = stateFile.lastIndexOf("." + location.destination() + "-");
        for (int at = stateFile.indexOf('-'); at >= 0 && at < end; at = stateFile.indexOf('-', at + 1)) {
            WorkName name = new WorkName(work.id(), stateFile.substring(0, at), stateFile.substring(at + 1, end));
            Optional<WorkId> owner = contents.record().bearerOf(name);
            if (owner.isPresent()) {
                return owner.get() + ", " + where;
            }
        }
        return where;
    }

    private DeliveryRefusedException refusal(String path, String cause, String otherRemedy) {
        return API.refusal(
                DeliveryRefusedException.Reason.NOT_OWNER,
                "Cannot write " + Text.quote(path) + " for " + work.id() + ": it " + cause
                        + ". Give the file a name of its own" + otherRemedy + ".");
    }
}

package dev.waybill.kubernetes.internal.terraform;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.core.Source;
import dev.waybill.core.WaybillException;
import dev.waybill.core.internal.Disk;
import dev.waybill.kubernetes.internal.pass.Outcome;
import dev.waybill.kubernetes.internal.pass.Pass;
import dev.waybill.terraform.internal.manifest.ManifestReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/**
 * A copy, in the controller's directory, of the last source that had an object's module. One commit often removes both
 * the object and its module, or the object and its source.
 */
final class KeptSource {
    private final Pass pass;
    private final Path directory;
    private final Path tree;
    private final Path revisionFile;

    KeptSource(Pass pass, Path work) {
        this.pass = pass;
        directory = work.resolve("teardown")
                .resolve(pass.object().get("metadata.uid").asString());
        tree = directory.resolve("tree");
        revisionFile = directory.resolve("revision");
    }

    /** The source, which is copied whenever it is checked out at a new revision that has the module. */
    Source following(Source live) {
        return target -> {
            String revision = live.checkOut(target);
            if (hasModule(target.directory()) && !revision().equals(Optional.of(revision))) {
                remove();
                Disk.createDirectories(tree);
                Source.of(target.directory())
                        .checkOut(Source.Target.of(tree).withUnusableListener((path, problem) -> {}));
                // Last, so that half a copy counts as none.
                Disk.writeAtomically(revisionFile, revision.getBytes(UTF_8));
            }
            return revision;
        };
    }

    /** The source, or the copy if the source cannot be had or has lost the module. */
    Source behind(Source live) {
        return find().<Source>map(copy -> target -> {
                    try {
                        String revision = live.checkOut(target);
                        if (hasModule(target.directory())) {
                            return revision;
                        }
                    } catch (WaybillException gone) {
                        pass.event(
                                Outcome.failed("SourceGone", "Its last source is used instead. " + gone.getMessage()));
                    }
                    Disk.list(target.directory()).forEach(Disk::deleteTree);
                    return copy.checkOut(target);
                })
                .orElse(live);
    }

    Optional<Source> find() {
        return revision().filter(kept -> hasModule(tree)).map(revision -> target -> {
            Source.of(tree).checkOut(target);
            return revision;
        });
    }

    void remove() {
        Disk.deleteTree(directory);
    }

    private boolean hasModule(Path top) {
        return ManifestReader.read(pass.object()).hasModuleIn(top);
    }

    private Optional<String> revision() {
        try {
            return Files.exists(revisionFile) ? Optional.of(Files.readString(revisionFile)) : Optional.empty();
        } catch (IOException e) {
            throw Disk.unreadable(revisionFile, e);
        }
    }
}

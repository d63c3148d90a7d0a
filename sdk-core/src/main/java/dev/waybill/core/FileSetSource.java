package dev.waybill.core;

import dev.waybill.core.internal.Digests;
import java.util.Optional;

/** Implements {@link Source#of(FileSet)}. */
final class FileSetSource implements Source {
    private final FileSet files;
    private final String revision;

    FileSetSource(FileSet files) {
        TreeDigest digest = new TreeDigest();
        for (String path : files.paths()) {
            digest.add("file", path, Digests.sha256Hex(files.bytes(path)));
        }
        this.files = files;
        this.revision = digest.revision();
    }

    @Override
    public String checkOut(Target target) {
        files.writeTo(target.directory());
        return revision;
    }

    @Override
    public Optional<String> revision() {
        return Optional.of(revision);
    }

    @Override
    public String toString() {
        return files.toString();
    }
}

package dev.waybill.gitstate.internal.pack;

import java.util.List;
import java.util.Map;
import org.eclipse.jgit.lib.Ref;
import org.eclipse.jgit.lib.RefDatabase;
import org.eclipse.jgit.lib.RefRename;
import org.eclipse.jgit.lib.RefUpdate;
import org.eclipse.jgit.lib.ReflogReader;
import org.jspecify.annotations.Nullable;

/** The refs of a {@link TransferView}: there are none, and none can be made. */
final class NoRefs extends RefDatabase {
    @Override
    public @Nullable Ref exactRef(String name) {
        return null;
    }

    @Override
    @SuppressWarnings("deprecation") // It is abstract, and what replaces it calls it.
    public Map<String, Ref> getRefs(String prefix) {
        return Map.of();
    }

    @Override
    public List<Ref> getAdditionalRefs() {
        return List.of();
    }

    @Override
    public Ref peel(Ref ref) {
        throw new UnsupportedOperationException();
    }

    @Override
    public boolean isNameConflicting(String name) {
        throw new UnsupportedOperationException();
    }

    @Override
    public RefUpdate newUpdate(String name, boolean detach) {
        throw new UnsupportedOperationException();
    }

    @Override
    public RefRename newRename(String from, String to) {
        throw new UnsupportedOperationException();
    }

    @Override
    public ReflogReader getReflogReader(Ref ref) {
        throw new UnsupportedOperationException();
    }

    @Override
    public void create() {}

    @Override
    public void close() {}
}

package dev.waybill.flow.internal.engine;

import dev.waybill.core.Source;
import dev.waybill.core.internal.TempDirectory;
import dev.waybill.core.internal.TreeView;
import dev.waybill.flow.internal.files.EditedTree;
import dev.waybill.flow.internal.files.RootFiles;
import dev.waybill.gitstate.internal.Accessor;
import dev.waybill.terraform.internal.module.ModuleReach;
import java.util.Map;
import java.util.Optional;

/**
 * As much of a store as is needed for one root, so that nothing else there costs a download or stops it.
 *
 * @param edits what the caller will then write or remove, by path. They decide what is read, and are not made here
 */
public record RootSource(Root root, Need need, Map<String, Optional<byte[]>> edits) implements Source {
    public enum Need {
        /** The root's own {@code .tf} files, and no module. */
        DECLARATIONS,
        /** What the root seems to read. That is judged from its text, so it may be planned but is never applied. */
        REACH,
        /** For a runner that applies what it is given, where a missing file could destroy what it had made. */
        EVERYTHING
    }

    /** The root's configuration in a job's source. Of a store, nothing else is checked out. */
    public static RootFiles configurationIn(Source source, String directory) {
        Source narrow =
                source instanceof RootSource wide ? new RootSource(wide.root, Need.DECLARATIONS, wide.edits) : source;
        try (TempDirectory checkout = TempDirectory.create("waybill-flow-")) {
            // The engine judges whether the root needs what cannot be had.
            narrow.checkOut(Target.of(checkout.path()).withUnusableListener((path, problem) -> {}));
            return RootFiles.read(checkout.path().resolve(directory));
        }
    }

    @Override
    public String checkOut(Target target) {
        return Accessor.API.checkOut(root.store(), this::choose, target);
    }

    @Override
    public Optional<String> revision() {
        return root.store().source().revision();
    }

    private TreeView.Part choose(TreeView stored) {
        ModuleReach reach = new ModuleReach(new EditedTree(stored, edits), root.directory());
        if (need == Need.EVERYTHING) {
            return new TreeView.Part(
                    reach.everything(),
                    "This runner applies the whole store. Give the store a repository of its own, or use Runner.workspaces");
        }
        Map<String, byte[]> configuration = reach.takeConfiguration();
        if (need == Need.DECLARATIONS) {
            return reach.part();
        }
        if (RootFiles.of(configuration).hasPlainVariables()) {
            reach.noteComputed("has a variable, which may be given a path");
        }
        reach.takeAll();
        return reach.part();
    }

    @Override
    public String toString() {
        return root.store().source().toString();
    }
}

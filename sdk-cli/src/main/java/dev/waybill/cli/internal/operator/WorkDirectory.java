package dev.waybill.cli.internal.operator;

import dev.waybill.core.WaybillException;
import dev.waybill.core.internal.Disk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Where Terraform works. A temporary one goes at the end, unless it holds the only copy of a state. */
record WorkDirectory(Path path, boolean temporary, Consumer<String> say) implements AutoCloseable {

    static WorkDirectory of(@Nullable Path given, Consumer<String> say) {
        try {
            // Not a TempDirectory, which a later process would sweep away after a kill.
            return new WorkDirectory(
                    given == null ? Files.createTempDirectory("waybill-operator-") : given, given == null, say);
        } catch (IOException e) {
            throw new WaybillException("Cannot make a temporary directory: " + e + ". Give --work-dir.", e);
        }
    }

    @Override
    public void close() {
        if (!temporary) {
            return;
        }
        List<Path> unsaved;
        try (Stream<Path> files = Files.walk(path)) {
            unsaved = files.filter(file -> file.endsWith("errored.tfstate")).toList();
        } catch (IOException e) {
            throw Disk.unreadable(path, e);
        }
        if (unsaved.isEmpty()) {
            Disk.deleteTree(path);
        }
        unsaved.forEach(file ->
                say.accept("Kept " + file + ", a state that Terraform could not write to its backend. Push it with"
                        + " 'terraform state push' before its object runs again, or start again with --work-dir " + path
                        + "."));
    }
}

package dev.waybill.core.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TempOwnerTest {
    @TempDir
    Path root;

    @Test
    void aDirectoryIsSweptOnceItsProcessIsKilledAndNoSooner() throws Exception {
        TempOwner owner = new TempOwner(root);
        Path ours = owner.create("ours-");
        Path strangers = Files.createDirectory(root.resolve("waybill-git-123"));
        Process other = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Djava.io.tmpdir=" + root,
                        "-cp",
                        System.getProperty("jdk.module.path", "")
                                + File.pathSeparator
                                + System.getProperty("java.class.path"),
                        Holder.class.getName())
                .start();
        Path theirs;
        try {
            theirs = Path.of(other.inputReader().readLine());
            owner.sweep();
            assertThat(theirs).isNotEmptyDirectory();
        } finally {
            other.destroyForcibly().waitFor();
        }

        owner.sweep();

        assertThat(theirs).doesNotExist();
        Files.delete(ours);
        owner.release();
        assertThat(Disk.list(root)).containsExactly(strangers);
    }

    static final class Holder {
        private Holder() {}

        public static void main(String[] arguments) throws IOException {
            Path directory = TempDirectory.create("theirs-").path();
            Files.writeString(directory.resolve("pack"), "content");
            System.out.println(directory);
            System.exit(System.in.read());
        }
    }
}

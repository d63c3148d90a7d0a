package dev.waybill.examples.bench.git;

import dev.waybill.gitstate.GitStateStore;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Random;

/** A new store's first delivery beside two large files, of which the server keeps one as a delta of the other. */
record BesideBinaries(Path root, String server, int mebibytes) {
    void report() throws IOException {
        Path repository = commitBinaries();
        System.out.printf("A delivery beside two similar files of %d MiB, in a heap of 256 MiB%n", mebibytes);
        Estate estate = new Estate(2, false);
        for (boolean filters : new boolean[] {true, false}) {
            Commands.git(repository, "config", "uploadpack.allowFilter", String.valueOf(filters));
            long before = GitServer.sentBytes(server);
            try (GitStateStore store =
                    GitStateStore.builder(server + "beside.git").path("gitops").build()) {
                if (estate.dispatcher(store)
                        .deliver(estate.work(0, filters ? 0 : 1))
                        .commits()
                        .isEmpty()) {
                    throw new IllegalStateException("The delivery changed nothing");
                }
            }
            System.out.printf(
                    "  %,9d KiB downloaded from a server that %s filter%n",
                    (GitServer.sentBytes(server) - before) / 1024, filters ? "can" : "cannot");
        }
    }

    private Path commitBinaries() throws IOException {
        Path files = Files.createDirectory(root.resolve("binaries"));
        try (OutputStream out = Files.newOutputStream(files.resolve("app-1.img"))) {
            Random random = new Random(1);
            byte[] mebibyte = new byte[1 << 20];
            for (int i = 0; i < mebibytes; i++) {
                random.nextBytes(mebibyte);
                out.write(mebibyte);
            }
        }
        Files.writeString(
                Files.copy(files.resolve("app-1.img"), files.resolve("app-2.img")), "patch", StandardOpenOption.APPEND);
        Path repository = root.resolve("beside.git");
        Commands.git(files, "init", "--initial-branch=main", "--separate-git-dir=" + repository);
        Commands.git(files, "config", "core.compression", "0");
        Commands.git(files, "config", "receive.denyCurrentBranch", "ignore");
        Commands.git(files, "add", ".");
        Commands.git(files, "-c", "user.name=Bench", "-c", "user.email=", "commit", "-m", "Images");
        Commands.git(files, "repack", "-adq");
        return repository;
    }
}

package dev.waybill.examples.bench.git;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;

/** The commands that Kratix runs for each placement, one process a line, in a shallow clone that it keeps. */
final class KratixWriter {
    private static final long FETCH_INTERVAL_NANOS = Duration.ofSeconds(5).toNanos();

    private final Path clone;
    private final Estate estate;
    private long lastFetch;

    KratixWriter(Path clone, String url, Estate estate) throws IOException {
        this.clone = Files.createDirectories(clone);
        this.estate = estate;
        git("clone", "--depth=1", "--single-branch", "--no-tags", "--branch", "main", url, ".");
        lastFetch = System.nanoTime();
        git("push", "origin", "main");
    }

    void write(int request) {
        if (System.nanoTime() - lastFetch > FETCH_INTERVAL_NANOS) {
            git("fetch", "origin", "main", "--depth", "1", "--no-tags", "--force", "--prune");
            lastFetch = System.nanoTime();
        }
        git("reset", "--hard", "origin/main");
        git("clean", "-ffdx");
        String team = estate.team(request);
        String placement = "s3-" + Estate.bucket(request) + "-configure-3fa9c." + team + "-5058f";
        String file = team + "/" + Estate.bucket(request) + ".tf";
        String stateFile = team + "/.kratix/default-" + placement + ".yaml";
        try {
            Files.writeString(clone.resolve(file), Estate.configuration(request, 0));
            Files.writeString(clone.resolve(stateFile), "files:\n- " + file + "\n");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        git("add", file, stateFile);
        Commands.run(Commands.gitProcess(clone, "diff", "--cached", "--quiet", "--exit-code"), 1);
        git(
                "-c",
                "user.name=kratix",
                "-c",
                "user.email=",
                "commit",
                "-m",
                "Update from: " + placement,
                "--author=kratix <>");
        git("push", "origin", "main");
        git("rev-parse", "HEAD");
    }

    private void git(String... arguments) {
        Commands.git(clone, arguments);
    }
}

package dev.waybill.examples.bench.startup;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Runs the pipeline, then prints the process's peak resident size in KiB, as Linux counts it. */
final class Resident {
    private Resident() {}

    public static void main(String[] args) throws IOException {
        ThreeLines.main(args);
        for (String line : Files.readAllLines(Path.of("/proc/self/status"))) {
            if (line.startsWith("VmHWM:")) {
                System.out.println(line.replace("VmHWM:", "").replace("kB", "").strip());
            }
        }
    }
}

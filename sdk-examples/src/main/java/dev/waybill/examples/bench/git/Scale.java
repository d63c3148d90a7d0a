package dev.waybill.examples.bench.git;

import java.util.List;

/** How much the benchmark does. */
record Scale(int small, int medium, int large, int samples, int burst, int threads, int ageing, int binaryMebibytes) {
    static Scale of(List<String> args) {
        return args.contains("--smoke")
                ? new Scale(20, 200, 400, 3, 40, 8, 100, 2)
                : new Scale(1_000, 10_000, 100_000, 15, 1_000, 200, 10_000, 140);
    }

    List<Estate> spread() {
        return List.of(new Estate(small, false), new Estate(medium, false), new Estate(large, false));
    }

    /** With as many placements as the others have files. */
    List<Estate> listed() {
        return List.of(new Estate(2 * medium, false), new Estate(2 * large, false));
    }

    Estate reference() {
        return new Estate(medium, false);
    }

    Estate flat() {
        return new Estate(medium, true);
    }
}

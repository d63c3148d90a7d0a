package dev.waybill.examples.bench;

import java.util.Arrays;
import java.util.List;

/** How every benchmark reduces repeated measurements to one figure. */
public final class Samples {
    private Samples() {}

    /** The middle sample; of an even number, the greater of the two in the middle. */
    public static double median(double[] samples) {
        return Arrays.stream(samples).sorted().toArray()[samples.length / 2];
    }

    public static double median(List<Double> samples) {
        return median(samples.stream().mapToDouble(Double::doubleValue).toArray());
    }
}

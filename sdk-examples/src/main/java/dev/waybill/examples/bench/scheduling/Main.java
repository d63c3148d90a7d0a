package dev.waybill.examples.bench.scheduling;

import java.util.List;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Runs {@link DecisionBenchmark} and compares its figures. */
public final class Main {
    private Main() {}

    /** With {@code --smoke}, runs too briefly for the figures to mean anything. */
    public static void main(String[] args) throws RunnerException {
        boolean smoke = List.of(args).contains("--smoke");
        double among1000 = nanoseconds("indexed", 1_000, smoke);
        double among10000 = nanoseconds("indexed", 10_000, smoke);
        double scan = nanoseconds("linearScan", 10_000, smoke);

        System.out.printf("Scheduling one request, 10 destinations eligible%s%n", smoke ? " (smoke run)" : "");
        System.out.printf("  decision among 1,000      %,12.0f ns%n", among1000);
        System.out.printf("  decision among 10,000     %,12.0f ns%n", among10000);
        System.out.printf("  linear scan of 10,000     %,12.0f ns%n", scan);
        System.out.printf("  faster than the scan      %,12.1f x%n", scan / among10000);
        System.out.printf("  10,000 against 1,000      %,12.2f x%n", among10000 / among1000);
    }

    private static double nanoseconds(String method, int destinations, boolean smoke) throws RunnerException {
        TimeValue iteration = TimeValue.milliseconds(smoke ? 200 : 1000);
        return new Runner(new OptionsBuilder()
                        .include(DecisionBenchmark.class.getName() + "." + method)
                        .param("destinations", String.valueOf(destinations))
                        .mode(Mode.AverageTime)
                        .timeUnit(TimeUnit.NANOSECONDS)
                        .forks(smoke ? 1 : 2)
                        .warmupIterations(smoke ? 1 : 4)
                        .warmupTime(iteration)
                        .measurementIterations(smoke ? 1 : 5)
                        .measurementTime(iteration)
                        .shouldFailOnError(true)
                        .verbosity(VerboseMode.SILENT)
                        .build())
                .runSingle()
                .getPrimaryResult()
                .getScore();
    }
}

package dev.waybill.examples.bench.runs;

import static dev.waybill.examples.bench.Samples.median;

import dev.waybill.terraform.Approval;
import dev.waybill.terraform.Dependency;
import dev.waybill.terraform.Output;
import dev.waybill.terraform.Outputs;
import dev.waybill.terraform.Unit;
import dev.waybill.terraform.UnitException;
import dev.waybill.terraform.UnitGraph;
import dev.waybill.terraform.UnitRequest;
import dev.waybill.terraform.UnitResult;
import dev.waybill.terraform.UnitStatus;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;

/** Times a seeded random graph of units that sleep, against the longest chain of their sleeps. */
final class GraphTime {
    private static final int UNITS = 200;
    private static final int MOST_DEPENDENCIES = 3;

    private GraphTime() {}

    static void measure(boolean smoke) {
        Random random = new Random(1);
        UnitGraph.Builder builder = UnitGraph.builder().parallelism(UNITS);
        Map<String, Long> millis = new HashMap<>();
        long[] earliestEnd = new long[UNITS];
        for (int i = 0; i < UNITS; i++) {
            int[] needed = i == 0
                    ? new int[0]
                    : random.ints(random.nextInt(MOST_DEPENDENCIES + 1), 0, i)
                            .distinct()
                            .toArray();
            long duration = (20L + random.nextInt(180)) / (smoke ? 10 : 1);
            earliestEnd[i] = duration
                    + Arrays.stream(needed).mapToLong(j -> earliestEnd[j]).max().orElse(0);
            millis.put("u" + i, duration);
            builder.add(
                    "u" + i,
                    new SleepingUnit(duration),
                    Arrays.stream(needed)
                            .mapToObj(j -> Dependency.on("u" + j).passing("id", "id" + j))
                            .toList());
        }
        UnitGraph graph = builder.build();
        long criticalPath = Arrays.stream(earliestEnd).max().orElseThrow();
        long stageByStage = graph.stages().stream()
                .mapToLong(stage -> stage.stream().mapToLong(millis::get).max().orElseThrow())
                .sum();

        double[] times = new double[smoke ? 1 : 7];
        for (int round = 0; round < times.length; round++) {
            long start = System.nanoTime();
            graph.run(UnitRequest.apply(Approval.automatic())).orThrow();
            times[round] = (System.nanoTime() - start) / 1e6;
        }
        double median = median(times);

        System.out.printf(
                "A graph of %d units in %d stages%s%n", UNITS, graph.stages().size(), smoke ? " (smoke run)" : "");
        System.out.printf("  applying it, median of %d                 %6.0f ms%n", times.length, median);
        System.out.printf("  its critical path                        %6d ms%n", criticalPath);
        System.out.printf("  a stage at a time would take at least    %6d ms%n", stageByStage);
        System.out.printf("  against the critical path                %6.3f x%n", median / criticalPath);
    }

    private record SleepingUnit(long millis) implements Unit {
        @Override
        public UnitResult run(UnitRequest request) {
            try {
                Thread.sleep(millis);
            } catch (InterruptedException interrupted) {
                Thread.currentThread().interrupt();
                throw new UnitException("Interrupted");
            }
            return UnitResult.builder(UnitStatus.APPLIED).outputs(outputs()).build();
        }

        @Override
        public Outputs outputs() {
            return Outputs.of(Output.of("id", millis));
        }
    }
}

package dev.waybill.examples.bench.runs;

import java.util.List;

/** Measures what following a run costs the server, and how close a graph comes to its critical path. */
public final class Main {
    private Main() {}

    /** With {@code --smoke}, uses durations too short for the graph's figure to mean anything. */
    public static void main(String[] args) {
        PollCost.measure();
        GraphTime.measure(List.of(args).contains("--smoke"));
    }
}

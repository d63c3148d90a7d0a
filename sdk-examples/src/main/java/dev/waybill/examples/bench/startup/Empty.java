package dev.waybill.examples.bench.startup;

/** The baseline: a JVM that starts and ends. */
final class Empty {
    private Empty() {}

    public static void main(String[] args) {}
}

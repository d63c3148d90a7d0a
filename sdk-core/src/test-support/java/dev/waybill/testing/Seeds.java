package dev.waybill.testing;

import java.util.stream.LongStream;

/** The seeds of a test that searches. {@code -Dwaybill.seeds=100} searches a hundred times as far. */
public final class Seeds {
    private Seeds() {}

    /** From 1, so a wider search repeats the usual one first. */
    public static LongStream upTo(int usually) {
        return LongStream.rangeClosed(1, usually * Long.getLong("waybill.seeds", 1));
    }
}

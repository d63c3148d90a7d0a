package dev.waybill.tfe.teams;

import dev.waybill.core.Choice;

/** Whether a team may download Sentinel mocks, which can hold sensitive values. */
public final class SentinelMocksPermission extends Choice {
    /** No access. */
    public static final SentinelMocksPermission NONE = of("none");

    /** Download them. */
    public static final SentinelMocksPermission READ = of("read");

    private SentinelMocksPermission(String value) {
        super(value);
    }

    /** Takes a value as the API spells it, whether or not it has a constant. */
    public static SentinelMocksPermission of(String value) {
        return new SentinelMocksPermission(value);
    }
}

package dev.waybill.core;

import org.jspecify.annotations.Nullable;

/**
 * The root of every failure that Waybill reports, so one {@code catch} covers the library. The message names the
 * thing, the cause and the remedy, and holds no secret.
 */
public class WaybillException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    /** A failure that Waybill itself detected. */
    public WaybillException(String message) {
        super(message);
    }

    /** A failure that another one led to. */
    public WaybillException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}

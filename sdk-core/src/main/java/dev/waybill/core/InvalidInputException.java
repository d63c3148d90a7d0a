package dev.waybill.core;

import org.jspecify.annotations.Nullable;

/** A file, manifest or argument is wrong. Trying again with the same input fails the same way. */
public class InvalidInputException extends WaybillException {
    private static final long serialVersionUID = 1L;

    /** The message should name the file and field, where there are any. */
    public InvalidInputException(String message) {
        super(message);
    }

    /** Input that another failure showed to be wrong. */
    public InvalidInputException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}

package dev.waybill.examples;

import dev.waybill.core.WaybillException;
import java.io.IOException;
import picocli.CommandLine;

/** What the examples' command lines have in common. */
public final class Commands {
    private Commands() {}

    /** A command line that reports an expected failure as its message and exit code 1, with no stack trace. */
    public static CommandLine of(Object command) {
        return new CommandLine(command)
                .setExpandAtFiles(false)
                .setExecutionExceptionHandler((failure, line, parsed) -> {
                    if (!(failure instanceof WaybillException || failure instanceof IOException)) {
                        throw failure;
                    }
                    line.getErr()
                            .println("Error: " + (failure instanceof IOException ? failure : failure.getMessage()));
                    return 1;
                });
    }
}

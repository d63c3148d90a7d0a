package dev.waybill.cli;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Arrays;
import java.util.Map;

/** One run of the command in this JVM, with all that it printed. */
record Invocation(int exit, String output) {
    static Invocation of(Object... arguments) {
        return in(Map.of(), arguments);
    }

    static Invocation in(Map<String, String> environment, Object... arguments) {
        StringWriter printed = new StringWriter();
        PrintWriter writer = new PrintWriter(printed, true);
        int exit = Waybill.commandLine(environment)
                .setOut(writer)
                .setErr(writer)
                .execute(Arrays.stream(arguments).map(String::valueOf).toArray(String[]::new));
        return new Invocation(exit, printed.toString());
    }
}

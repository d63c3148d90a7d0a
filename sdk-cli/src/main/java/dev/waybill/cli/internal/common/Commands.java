package dev.waybill.cli.internal.common;

import dev.waybill.core.WaybillException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Properties;
import picocli.CommandLine;

/** What the commands have in common. */
public final class Commands {
    private Commands() {}

    /** The Maven version of this build. */
    public static String version() {
        Properties build = new Properties();
        try (InputStream in = Commands.class.getResourceAsStream("build.properties")) {
            build.load(in);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return build.getProperty("version");
    }

    /** A command line that reports an expected failure as its message and exit code 1, with no stack trace. */
    public static CommandLine of(Object command) {
        return of(new CommandLine(command));
    }

    /** The same for a command line that has its subcommands. */
    public static CommandLine of(CommandLine commandLine) {
        commandLine.getCommandSpec().version("waybill " + version());
        commandLine.getSubcommands().values().forEach(Commands::of);
        return commandLine.setExpandAtFiles(false).setExecutionExceptionHandler((failure, line, parsed) -> {
            if (!(failure instanceof WaybillException || failure instanceof IOException)) {
                throw failure;
            }
            line.getErr().println("Error: " + (failure instanceof IOException ? failure : failure.getMessage()));
            return 1;
        });
    }
}

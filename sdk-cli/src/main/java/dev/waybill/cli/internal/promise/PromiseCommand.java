package dev.waybill.cli.internal.promise;

import picocli.CommandLine.Command;

/** Holds the commands for Promises. */
@Command(
        name = "promise",
        mixinStandardHelpOptions = true,
        description = "Makes Kratix Promises.",
        subcommands = NewCommand.class)
public final class PromiseCommand {
    public PromiseCommand() {}
}

package dev.waybill.cli;

import dev.waybill.cli.internal.check.CheckCommand;
import dev.waybill.cli.internal.common.Commands;
import dev.waybill.cli.internal.gitops.GitOpsCommand;
import dev.waybill.cli.internal.operator.OperatorCommand;
import dev.waybill.cli.internal.plan.PlanCommand;
import dev.waybill.cli.internal.promise.PromiseCommand;
import dev.waybill.cli.internal.route.RouteCommand;
import dev.waybill.cli.internal.sync.SyncCommand;
import java.util.Map;
import picocli.AutoComplete.GenerateCompletion;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.HelpCommand;

/**
 * The {@code waybill} command.
 *
 * @since 0.2
 */
@Command(
        name = "waybill",
        mixinStandardHelpOptions = true,
        description = "Carries requests through Git to Terraform. It contacts only the servers that you name.",
        exitCodeListHeading = "Exit codes:%n",
        exitCodeList = {
            "0:Done",
            "1:Something failed, or an input was wrong",
            "2:The command line was wrong",
            "3:Something waits for a person, or gitops --plan found changes"
        })
public final class Waybill {
    private Waybill() {}

    /** Runs one command, and ends the JVM with its exit code. */
    public static void main(String[] args) {
        System.exit(commandLine(System.getenv()).execute(args));
    }

    static CommandLine commandLine(Map<String, String> environment) {
        return Commands.of(new CommandLine(new Waybill())
                .addSubcommand(new RouteCommand(environment))
                .addSubcommand(new PromiseCommand())
                .addSubcommand(new SyncCommand(environment))
                .addSubcommand(new GitOpsCommand())
                .addSubcommand(new OperatorCommand(environment))
                .addSubcommand(new CheckCommand(environment))
                .addSubcommand(new PlanCommand(environment))
                .addSubcommand("completion", new GenerateCompletion())
                .addSubcommand(new HelpCommand()));
    }
}

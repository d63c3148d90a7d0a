package dev.waybill.examples;

import static java.util.Objects.requireNonNull;

import dev.waybill.cli.internal.common.Commands;
import dev.waybill.core.Json;
import dev.waybill.terraform.Approval;
import dev.waybill.terraform.Block;
import dev.waybill.terraform.Dependency;
import dev.waybill.terraform.Expression;
import dev.waybill.terraform.GraphResult;
import dev.waybill.terraform.TerraformConfiguration;
import dev.waybill.terraform.UnitGraph;
import dev.waybill.terraform.UnitRequest;
import dev.waybill.testkit.FakeTfe;
import dev.waybill.testkit.RunScript;
import dev.waybill.tfe.TfeClient;
import dev.waybill.tfe.WorkspaceUnit;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Bootstraps two workspaces, feeds one's outputs to the other, and tears both down in reverse. */
@Command(
        name = "ordered-runs",
        mixinStandardHelpOptions = true,
        description = "Runs two workspaces in dependency order, on an embedded fake server.")
public final class OrderedRuns implements Runnable {
    private static final String SUBNET = "10.1.0.0/16";
    private static final String JOIN_TOKEN = "s3cr3t-join-token";

    @Spec
    private @Nullable CommandSpec command;

    @Option(
            names = "--terraform",
            paramLabel = "BINARY",
            description = "Really runs this terraform or tofu. By default runs are simulated.")
    private @Nullable Path terraform;

    public static void main(String[] args) {
        System.exit(Commands.of(new OrderedRuns()).execute(args));
    }

    @Override
    public void run() {
        PrintWriter out = requireNonNull(command).commandLine().getOut();
        FakeTfe.Builder server =
                FakeTfe.builder().stepTime(Duration.ofMillis(100)).defaultScript(OrderedRuns::simulate);
        if (terraform == null) {
            out.println("Runs are simulated. Pass --terraform BINARY to run them for real.");
        } else {
            server.terraform(terraform);
        }
        try (FakeTfe fake = server.start();
                TfeClient tfe = TfeClient.builder()
                        .address(fake.address())
                        .token(fake.token())
                        .build()) {
            bootstrapAndTearDown(tfe, fake.organization(), out);
        }
    }

    private static void bootstrapAndTearDown(TfeClient tfe, String organization, PrintWriter out) {
        UnitGraph graph = UnitGraph.builder()
                .add("network", workspace(tfe, organization, "network", network()))
                .add(
                        "app",
                        workspace(tfe, organization, "app", app()),
                        Dependency.on("network").passing("subnet").passing("join_token"))
                .build();
        out.printf("%n%s", graph.toMermaid());

        out.printf("%nApplying %s%n", graph);
        GraphResult applied = graph.run(
                        UnitRequest.apply(Approval.refusingDestruction()).withListener(out::println))
                .orThrow();
        applied.results().forEach((name, result) -> out.printf("%s outputs: %s%n", name, result.outputs()));

        out.printf("%nDestroying%n");
        GraphResult destroyed = graph.run(
                        UnitRequest.destroy(Approval.automatic()).withListener(out::println))
                .orThrow();
        for (String name : destroyed.results().keySet()) {
            tfe.workspaces().safeDelete(organization, name);
            out.println("Deleted workspace " + name);
        }
    }

    private static WorkspaceUnit workspace(
            TfeClient tfe, String organization, String name, TerraformConfiguration configuration) {
        return WorkspaceUnit.builder(
                        tfe, tfe.workspaces().create(organization, name).id())
                .source(configuration.toSource())
                .maxRetries(2)
                .pollInterval(Duration.ofMillis(200))
                .build();
    }

    private static TerraformConfiguration network() {
        return TerraformConfiguration.builder()
                .resource("terraform_data", "subnet", Block.of(Map.of("input", SUBNET)))
                .output("subnet", Expression.reference("terraform_data", "subnet", "output"))
                .output("join_token", JOIN_TOKEN, Block.of(Map.of("sensitive", true)))
                .build();
    }

    private static TerraformConfiguration app() {
        return TerraformConfiguration.builder()
                .variable("subnet", Block.empty())
                .variable("join_token", Block.of(Map.of("sensitive", true)))
                .resource(
                        "terraform_data",
                        "server",
                        Block.of(Map.of(
                                "input", Expression.reference("var", "subnet"),
                                "triggers_replace", Expression.reference("var", "join_token"))))
                .output("runs_in", Expression.reference("terraform_data", "server", "output"))
                .build();
    }

    /** What Terraform would make of the two configurations. */
    private static RunScript simulate(RunScript.Context run) {
        return run.workspaceName().equals("network")
                ? RunScript.succeeds()
                        .creates("terraform_data.subnet")
                        .output("subnet", SUBNET)
                        .sensitiveOutput("join_token", JOIN_TOKEN)
                : RunScript.succeeds()
                        .creates("terraform_data.server")
                        .output("runs_in", Json.parse(run.variables().getOrDefault("subnet", "null")));
    }
}

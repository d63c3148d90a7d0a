package dev.waybill.cli.internal.plan;

import dev.waybill.cli.internal.common.Clusters;
import dev.waybill.core.Value;
import dev.waybill.kubernetes.internal.review.HeldPlan;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.io.PrintWriter;
import java.util.Map;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Reads and approves held plans, with the rights of whoever runs it. */
@Command(
        name = "plan",
        mixinStandardHelpOptions = true,
        description =
                "Reads and approves the plan that a Terraform object holds, in the cluster that KUBECONFIG names.")
public final class PlanCommand {
    private static final String APPLIED_BY_FLUX =
            Value.pathOf("metadata", "labels", "kustomize.toolkit.fluxcd.io/name");

    private final Map<String, String> environment;

    @Spec
    CommandSpec spec = CommandSpec.create();

    public PlanCommand(Map<String, String> environment) {
        this.environment = environment;
    }

    @Command(
            name = "show",
            mixinStandardHelpOptions = true,
            description = "Prints the held plan with its values, and secrets masked. Exits 1 if none is held.")
    int show(
            @Mixin ObjectOptions object,
            @Option(names = "--json", description = "Print only the JSON plan. Needs storeReadablePlan: json.")
                    boolean json) {
        PrintWriter out = spec.commandLine().getOut();
        try (KubernetesClient client = Clusters.ofKubeconfig(environment)) {
            HeldPlan plan = object.heldPlan(client);
            if (json) {
                out.println(plan.json());
            } else {
                String text = plan.text();
                out.println(plan + " holds " + plan.id() + ".\n\n" + text);
                out.println("To apply it: waybill plan approve " + object.asArguments(client) + " " + plan.id());
            }
        }
        out.flush();
        return 0;
    }

    @Command(
            name = "approve",
            mixinStandardHelpOptions = true,
            description = "Approves the held plan, if it has this id. The controller then applies it.")
    int approve(
            @Mixin ObjectOptions object,
            @Parameters(index = "1", paramLabel = "PLAN_ID", description = "The id that plan show printed.")
                    String id) {
        PrintWriter out = spec.commandLine().getOut();
        try (KubernetesClient client = Clusters.ofKubeconfig(environment)) {
            HeldPlan plan = object.heldPlan(client);
            plan.approve(id);
            out.println("Approved " + id + " of " + plan + ".");
            if (plan.object().find("spec.approvePlan").equals(Optional.of(Value.of("auto")))) {
                out.println("This replaced approvePlan: auto. Set it back once the plan is applied.");
            } else if (plan.isApprovedInSpec() && plan.object().has(APPLIED_BY_FLUX)) {
                out.println("Flux applies this object. If its manifest sets approvePlan, commit the id there too.");
            }
        }
        out.flush();
        return 0;
    }
}

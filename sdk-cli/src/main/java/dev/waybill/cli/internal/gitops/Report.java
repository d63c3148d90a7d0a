package dev.waybill.cli.internal.gitops;

import dev.waybill.terraform.GraphResult;
import dev.waybill.terraform.Output;
import dev.waybill.terraform.Plan;
import dev.waybill.terraform.ReconcilePhase;
import dev.waybill.terraform.ReconcileStatus;
import dev.waybill.terraform.TerraformManifest;
import dev.waybill.terraform.UnitResult;
import dev.waybill.terraform.UnitStatus;
import java.io.PrintWriter;
import java.util.List;

/** Prints units' results, with their outputs apart from the sensitive ones. */
public record Report(PrintWriter out) {

    /** Returns whether no unit failed. Waiting for approval is not failing. */
    public boolean print(GraphResult graph) {
        graph.results().forEach(this::print);
        return graph.results().values().stream()
                .noneMatch(result -> result.status().equals(UnitStatus.FAILED));
    }

    /** Prints each plan with its values. */
    void printPlans(GraphResult graph) {
        graph.results().forEach((unit, result) -> {
            out.println(unit + ": " + result);
            printRemedies(result);
            if (result.message().contains("BackendChange.COPY_STATE")) {
                out.println("  --plan copies no state, whatever the manifest's annotation says.");
            }
            result.plan()
                    .filter(Plan::hasChanges)
                    .ifPresent(plan -> out.println(plan.render()
                            .withMaxLength(Integer.MAX_VALUE)
                            .text()
                            .indent(2)));
        });
        out.flush();
    }

    /** Names the fields that are accepted but have no effect here. */
    void printWarnings(List<TerraformManifest> manifests) {
        for (TerraformManifest manifest : manifests) {
            manifest.diagnosticsInProcess()
                    .forEach(warning ->
                            out.println(manifest.id() + ": warning: " + warning.summary() + ": " + warning.detail()));
        }
        out.flush();
    }

    /** Prints a unit of the loop when it has come to rest or has to wait. */
    void print(ReconcileStatus status) {
        if (status.phase().equals(ReconcilePhase.PENDING) || status.phase().equals(ReconcilePhase.RUNNING)) {
            return;
        }
        out.println(status);
        if (!status.phase().equals(ReconcilePhase.WAITING)) {
            status.result().ifPresent(this::printDetails);
        }
        out.flush();
    }

    private void print(String unit, UnitResult result) {
        out.println(unit + ": " + result);
        printDetails(result);
    }

    private void printRemedies(UnitResult result) {
        if (result.message().contains("CliEngine.Builder.binary")) {
            out.println("  Here that is --binary PROGRAM, or --binary-for VERSION=PROGRAM.");
        }
    }

    private void printDetails(UnitResult result) {
        result.plan().ifPresent(plan -> plan.changes().forEach(change -> out.println("  " + change)));
        if (result.status().equals(UnitStatus.AWAITING_APPROVAL)
                && result.plan().filter(Plan::hasChanges).isEmpty()) {
            out.println("  Terraform would change nothing, but the postapply script would run.");
        }
        printRemedies(result);
        if (result.succeeded()) {
            for (Output output : result.outputs()) {
                out.println("  output " + output);
            }
        }
        out.flush();
    }
}

package dev.waybill.cli.internal.gitops;

import dev.waybill.terraform.GraphResult;
import dev.waybill.terraform.Output;
import dev.waybill.terraform.ReconcilePhase;
import dev.waybill.terraform.ReconcileStatus;
import dev.waybill.terraform.UnitResult;
import dev.waybill.terraform.UnitStatus;
import java.io.PrintWriter;

/** Prints units' results, with their outputs apart from the sensitive ones. */
public record Report(PrintWriter out) {

    /** Returns whether no unit failed. Waiting for approval is not failing. */
    public boolean print(GraphResult graph) {
        graph.results().forEach(this::print);
        return graph.results().values().stream()
                .noneMatch(result -> result.status().equals(UnitStatus.FAILED));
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

    private void printDetails(UnitResult result) {
        result.plan().ifPresent(plan -> plan.changes().forEach(change -> out.println("  " + change)));
        if (result.message().contains("CliEngine.Builder.binary")) {
            out.println("  Here that is --binary PROGRAM, or --binary-for VERSION=PROGRAM.");
        }
        if (result.succeeded()) {
            for (Output output : result.outputs()) {
                out.println("  output " + output);
            }
        }
        out.flush();
    }
}

package dev.waybill.cli.internal.check;

import dev.waybill.cli.internal.common.TerraformKinds;
import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Value;
import dev.waybill.terraform.Diagnostic;
import dev.waybill.terraform.TerraformManifest;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** What the controllers would make of one object. It goes by the object alone, and looks nothing up. */
record Verdict(List<String> refusals, List<String> warnings, List<String> notes) {
    static Verdict on(Value object, boolean inJobs, boolean crossNamespace) {
        TerraformManifest manifest;
        try {
            manifest = TerraformManifest.fromManifest(object);
        } catch (InvalidInputException e) {
            return new Verdict(List.of(String.valueOf(e.getMessage())), List.of(), List.of());
        }
        List<String> refusals = new ArrayList<>();
        List<String> warnings = new ArrayList<>();
        List<String> notes = new ArrayList<>();
        for (Diagnostic found : inJobs ? manifest.diagnosticsInJob() : manifest.diagnosticsInProcess()) {
            (found.isError() ? refusals : warnings)
                    .add(found.summary() + (found.detail().isEmpty() ? "" : ": " + found.detail()));
        }
        if (!refusals.isEmpty() && manifest.diagnosticsInJob().stream().noneMatch(Diagnostic::isError)) {
            notes.add("It can run in Jobs; check that with --jobs.");
        }
        if (!crossNamespace) {
            manifest.crossNamespaceReferences()
                    .forEach(field -> refusals.add(
                            field + " leads to another namespace, which takes " + TerraformKinds.CROSS_NAMESPACE_FLAG));
        }
        if (awaitsUpstream(object)) {
            notes.add("A plan is pending. Waybill plans again under an id of its own, and only that id approves it.");
        }
        if (manifest.policy().onDeletion().isPresent()) {
            notes.add("Deleting this object destroys its resources.");
        }
        return new Verdict(refusals, warnings, notes);
    }

    boolean isRefused() {
        return !refusals.isEmpty();
    }

    String word() {
        return isRefused() ? "refused" : warnings.isEmpty() ? "accepted" : "accepted with warnings";
    }

    private static boolean awaitsUpstream(Value object) {
        return text(object, "status.plan.pending").filter(id -> !id.isEmpty()).isPresent()
                && !object.has(Value.pathOf("metadata", "annotations", "waybill.dev/state"));
    }

    /** Never throws, since the object may have any shape. */
    static Optional<String> text(Value object, String path) {
        Value reached = object;
        for (String key : path.split("\\.", -1)) {
            reached = reached.isMap() ? reached.find(key).orElse(Value.NULL) : Value.NULL;
        }
        return Optional.of(reached).filter(Value::isString).map(Value::asString);
    }
}

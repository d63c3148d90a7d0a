package dev.waybill.terraform.internal.manifest;

import dev.waybill.core.Value;
import dev.waybill.core.internal.Fields;
import dev.waybill.terraform.Diagnostic;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The fields of a valid manifest that are not honoured, in each place where it could run. One that could change what
 * is applied, or by whom, is refused; any other is warned of.
 */
public final class Findings {
    private static final String NO_POD = "Terraform runs in this process, and not in a pod of its own";

    private final List<Diagnostic> inProcess = new ArrayList<>();
    private final List<Diagnostic> inJob = new ArrayList<>();
    private final List<String> crossNamespace = new ArrayList<>();

    Findings() {}

    /** A field that asks for something: neither absent, nor false, nor what Go writes for an unset one. */
    static Optional<Value> asked(Fields parent, String key) {
        return parent.nonEmpty(key).filter(value -> !value.equals(Value.of(false)));
    }

    void warn(Fields parent, String key, String why) {
        asked(parent, key).ifPresent(field -> everywhere(Diagnostic.warning(field.path() + " has no effect", why)));
    }

    void refuse(Fields parent, String key, String why) {
        asked(parent, key).ifPresent(field -> everywhere(Diagnostic.error(field.path() + " is not supported", why)));
    }

    void warnWithoutPod(Value field) {
        inProcess.add(Diagnostic.warning(field.path() + " has no effect", NO_POD));
    }

    void refuseWithoutPod(Value field) {
        inProcess.add(Diagnostic.error(
                field.path() + " is not supported", NO_POD + "; run it in a Job, or remove the field"));
    }

    void noteCrossNamespace(Value field) {
        crossNamespace.add(field.path());
    }

    public List<Diagnostic> where(boolean isInJob) {
        return List.copyOf(isInJob ? inJob : inProcess);
    }

    /** The paths of the fields that name another namespace. */
    public List<String> crossNamespace() {
        return List.copyOf(crossNamespace);
    }

    /** One sentence for each reason why the manifest may not run there. */
    List<String> refusals(boolean isInJob, boolean mayCrossNamespaces) {
        List<String> refusals = new ArrayList<>();
        where(isInJob).stream()
                .filter(Diagnostic::isError)
                .forEach(refusal -> refusals.add(refusal.summary() + ": " + refusal.detail()));
        if (!mayCrossNamespaces) {
            crossNamespace.forEach(
                    path -> refusals.add(
                            path
                                    + " is not supported: references stay in the manifest's own namespace unless cross-namespace references are allowed"));
        }
        return refusals;
    }

    private void everywhere(Diagnostic finding) {
        inProcess.add(finding);
        inJob.add(finding);
    }
}

package dev.waybill.cli.internal.check;

import dev.waybill.cli.internal.common.TerraformKinds;
import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Value;
import dev.waybill.gitstate.GitAccess;
import dev.waybill.gitstate.GitSource;
import dev.waybill.terraform.Diagnostic;
import dev.waybill.terraform.internal.manifest.ManifestReader;
import dev.waybill.terraform.internal.manifest.ManifestSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** What the controllers would make of one object. It goes by the object alone, and looks nothing up. */
record Verdict(List<String> refusals, List<String> warnings, List<String> notes) {
    private static final Pattern LOCAL_BACKEND = Pattern.compile("(?m)^[^#/\\n]*\\bbackend\\s+\"(local|inmem)\"");

    static Verdict on(Value object, boolean inJobs, boolean crossNamespace) {
        ManifestSpec spec;
        try {
            spec = ManifestReader.read(object);
        } catch (InvalidInputException e) {
            return new Verdict(List.of(String.valueOf(e.getMessage())), List.of(), List.of());
        }
        List<String> refusals = new ArrayList<>();
        List<String> warnings = new ArrayList<>();
        List<String> notes = new ArrayList<>();
        for (Diagnostic found : spec.findings.where(inJobs)) {
            (found.isError() ? refusals : warnings)
                    .add(found.summary() + (found.detail().isEmpty() ? "" : ": " + found.detail()));
        }
        if (!refusals.isEmpty() && spec.findings.where(true).stream().noneMatch(Diagnostic::isError)) {
            notes.add("Its pod's fields are honoured in Jobs; check that with --jobs.");
        }
        if (!crossNamespace) {
            spec.findings
                    .crossNamespace()
                    .forEach(field -> refusals.add(
                            field + " leads to another namespace, which takes " + TerraformKinds.CROSS_NAMESPACE_FLAG));
        }
        problemWithAddress(spec).ifPresent(refusals::add);
        if (spec.backend
                .filter(backend -> LOCAL_BACKEND.matcher(backend.text()).find())
                .isPresent()) {
            // A module's own backend_override.tf may still take its place.
            (spec.backendYieldsToModule ? warnings : refusals)
                    .add("Its backend is local, and a controller runs nothing whose state would go with the pod.");
        }
        spec.version()
                .ifPresent(version -> notes.add(
                        "terraformVersion picks no image. Unless Waybill's has version %s, put".formatted(version)
                                + " a program named terraform-%1$s or tofu-%1$s on its PATH.".formatted(version)));
        spec.serviceAccount()
                .filter(account -> inJobs && !account.equals("tf-runner"))
                .ifPresent(account -> notes.add("The account " + account
                        + " needs a Job's rights, which the chart grants to those in jobs.otherAccounts."));
        if (spec.hasScript("postapply")) {
            notes.add("Its postapply script runs at the takeover, even if there is nothing to apply.");
        }
        if (awaitsUpstream(object)) {
            notes.add("A plan is pending. Waybill plans again under an id of its own, and only that id approves it.");
        }
        if (spec.policy.build().onDeletion().isPresent()) {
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

    private static Optional<String> problemWithAddress(ManifestSpec spec) {
        try {
            Optional.ofNullable(spec.gitAddress)
                    .ifPresent(address -> GitSource.parse(address.reveal(), GitAccess.anonymous()));
            return Optional.empty();
        } catch (InvalidInputException e) {
            return Optional.of("spec.terraformModule: " + e.getMessage());
        }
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

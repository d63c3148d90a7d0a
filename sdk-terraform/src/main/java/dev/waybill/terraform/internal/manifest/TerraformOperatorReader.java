package dev.waybill.terraform.internal.manifest;

import dev.waybill.core.Secret;
import dev.waybill.core.internal.Digests;
import dev.waybill.core.internal.Fields;
import dev.waybill.terraform.Approval;
import dev.waybill.terraform.Backend;
import dev.waybill.terraform.LifecycleApproval;
import dev.waybill.terraform.UnitRequest;
import dev.waybill.terraform.internal.description.UnitDescription;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the spec of Terraform-Operator's {@code Terraform}, with that project's defaults. */
final class TerraformOperatorReader {
    private static final String NO_POD = "Terraform runs in this process, not in a pod of its own";
    private static final String ACCESS = "the ManifestLookup decides how Git is reached";
    private static final Duration RETRY_INTERVAL = Duration.ofMinutes(1);
    private static final int RETRIES = 10;
    private static final int LONGEST_STEM = 253 - "-output".length();
    private static final int DEFAULT_SYNC_MINUTES = 60;

    /** Repository, directory and query. The first "//" after the scheme's starts the directory. */
    private static final Pattern ADDRESS =
            Pattern.compile("((?:[^/?]*://)?+[^?]*?)(?://([^?]*))?(\\?.*)?", Pattern.DOTALL);

    private final Fields fields;
    private final ManifestSpec spec;

    TerraformOperatorReader(Fields fields, ManifestSpec spec) {
        this.fields = fields;
        this.spec = spec;
    }

    void read() {
        readModule();
        readApproval();
        readSchedule();
        readEnvironment();
        spec.options.version = fields.string("terraformVersion")
                .filter(text -> !text.isEmpty())
                .flatMap(text -> fields.read("terraformVersion", version -> UnitDescription.argument(text, "version")));
        spec.defaultBackend = Backend.terraformOperatorDefault(spec.namespace, spec.name);
        spec.backend = fields.string("customBackend")
                .filter(text -> !text.isBlank())
                .flatMap(text -> fields.read("customBackend", value -> Backend.custom(text)));
        spec.outputs = Optional.of(new OutputsTarget(
                ManifestObjects.CONFIG_MAP,
                Digests.fitted(spec.name, LONGEST_STEM) + "-output",
                Map.of(),
                Map.of(),
                Map.of()));
        List.of("terraformRunner", "terraformRunnerPullPolicy", "serviceAccount", "prerunScript", "postrunScript")
                .forEach(key -> fields.refuseUnlessEmpty(key, NO_POD));
        fields.refuseUnlessEmpty("sshTunnel", ACCESS);
        fields.refuseUnlessEmpty("scmAuthMethods", ACCESS);
        fields.refuseUnlessEmpty("sources", "keep tfvars files beside the module, or set TF_VAR_ variables in env");
        fields.refuseUnlessEmpty("exportRepo", "variables are never written out");
    }

    private void readModule() {
        if (!fields.has("terraformModule")) {
            fields.problem("terraformModule", "is required");
        }
        fields.object("terraformModule").ifPresent(module -> {
            module.refuseUnlessEmpty("extras", "the address alone decides what is fetched");
            Matcher address = ADDRESS.matcher(module.requiredString("address"));
            if (address.matches()) {
                spec.gitAddress = Secret.of(address.group(1) + Objects.toString(address.group(3), ""));
                spec.options.path = Optional.ofNullable(address.group(2))
                        .flatMap(directory -> module.read("address", value -> UnitDescription.withinSource(directory)))
                        .orElse(spec.options.path);
            }
        });
    }

    private void readApproval() {
        Approval approval = LifecycleApproval.otherwise(switchAt("applyOnUpdate"))
                .onCreate(switchAt("applyOnCreate"))
                .onDelete(switchAt("applyOnDelete"));
        spec.policy.request(UnitRequest.apply(approval));
        spec.forbidsDestruction = fields.bool("ignoreDelete").orElse(false);
        if (!spec.forbidsDestruction) {
            spec.policy.destroyOnDeletion(UnitRequest.destroy(approval));
        }
    }

    private Approval switchAt(String key) {
        return fields.bool(key).orElse(false) ? Approval.automatic() : Approval.manual();
    }

    private void readSchedule() {
        spec.policy.retryBackoff(RETRY_INTERVAL, RETRY_INTERVAL).maxRetries(RETRIES);
        fields.object("reconcile").ifPresent(reconcile -> {
            Duration period = Duration.ofMinutes(reconcile.integer("syncPeriod").orElse(DEFAULT_SYNC_MINUTES));
            boolean enabled = reconcile.bool("enable").orElse(false);
            if (period.toMinutes() < 1 || period.toDays() > 3650) {
                reconcile.problem("syncPeriod", "must be at least one minute and at most ten years");
            } else if (enabled) {
                spec.policy.interval(period);
            }
        });
    }

    private void readEnvironment() {
        for (Fields credentials : fields.objects("credentials")) {
            credentials.refuseUnlessEmpty("aws", NO_POD + ", so give this process the role");
            credentials.refuseUnlessEmpty("serviceAccountAnnotations", NO_POD + ", so give this process the role");
            credentials.object("secretNameRef").ifPresent(ref -> {
                spec.requireOwnNamespace(ref);
                ref.refuseUnlessEmpty(
                        "key", "every key of the Secret becomes a variable; for one key, use env with secretKeyRef");
                ManifestEnvironment.addAll(spec, spec.reference(ManifestObjects.SECRET, ref, "credentials"), "");
            });
        }
        ManifestEnvironment.readEnv(fields, spec);
    }
}

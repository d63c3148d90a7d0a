package dev.waybill.terraform.internal.manifest;

import dev.waybill.core.Value;
import dev.waybill.core.internal.Digests;
import dev.waybill.core.internal.Fields;
import dev.waybill.terraform.Approval;
import dev.waybill.terraform.Backend;
import dev.waybill.terraform.LifecycleApproval;
import dev.waybill.terraform.UnitRequest;
import dev.waybill.terraform.internal.description.PodRequest;
import dev.waybill.terraform.internal.description.UnitDescription;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Reads the spec of Terraform-Operator's {@code Terraform}, with the defaults of the release that it was written for. */
public final class TerraformOperatorReader {
    static final String NO_ROLES = "no Role is made; grant these rules to the account that runs Terraform";
    private static final String NO_DOWNLOADS = "keep those files beside the module, or set TF_VAR_ variables";
    private static final String NO_SETUP = "no setup container runs";
    private static final String NO_VOLUME = "no volume is claimed, and each run starts from the source";
    private static final Duration RETRY_INTERVAL = Duration.ofMinutes(1);
    private static final int RETRIES = 10;
    private static final int LONGEST_STEM = 253 - "-output".length();
    private static final int DEFAULT_SYNC_MINUTES = 60;

    /**
     * The three forms of the spec. They are told by the module's field and not by {@code apiVersion}, since the second
     * came without a new one, and since an API server shows an object in whichever version is asked for.
     */
    public enum Form {
        /** Releases 0.3 and 0.4. */
        FIRST,
        /** Releases 0.5 to 0.8, still {@code v1alpha1}. */
        FLAT,
        /** {@code v1alpha2} and {@code v1beta1}. */
        TASKS;

        /** Goes by the bare object, which may be invalid. */
        public static Form of(Value object) {
            Optional<Value> module = object.find("spec")
                    .filter(Value::isMap)
                    .map(spec -> spec.asMap().getOrDefault("terraformModule", Value.NULL));
            if (object.find("apiVersion").equals(Optional.of(Value.of(ManifestReader.GALLEYBYTES)))) {
                return TASKS;
            }
            return module.filter(Value::isMap)
                    .map(map -> map.has("address") ? FIRST : TASKS)
                    .orElse(FLAT);
        }
    }

    private final Fields fields;
    private final ManifestSpec spec;
    private final Findings findings;
    private final PodFields pod;
    private final Form form;

    TerraformOperatorReader(Fields fields, ManifestSpec spec, Form form) {
        this.fields = fields;
        this.spec = spec;
        this.form = form;
        findings = spec.findings;
        pod = spec.podFields;
    }

    void read() {
        readModule();
        readApproval();
        readBackend();
        readOutputs();
        readPod();
        readCredentials();
        spec.policy.retryBackoff(RETRY_INTERVAL, RETRY_INTERVAL).maxRetries(RETRIES);
        TerraformOperatorTasks tasks = new TerraformOperatorTasks(fields, spec);
        if (form == Form.TASKS) {
            tasks.readTaskOptions();
            readOnlyOfTasks();
        } else {
            tasks.readScriptFields();
            readOnlyOfV1alpha1();
        }
        readVersion();
    }

    private void readModule() {
        TerraformOperatorModule module = new TerraformOperatorModule(fields, spec);
        if (form == Form.FLAT) {
            module.readFlat();
        } else if (!fields.has("terraformModule")) {
            fields.problem("terraformModule", "is required");
        } else if (form == Form.FIRST) {
            module.readAddress();
        } else {
            module.readNested();
        }
        module.readLogins();
    }

    private void readApproval() {
        Approval approval = form == Form.TASKS
                ? automaticIf(!fields.bool("requireApproval").orElse(false))
                : LifecycleApproval.otherwise(switchAt("applyOnUpdate"))
                        .onCreate(switchAt("applyOnCreate"))
                        .onDelete(switchAt("applyOnDelete"));
        spec.policy.request(UnitRequest.apply(approval));
        spec.forbidsDestruction = fields.bool("ignoreDelete").orElse(false);
        if (!spec.forbidsDestruction) {
            spec.policy.destroyOnDeletion(UnitRequest.destroy(approval));
        }
    }

    /** From release 0.5 upstream applies unasked. An author who still wrote false is taken at their word. */
    private Approval switchAt(String key) {
        return automaticIf(fields.bool(key).orElse(form == Form.FLAT));
    }

    private static Approval automaticIf(boolean automatic) {
        return automatic ? Approval.automatic() : Approval.manual();
    }

    private void readBackend() {
        String key = form == Form.TASKS ? "backend" : "customBackend";
        spec.defaultBackend = Backend.terraformOperatorDefault(spec.namespace, spec.name);
        spec.backend = fields.string(key)
                .filter(text -> !text.isBlank())
                .flatMap(text -> fields.read(key, value -> Backend.custom(text)));
        spec.backendYieldsToModule = form != Form.FIRST;
    }

    private void readOutputs() {
        List<String> include = fields.strings("outputsToInclude");
        List<String> omit = fields.strings("outputsToOmit");
        Predicate<String> chosen = name -> (include.isEmpty() || include.contains(name)) && !omit.contains(name);
        spec.outputs = fields.string("outputsSecret")
                .filter(name -> !name.isEmpty())
                .map(name -> OutputsTarget.bare(ManifestObjects.SECRET, name, chosen));
        if (spec.outputs.isEmpty() && form == Form.FIRST) {
            spec.outputs = Optional.of(OutputsTarget.bare(
                    ManifestObjects.CONFIG_MAP, Digests.fitted(spec.name, LONGEST_STEM) + "-output", chosen));
        }
        if (fields.bool("writeOutputsToStatus").orElse(false)) {
            // A status is as public as a ConfigMap.
            spec.statusOutputs = Optional.of(OutputsTarget.bare(ManifestObjects.CONFIG_MAP, spec.name, chosen));
        }
    }

    private void readPod() {
        pod.serviceAccount = pod.decisive(fields, "serviceAccount");
        readKeeping("keepCompletedPods", PodRequest.Keep.ALL);
        readKeeping("keepLatestPodsOnly", PodRequest.Keep.LATEST);
        findings.warn(fields, "persistentVolumeSize", NO_VOLUME);
    }

    private void readKeeping(String key, PodRequest.Keep keep) {
        if (fields.bool(key).orElse(false)) {
            pod.keep = keep;
            fields.value(key).ifPresent(findings::warnWithoutPod);
        }
    }

    private void readCredentials() {
        for (Fields credentials : fields.objects("credentials")) {
            readAccountAnnotation(credentials, "serviceAccountAnnotations");
            credentials.object("aws").ifPresent(aws -> {
                readAccountAnnotation(aws, "irsa");
                pod.decisive(aws, "kiam").ifPresent(role -> pod.annotations.put("iam.amazonaws.com/role", role));
            });
            credentials
                    .nonEmpty("secretNameRef")
                    .flatMap(unused -> credentials.object("secretNameRef"))
                    .ifPresent(ref -> {
                        if (!ref.string("namespace").orElse("").equals(spec.namespace)) {
                            findings.warn(
                                    ref, "namespace", "as upstream, the Secret is that of the object's namespace");
                        }
                        findings.warn(ref, "key", "as upstream, every key of the Secret becomes a variable");
                        spec.environment.add(ManifestEnvironment.allOf(
                                spec.reference(ManifestObjects.SECRET, ref, "credentials"), ""));
                    });
        }
    }

    /** Upstream puts these on the account that it makes, and so drops them when the object names one. */
    private void readAccountAnnotation(Fields parent, String key) {
        if (pod.serviceAccount.isPresent()) {
            findings.warn(parent, key, "as upstream, the account that serviceAccount names is left as it is");
        } else {
            findings.refuse(parent, key, "no account is made; annotate one yourself, and name it in serviceAccount");
        }
    }

    private void readOnlyOfV1alpha1() {
        ManifestEnvironment.readEnv(fields, spec, spec.environment);
        fields.object("reconcile").ifPresent(this::readReconcile);
        pod.image = pod.decisive(fields, "terraformRunner");
        pod.readPullPolicy(fields, "terraformRunnerPullPolicy");
        pod.readMetadata(fields, "runnerLabels", "runnerAnnotations");
        readScriptImage(fields, "scriptRunner");
        List.of("scriptRunnerVersion", "scriptRunnerPullPolicy")
                .forEach(key -> findings.warn(fields, key, "scripts run beside Terraform, in its image"));
        List.of("setupRunner", "setupRunnerVersion", "setupRunnerPullPolicy")
                .forEach(key -> findings.warn(fields, key, NO_SETUP));
        List.of("terraform", "script", "setup")
                .forEach(runner -> findings.refuse(
                        fields, runner + "RunnerExecutionScriptConfigMap", "a runner's own steps cannot be replaced"));
        findings.warn(fields, "runnerRules", NO_ROLES);
        findings.warn(fields, "cleanupDisk", NO_VOLUME);
        findings.warn(fields, "exportRepo", "variables are never written out");
        fields.refuseUnlessEmpty("sources", NO_DOWNLOADS);
        fields.refuseUnlessEmpty("resourceDownloads", NO_DOWNLOADS);
    }

    private void readOnlyOfTasks() {
        fields.object("images").ifPresent(images -> {
            images.object("terraform").ifPresent(terraform -> {
                pod.image = pod.decisive(terraform, "image");
                pod.readPullPolicy(terraform, "imagePullPolicy");
            });
            images.object("script").ifPresent(script -> {
                readScriptImage(script, "image");
                findings.warn(script, "imagePullPolicy", "scripts run beside Terraform, in its image");
            });
            findings.warn(images, "setup", NO_SETUP);
        });
        fields.object("setup").ifPresent(setup -> {
            findings.warn(setup, "cleanupDisk", NO_VOLUME);
            setup.refuseUnlessEmpty("resourceDownloads", NO_DOWNLOADS);
        });
        findings.warn(fields, "storageClassName", NO_VOLUME);
        fields.refuseUnlessEmpty("plugins", "no other pod runs beside Terraform; use a pre or post task");
    }

    private void readScriptImage(Fields parent, String key) {
        if (spec.scripts.isEmpty()) {
            findings.warn(parent, key, "there are no scripts");
        } else {
            findings.refuse(parent, key, "scripts run beside Terraform, so put their tools in its image");
        }
    }

    private void readReconcile(Fields reconcile) {
        Duration period = Duration.ofMinutes(reconcile.integer("syncPeriod").orElse(DEFAULT_SYNC_MINUTES));
        boolean enabled = reconcile.bool("enable").orElse(false);
        if (period.toMinutes() < 1 || period.toDays() > 3650) {
            reconcile.problem("syncPeriod", "must be at least one minute and at most ten years");
        } else if (enabled) {
            spec.policy.interval(period);
        }
    }

    /** Upstream's version is an image's tag. That of the author's own image need not be Terraform's version. */
    private void readVersion() {
        Optional<String> version = fields.string("terraformVersion")
                .filter(text -> !text.isEmpty())
                .flatMap(text -> fields.read("terraformVersion", value -> UnitDescription.argument(text, "version")));
        if (pod.image.isPresent()) {
            pod.image = pod.image.map(image -> image.contains("@")
                    ? image
                    : version.map(tag -> image.replaceFirst(":[^/]*$", "") + ":" + tag)
                            .orElse(image));
        } else {
            spec.options.version = version.filter(text -> form == Form.FIRST || !text.equals("latest"));
        }
    }
}

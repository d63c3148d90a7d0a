package dev.waybill.terraform.internal.manifest;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Secret;
import dev.waybill.core.Value;
import dev.waybill.core.internal.Fields;
import dev.waybill.core.internal.GoDuration;
import dev.waybill.terraform.Approval;
import dev.waybill.terraform.Backend;
import dev.waybill.terraform.Inputs;
import dev.waybill.terraform.UnitRequest;
import dev.waybill.terraform.internal.description.BackendBlock;
import dev.waybill.terraform.internal.description.UnitDescription;
import dev.waybill.terraform.internal.manifest.ManifestObjects.Reference;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Reads the spec of tf-controller's {@code Terraform}, with that project's defaults. */
final class TfControllerReader {
    private static final String FLUX_SOURCES = "source.toolkit.fluxcd.io/";
    private static final Duration LONGEST_PERIOD = Duration.ofDays(3650);
    private static final List<String> SINCE_V1ALPHA2 = List.of(
            "maxRetryInterval", "plan", "planOnly", "remediation", "retryStrategy", "tfVarsFiles", "upgradeOnInit");

    private final Fields fields;
    private final ManifestSpec spec;

    TfControllerReader(Fields fields, ManifestSpec spec) {
        this.fields = fields;
        this.spec = spec;
    }

    void read(boolean v1alpha1) {
        if (v1alpha1) {
            SINCE_V1ALPHA2.forEach(
                    key -> fields.refuseUnlessEmpty(key, "it needs apiVersion infra.contrib.fluxcd.io/v1alpha2"));
        }
        readSource();
        readApproval();
        readSchedule();
        readBackend();
        readLocking();
        readOptions();
        new TfControllerRunner(fields, spec).read();
        new TfControllerVariables(fields, spec).read();
        readOutputs();
        for (Fields dependency : fields.objects("dependsOn")) {
            String name = dependency.requiredString("name");
            if (name.contains("/")) {
                dependency.problem("name", "is not the name of an object; give a namespace in its own field");
            }
            spec.dependsOn.add(spec.namespaceIn(dependency) + "/" + name);
        }
        readTheRest();
    }

    private void readSource() {
        if (!fields.has("sourceRef")) {
            fields.problem("sourceRef", "is required");
        }
        fields.object("sourceRef").ifPresent(ref -> {
            if (!ref.string("apiVersion").orElse(FLUX_SOURCES).startsWith(FLUX_SOURCES)) {
                ref.refuseUnlessEmpty("apiVersion", "sources are those of source.toolkit.fluxcd.io");
            }
            spec.sourceNamespace = spec.namespaceIn(ref);
            spec.sourceKind = ManifestSpec.oneOf(ref, "kind", "GitRepository", "Bucket", "OCIRepository");
            spec.sourceName = ref.requiredString("name");
        });
        spec.isTfControllers = true;
        spec.options.path = fields.read("path", TfControllerReader::sourcePath).orElse(spec.options.path);
    }

    /** To tf-controller a leading slash is the top of the source. */
    static String sourcePath(Value path) {
        return UnitDescription.withinSource(path.asString().replaceFirst("^/+", ""));
    }

    private void readApproval() {
        String approvePlan = fields.string("approvePlan").orElse("");
        boolean planOnly = flag("planOnly");
        boolean force = flag("force");
        boolean applies = !approvePlan.equals("disable") && (force || !planOnly);
        Approval named = approvePlan.isEmpty() ? Approval.manual() : Approval.ofPlan(approvePlan);
        Approval approval = force || approvePlan.equals("auto") ? Approval.automatic() : named;
        spec.policy
                .request(applies ? UnitRequest.apply(approval) : UnitRequest.plan())
                .suspended(flag("suspend"));
        spec.wantsNothingToExist = flag("destroy");
        if (flag("destroyResourcesOnDeletion")) {
            spec.policy.destroyOnDeletion(UnitRequest.destroy(Approval.automatic()));
        } else {
            spec.forbidsDestruction = fields.has("destroyResourcesOnDeletion") || !applies;
        }
    }

    private void readSchedule() {
        if (!fields.has("interval")) {
            fields.problem("interval", "is required");
        }
        period("interval").ifPresent(spec.policy::interval);
        // tf-controller still plans and applies at each interval without drift detection, unless that was all it was to
        // do.
        if (flag("disableDriftDetection") && fields.string("approvePlan").equals(Optional.of("disable"))) {
            spec.policy.noInterval();
        }
        Duration first = period("retryInterval").orElse(Duration.ofSeconds(15));
        Duration longest = period("maxRetryInterval").orElse(Duration.ofHours(24));
        if (ManifestSpec.choice(fields, "retryStrategy", "StaticInterval", "ExponentialBackoff")
                .equals("ExponentialBackoff")) {
            spec.policy.retryBackoff(first.compareTo(longest) < 0 ? first : longest, longest);
        } else {
            spec.policy.retryBackoff(first, first);
        }
        fields.object("remediation")
                .map(remediation -> remediation.integer("retries").orElse(0))
                .filter(retries -> retries >= 0)
                .ifPresent(spec.policy::maxRetries);
    }

    private void readBackend() {
        spec.defaultBackend = Backend.tfControllerDefault(spec.namespace, spec.name);
        Optional<Backend> configured = fields.object("backendConfig").map(this::backendConfig);
        Optional<Backend> cloud = fields.object("cloud").map(TfControllerReader::cloud);
        if (cloud.isPresent() && !configured.orElse(Backend.ofModule()).equals(Backend.ofModule())) {
            fields.problem("has both cloud and backendConfig; keep one");
        }
        spec.backend = cloud.or(() -> configured);
        for (Fields from : fields.objects("backendConfigsFrom")) {
            String kind = ManifestSpec.oneOf(from, "kind", ManifestObjects.SECRET, ManifestObjects.CONFIG_MAP);
            Reference reference = spec.reference(kind, from, "backendConfigsFrom");
            List<String> keys = from.strings("keys");
            spec.backendSettings.add((backend, objects) -> {
                BackendBlock completed = backend;
                for (String key : keys.isEmpty() ? objects.entries(reference).names() : keys) {
                    Optional<Object> value = objects.entry(reference, key);
                    completed = value.isPresent()
                            ? completed.with(key, BackendSettings.typed(key, value.get()))
                            : completed;
                }
                return completed;
            });
        }
    }

    private Backend backendConfig(Fields config) {
        List<String> ofKubernetes = List.of("secretSuffix", "inClusterConfig", "configPath", "labels");
        if (config.bool("disable").orElse(false)) {
            config.refuseUnlessEmpty("customConfiguration", "the backend is disabled");
            ofKubernetes.forEach(key -> config.refuseUnlessEmpty(key, "the backend is disabled"));
            return Backend.ofModule();
        }
        if (config.string("customConfiguration").filter(text -> !text.isBlank()).isPresent()) {
            ofKubernetes.forEach(
                    key -> config.refuseUnlessEmpty(key, "customConfiguration replaces the kubernetes backend"));
            return config.read("customConfiguration", text -> Backend.custom(text.asString()))
                    .orElse(Backend.ofModule());
        }
        Backend backend = Backend.kubernetes(spec.namespace, config.requiredString("secretSuffix"))
                .with("in_cluster_config", config.bool("inClusterConfig").orElse(false))
                .with("labels", config.stringMap("labels"));
        return with(backend, "config_path", config.string("configPath"));
    }

    private static Backend cloud(Fields cloud) {
        Map<String, Object> selection = new TreeMap<>();
        cloud.object("workspaces").ifPresent(workspaces -> {
            text(workspaces, "name").ifPresent(name -> selection.put("name", name));
            workspaces
                    .read("tags", Value::asStringList)
                    .filter(tags -> !tags.isEmpty())
                    .ifPresent(tags -> selection.put("tags", tags));
        });
        if (selection.size() != 1) {
            cloud.problem("workspaces", "needs exactly one of name and tags");
        }
        Backend backend =
                Backend.cloud(cloud.requiredString("organization"), "").with("workspaces", selection);
        backend = with(backend, "hostname", cloud.string("hostname"));
        return with(backend, "token", cloud.string("token").map(Secret::of));
    }

    private static Optional<String> text(Fields parent, String key) {
        return parent.string(key).filter(text -> !text.isEmpty());
    }

    private static Backend with(Backend backend, String name, Optional<?> value) {
        return value.isPresent() ? backend.with(name, value.get()) : backend;
    }

    private void readLocking() {
        fields.object("tfstate").ifPresent(state -> {
            String force = ManifestSpec.choice(state, "forceUnlock", "no", "yes", "auto");
            Optional<String> id = text(state, "lockIdentifier");
            if (force.equals("auto")) {
                spec.findings.warn(
                        state,
                        "forceUnlock",
                        "'auto' would break live locks; use 'yes' with the lock's lockIdentifier");
            } else if (force.equals("yes")) {
                state.requiredString("lockIdentifier");
                spec.options.lockToForce = id;
            }
            spec.options.lockTimeout = state.duration("lockTimeout").orElse(Duration.ZERO);
            if (spec.options.lockTimeout.isNegative()) {
                state.problem("lockTimeout", "must not be negative");
            }
        });
        fields.object("plan")
                .ifPresent(plan -> spec.plansTakeLock = plan.bool("lock").orElse(true));
    }

    private void readOptions() {
        spec.options.workspace = text(fields, "workspace")
                .flatMap(workspace ->
                        fields.read("workspace", value -> UnitDescription.argument(workspace, "workspace name")))
                .orElse(spec.options.workspace);
        spec.options.targets = fields.read(
                        "targets",
                        list -> list.asStringList().stream()
                                .map(target -> UnitDescription.argument(target, "target address"))
                                .toList())
                .orElse(List.of());
        spec.options.upgrade = fields.bool("upgradeOnInit").orElse(true);
        spec.options.parallelism = fields.integer("parallelism").orElse(0);
        if (spec.options.parallelism < 0) {
            fields.problem("parallelism", "must not be negative");
        }
        fields.object("cliConfigSecretRef").ifPresent(ref -> {
            ref.refuseUnlessEmpty("optional", "a CLI configuration is always required once named");
            Reference reference = spec.referenceAnywhere(ManifestObjects.SECRET, ref, "cliConfigSecretRef");
            spec.cliConfig = objects -> Optional.of(cliConfigIn(reference, objects.entries(reference)));
        });
    }

    private static Secret cliConfigIn(Reference reference, Inputs entries) {
        List<String> keys =
                entries.names().stream().filter(key -> key.endsWith(".tfrc")).toList();
        if (keys.size() != 1) {
            throw new InvalidInputException(reference + ", which " + reference.field()
                    + " names, needs exactly one key that ends in .tfrc; its keys are " + entries.names());
        }
        return Secret.of(entries.reveal(keys.get(0)).asString());
    }

    private void readOutputs() {
        spec.outputs = fields.object("writeOutputsToSecret")
                .map(secret -> new OutputsTarget(
                        ManifestObjects.SECRET,
                        secret.requiredString("name"),
                        secret.read("outputs", TfControllerVariables::renamings).orElse(Map.of()),
                        secret.stringMap("labels"),
                        secret.stringMap("annotations"),
                        output -> true,
                        true));
    }

    private void readTheRest() {
        spec.readablePlan = ManifestSpec.choice(fields, "storeReadablePlan", "none", "human", "json");
        spec.findings.warn(fields, "refreshBeforeApply", "what is applied is exactly the plan, which refreshes");
        spec.findings.warn(fields, "enableInventory", "the status lists no resources; read them from the state");
        spec.findings.warn(fields, "enterprise", "it configures another product");
        fields.object("branchPlanner").ifPresent(planner -> {
            planner.bool("enablePathScope");
            spec.findings.warn(
                    fields,
                    "branchPlanner",
                    "pull requests are not planned; plan a branch with an object of its own and planOnly");
        });
        fields.refuseUnlessEmpty(
                "fileMappings", "mount the Secret as a volume in a Job, or pass its content as variables");
    }

    private boolean flag(String key) {
        return fields.bool(key).orElse(false);
    }

    private Optional<Duration> period(String key) {
        return fields.read(key, value -> {
            Duration period = GoDuration.read(value);
            if (period.isNegative() || period.isZero() || period.compareTo(LONGEST_PERIOD) > 0) {
                throw value.invalid("must be above zero and at most ten years");
            }
            return period;
        });
    }
}

package dev.waybill.terraform.internal.manifest;

import dev.waybill.core.FileSet;
import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Secret;
import dev.waybill.core.internal.Durations;
import dev.waybill.core.internal.Fields;
import dev.waybill.terraform.Backend;
import dev.waybill.terraform.Inputs;
import dev.waybill.terraform.ReconcilePolicy;
import dev.waybill.terraform.UnitRequest;
import dev.waybill.terraform.internal.description.BackendBlock;
import dev.waybill.terraform.internal.description.ChildEnvironment;
import dev.waybill.terraform.internal.description.Hooks;
import dev.waybill.terraform.internal.description.Hooks.GitLogin;
import dev.waybill.terraform.internal.description.Hooks.HealthCheck;
import dev.waybill.terraform.internal.description.Hooks.Webhook;
import dev.waybill.terraform.internal.description.PodRequest;
import dev.waybill.terraform.internal.description.UnitDescription;
import dev.waybill.terraform.internal.description.UnitDescription.Variables;
import dev.waybill.terraform.internal.description.UnitOptions;
import dev.waybill.terraform.internal.manifest.ManifestObjects.Reference;
import dev.waybill.terraform.internal.module.ModuleFiles;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What a manifest of either project asks for. Its reader fills it in, and nothing changes it afterwards. */
public final class ManifestSpec {
    /** Named values that may have to be looked up, and so are worked out for each request. */
    interface Values {
        /** Empty if the manifest lets them be absent, and they are. */
        Optional<Inputs> in(ManifestObjects objects);
    }

    public final String namespace;
    public final String name;
    public final UpstreamHistory history;
    public final List<Reference> references = new ArrayList<>();
    public final List<String> dependsOn = new ArrayList<>();
    public final ReconcilePolicy.Builder policy =
            ReconcilePolicy.builder(UnitRequest.plan()).noInterval();
    public String sourceKind = "Terraform";
    public String sourceNamespace;
    public String sourceName;
    public @Nullable Secret gitAddress;
    public Backend defaultBackend = Backend.ofModule();
    public Optional<Backend> backend = Optional.empty();
    public Optional<OutputsTarget> outputs = Optional.empty();
    public Optional<OutputsTarget> statusOutputs = Optional.empty();
    public final Findings findings = new Findings();
    public boolean backendYieldsToModule;
    public String readablePlan = "none";

    /** A module that is in the manifest or in a ConfigMap, and in no source. */
    public Optional<Function<ManifestObjects, FileSet>> ownFiles = Optional.empty();

    public boolean wantsNothingToExist;
    public boolean forbidsDestruction;

    final UnitOptions options = new UnitOptions();
    final List<BiFunction<BackendBlock, ManifestObjects, BackendBlock>> backendSettings = new ArrayList<>();
    final List<Values> environment = new ArrayList<>();
    final List<Values> variables = new ArrayList<>();
    final PodFields podFields = new PodFields(findings);
    final Map<String, Function<ManifestObjects, Optional<String>>> scripts = new TreeMap<>();
    final Map<String, List<Values>> taskEnvironment = new TreeMap<>();
    final List<Function<ManifestObjects, Optional<GitLogin>>> gitLogins = new ArrayList<>();
    final List<Webhook> webhooks = new ArrayList<>();
    final List<HealthCheck> healthChecks = new ArrayList<>();
    boolean plansTakeLock = true;
    List<String> variableFiles = List.of();
    boolean isTfControllers;
    Function<ManifestObjects, Optional<Secret>> cliConfig = objects -> Optional.empty();
    boolean hasControllersFinalizer;
    boolean hasVariableThatUpstreamIgnores;

    ManifestSpec(String namespace, String name, UpstreamHistory history) {
        this.history = history;
        this.namespace = namespace;
        this.name = name;
        sourceNamespace = namespace;
        sourceName = name;
    }

    public String id() {
        return namespace + "/" + name;
    }

    /** The version of Terraform that must run; empty if any may, or the object's own image decides. */
    public Optional<String> version() {
        return options.version;
    }

    public Optional<String> serviceAccount() {
        return podFields.serviceAccount;
    }

    /** Whether a checkout of its source has configuration where its module should be. */
    public boolean hasModuleIn(Path checkout) {
        return ModuleFiles.areIn(checkout.resolve(options.path));
    }

    public boolean hasScript(String task) {
        return scripts.containsKey(task);
    }

    public PodRequest pod() {
        return podFields.request();
    }

    /** Throws {@link InvalidManifestException}, naming each field, unless the manifest may run there. */
    public void requireAcceptable(boolean inJob, boolean mayCrossNamespaces) {
        List<String> refusals = findings.refusals(inJob, mayCrossNamespaces);
        if (!refusals.isEmpty()) {
            throw new InvalidManifestException(
                    this + (refusals.size() == 1 ? ": " : " is refused:\n- ") + String.join("\n- ", refusals));
        }
    }

    public List<GitLogin> gitLogins(ManifestObjects objects) {
        return gitLogins.stream()
                .flatMap(login -> login.apply(objects).stream())
                .toList();
    }

    /** Whether the object shows that a controller has had it, or has a variable that its own would have left null. */
    public boolean suggestsTakeover() {
        return history.hasRun() || hasControllersFinalizer || hasVariableThatUpstreamIgnores;
    }

    public boolean isTfControllers() {
        return isTfControllers;
    }

    public boolean givesTfControllerVariables() {
        return isTfControllers && !variables.isEmpty();
    }

    /** The {@linkplain Reference#key() key} of the object that holds its outputs. */
    public Optional<String> outputsKey() {
        return outputs.map(target -> ManifestObjects.keyOf(target.kind(), namespace, target.name()));
    }

    /**
     * The unit, with the Secrets and ConfigMaps as they are now.
     *
     * @param base the manifest's backend, or else the default
     * @param onlyForState leaves out the variables that cannot be had. They tell which outputs repeat a secret, but the
     *     state can be read when their sources are gone
     */
    UnitDescription describe(BackendBlock base, ManifestObjects objects, boolean onlyForState) {
        BackendBlock completed = base;
        for (BiFunction<BackendBlock, ManifestObjects, BackendBlock> settings : backendSettings) {
            completed = settings.apply(completed, objects);
        }
        BackendSettings.checkNames(this, completed);
        Durations.notNegative("The lock timeout", options.lockTimeout);
        Optional<Secret> config = cliConfig.apply(objects);
        Inputs process = environmentOf(environment, objects);
        List<Variables> layers = new ArrayList<>();
        for (Values values : variables) {
            try {
                values.in(objects).ifPresent(found -> Variables.append(layers, found));
            } catch (InvalidInputException e) {
                if (!onlyForState) {
                    throw e;
                }
            }
        }
        variableFiles.forEach(file -> layers.add(Variables.ofFile(file)));
        return options.describe(id(), completed, layers, process, config, hooks(objects));
    }

    private Hooks hooks(ManifestObjects objects) {
        Map<String, String> texts = new TreeMap<>();
        scripts.forEach((task, script) -> script.apply(objects).ifPresent(text -> texts.put(task, text)));
        Map<String, Inputs> ofTasks = new TreeMap<>();
        taskEnvironment.forEach((task, layers) -> ofTasks.put(task, environmentOf(layers, objects)));
        return new Hooks(
                texts, ofTasks, gitLogins(objects), List.copyOf(webhooks), List.copyOf(healthChecks), plansTakeLock);
    }

    private static Inputs environmentOf(List<Values> layers, ManifestObjects objects) {
        Inputs.Builder all = Inputs.builder();
        for (Values values : layers) {
            Inputs found = values instanceof EnvironmentText text
                    ? text.after(all.build())
                    : values.in(objects).orElse(Inputs.empty());
            for (String key : found.names()) {
                ChildEnvironment.check(key, found.reveal(key).asString());
            }
            all.putAll(found);
        }
        return all.build();
    }

    @Override
    public String toString() {
        return "Terraform " + id();
    }

    /** Reads {@code name} and {@code optional}, and notes the reference. */
    Reference reference(String kind, Fields fields, String field) {
        return reference(kind, namespace, fields, field);
    }

    /** Reads {@code namespace} too. */
    Reference referenceAnywhere(String kind, Fields fields, String field) {
        return reference(kind, namespaceIn(fields), fields, field);
    }

    private Reference reference(String kind, String in, Fields fields, String field) {
        Reference reference = new Reference(
                kind, in, fields.requiredString("name"), fields.bool("optional").orElse(false), field + " of " + id());
        references.add(reference);
        return reference;
    }

    /** The namespace that a reference leads to. Whether it may be another is decided where the manifest runs. */
    String namespaceIn(Fields reference) {
        Optional<String> other =
                reference.string("namespace").filter(named -> !named.isEmpty() && !named.equals(namespace));
        other.flatMap(named -> reference.value("namespace")).ifPresent(findings::noteCrossNamespace);
        return other.orElse(namespace);
    }

    /** Reads an optional field with a fixed set of values, the first of which is its default. */
    static String choice(Fields fields, String key, String... allowed) {
        return fields.string(key).filter(text -> !text.isEmpty()).isPresent()
                ? oneOf(fields, key, allowed)
                : allowed[0];
    }

    /** Reads a required field that has a fixed set of values. */
    static String oneOf(Fields fields, String key, String... allowed) {
        String value = fields.requiredString(key);
        if (!value.isEmpty() && !List.of(allowed).contains(value)) {
            fields.problem(key, "must be one of " + String.join(", ", allowed));
        }
        return value;
    }
}

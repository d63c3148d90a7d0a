package dev.waybill.terraform.internal.manifest;

import dev.waybill.core.internal.Fields;
import dev.waybill.terraform.Inputs;
import dev.waybill.terraform.internal.description.Hooks;
import dev.waybill.terraform.internal.manifest.ManifestObjects.Reference;
import dev.waybill.terraform.internal.manifest.ManifestSpec.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Reads Terraform-Operator's scripts and its options for each task. All the tasks share one process or pod here. */
record TerraformOperatorTasks(Fields fields, ManifestSpec spec) {
    private static final String EVERY_TASK = "*";
    private static final List<String> SCRIPTED =
            List.of("preInit", "postInit", "prePlan", "postPlan", "preApply", "postApply");
    private static final List<String> TASKS = Stream.concat(
                    Stream.of("setup", "init", "plan", "apply"),
                    SCRIPTED.stream().map(TerraformOperatorTasks::taskOf))
            .flatMap(task -> Stream.of(task, task + Hooks.OF_DESTROY))
            .toList();

    /** The scripts of {@code v1alpha1}. Its first two ran when destroying too. */
    void readScriptFields() {
        readScriptField("prerunScript", "preinit", "preinit" + Hooks.OF_DESTROY);
        readScriptField("postrunScript", "postapply", "postapply" + Hooks.OF_DESTROY);
        for (String step : SCRIPTED) {
            readScriptField(step + "Script", taskOf(step));
            readScriptField(step + "DeleteScript", taskOf(step) + Hooks.OF_DESTROY);
        }
    }

    private void readScriptField(String key, String... tasks) {
        fields.string(key).filter(text -> !text.isBlank()).ifPresent(text -> {
            for (String task : tasks) {
                if (spec.scripts.containsKey(task)) {
                    spec.findings.refuse(fields, key, "prerunScript or postrunScript has that place; keep one");
                }
                addScript(task, objects -> Optional.of(text));
            }
        });
    }

    /** One entry's variables. Kubernetes lets any {@code env} beat every {@code envFrom}. */
    private record Variables(List<String> tasks, List<Values> envFrom, List<Values> env) {}

    void readTaskOptions() {
        List<Variables> all = new ArrayList<>();
        for (Fields options : fields.objects("taskOptions")) {
            List<String> tasks = options.strings("for");
            if (!tasks.contains(EVERY_TASK) && tasks.stream().noneMatch(TASKS::contains)) {
                // Such as a plugin's. Upstream passes over a name that is no task.
                List.of(
                                "env",
                                "envFrom",
                                "script",
                                "labels",
                                "annotations",
                                "resources",
                                "volumes",
                                "volumeMounts",
                                "policyRules",
                                "restartPolicy")
                        .forEach(key -> spec.findings.warn(options, key, "'for' names no task"));
                continue;
            }
            Variables variables = new Variables(tasks, new ArrayList<>(), new ArrayList<>());
            ManifestEnvironment.readEnvFrom(options, spec, variables.envFrom());
            ManifestEnvironment.readEnv(options, spec, variables.env());
            all.add(variables);
            options.nonEmpty("script")
                    .flatMap(unused -> options.object("script"))
                    .ifPresent(script -> readScript(options, script, tasks));
            spec.podFields.readMetadata(options, "labels", "annotations");
            spec.podFields.copy(options, "resources", "volumes", "volumeMounts");
            spec.findings.warn(options, "policyRules", TerraformOperatorReader.NO_ROLES);
            spec.findings.warn(options, "restartPolicy", "a failed run is tried again as a whole");
        }
        spec.environment.addAll(inOrder(all, EVERY_TASK));
        for (String task : TASKS) {
            if (all.stream().anyMatch(variables -> variables.tasks().contains(task))) {
                environmentOf(task).addAll(inOrder(all, task));
            }
        }
    }

    private static List<Values> inOrder(List<Variables> all, String task) {
        List<Variables> applying = all.stream()
                .filter(variables ->
                        variables.tasks().contains(task) || variables.tasks().contains(EVERY_TASK))
                .toList();
        return Stream.concat(
                        applying.stream().flatMap(variables -> variables.envFrom().stream()),
                        applying.stream().flatMap(variables -> variables.env().stream()))
                .toList();
    }

    private void readScript(Fields options, Fields script, List<String> named) {
        List<String> tasks = named.stream().filter(TASKS::contains).toList();
        if (tasks.isEmpty()) {
            spec.findings.warn(options, "script", "Terraform-Operator too runs a script only for a task that is named");
        } else if (!tasks.stream().allMatch(task -> task.startsWith("pre") || task.startsWith("post"))) {
            spec.findings.refuse(
                    options, "script", "it would replace setup, init, plan or apply; use a pre or post task");
        }
        Optional<Function<ManifestObjects, Optional<String>>> text = script.string("inline")
                .filter(inline -> !inline.isEmpty())
                .map(inline -> objects -> Optional.of(inline));
        if (text.isPresent()) {
            spec.findings.warn(script, "configMapSelector", "inline comes first");
        } else {
            text = script.nonEmpty("configMapSelector")
                    .flatMap(unused -> script.object("configMapSelector"))
                    .map(selector -> {
                        Reference reference = spec.reference(ManifestObjects.CONFIG_MAP, selector, "script");
                        String key = selector.requiredString("key");
                        return objects -> objects.entry(reference, key).map(Object::toString);
                    });
        }
        if (text.isPresent()) {
            spec.findings.warn(script, "source", "inline and configMapSelector come first");
        } else {
            spec.findings.refuse(
                    script, "source", "a plan's id could not cover a script that is downloaded; put it in a ConfigMap");
        }
        text.ifPresent(found -> tasks.forEach(task -> addScript(task, found)));
    }

    private void addScript(String task, Function<ManifestObjects, Optional<String>> text) {
        spec.scripts.put(task, text);
        Inputs identity = Inputs.of(Map.of("TFO_NAMESPACE", spec.namespace, "TFO_RESOURCE", spec.name));
        environmentOf(task).add(objects -> Optional.of(identity));
    }

    private List<Values> environmentOf(String task) {
        return spec.taskEnvironment.computeIfAbsent(task, unused -> new ArrayList<>());
    }

    private static String taskOf(String step) {
        return step.toLowerCase(Locale.ROOT);
    }
}

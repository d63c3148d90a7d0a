package dev.waybill.flow.testkit;

import dev.waybill.core.FileSet;
import dev.waybill.core.Json;
import dev.waybill.core.Value;
import dev.waybill.testkit.RunScript;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What the fake server reports in place of Terraform: the resources and outputs that a root's JSON files name. */
final class SimulatedRun {
    private SimulatedRun() {}

    static RunScript of(RunScript.Context run) {
        RunScript script = RunScript.succeeds();
        FileSet files = run.files().filter(path -> path.matches("[^/]+\\.tf\\.json"));
        for (String path : files.paths()) {
            Value file = Json.parse(files.bytes(path), path);
            for (String type : names(file, "resource")) {
                for (String name : names(file, "resource", type)) {
                    script = script.creates(type + "." + name);
                }
            }
            for (String module : names(file, "module")) {
                script = script.creates("module." + module + ".terraform_data.simulated");
            }
            for (String name : names(file, "output")) {
                boolean sensitive =
                        file.find(Value.pathOf("output", name, "sensitive")).equals(Optional.of(Value.of(true)));
                script = sensitive
                        ? script.sensitiveOutput(name, FlowFixture.SIMULATED)
                        : script.output(name, FlowFixture.SIMULATED);
            }
        }
        return script;
    }

    private static Set<String> names(Value file, String... keys) {
        return file.find(Value.pathOf(keys))
                .filter(Value::isMap)
                .map(Value::asMap)
                .orElse(Map.of())
                .keySet();
    }
}

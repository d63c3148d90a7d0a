package dev.waybill.examples.founding;

import dev.waybill.core.FileSet;
import dev.waybill.core.Json;
import dev.waybill.core.Value;
import dev.waybill.testkit.RunScript;
import java.util.Map;

/** What the fake server reports in place of Terraform: the resources and outputs that a workspace's files name. */
final class Simulation {
    private Simulation() {}

    static RunScript script(RunScript.Context run) {
        FileSet files = run.files();
        RunScript script = RunScript.succeeds();
        for (String path : files.paths()) {
            if (path.endsWith(".tf.json")) {
                Value file = Json.parse(files.bytes(path), path);
                for (String name : entries(file, "resource.terraform_data").keySet()) {
                    script = script.creates("terraform_data." + name);
                }
                for (String name : entries(file, "output").keySet()) {
                    script = script.output(name, "(simulated)");
                }
            }
        }
        return script;
    }

    private static Map<String, Value> entries(Value file, String path) {
        return file.find(path).map(Value::asMap).orElse(Map.of());
    }
}

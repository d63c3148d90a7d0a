package dev.waybill.testkit.internal.tfe.execution;

import dev.waybill.core.Json;
import dev.waybill.core.Value;
import dev.waybill.testkit.internal.tfe.frame.Documents;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reading Terraform's state format: version 4, and the outputs and resources of version 3. */
public final class StateFile {
    private StateFile() {}

    /** No bytes read as a state with nothing in it. */
    public static Value parse(byte[] bytes) {
        return bytes.length == 0 ? Value.emptyMap() : Json.parse(bytes, "state");
    }

    public static Map<String, Value> outputs(Value state) {
        return Documents.list(state, "modules").stream()
                .filter(module -> Documents.list(module, "path").size() == 1)
                .findFirst()
                .map(root -> Documents.map(root, "outputs"))
                .orElseGet(() -> Documents.map(state, "outputs"));
    }

    public static List<Address> managedInstances(Value state) {
        if (state.has("modules")) {
            return Documents.list(state, "modules").stream()
                    .flatMap(StateFile::version3Instances)
                    .toList();
        }
        return Documents.list(state, "resources").stream()
                .filter(resource -> !Documents.text(resource, "mode").equals("data"))
                .flatMap(resource -> Documents.list(resource, "instances").stream()
                        .map(instance -> new Address(
                                Documents.text(resource, "module"),
                                Documents.text(resource, "type"),
                                Documents.text(resource, "name"),
                                instance.find("index_key").orElse(Value.NULL))))
                .toList();
    }

    /** There a module's path is a list that starts with "root", and a resource's key is type.name.index. */
    private static Stream<Address> version3Instances(Value module) {
        String path = Documents.list(module, "path").stream()
                .skip(1)
                .map(name -> "module." + name.asString())
                .collect(Collectors.joining("."));
        return Documents.map(module, "resources").keySet().stream()
                .map(Pattern.compile("([\\w-]+)\\.([\\w-]+)(?:\\.(\\d{1,9}))?")::matcher)
                .filter(key -> key.matches() && !key.group(1).equals("data"))
                .map(key -> new Address(
                        path,
                        key.group(1),
                        key.group(2),
                        key.group(3) == null ? Value.NULL : Value.of(Integer.valueOf(key.group(3)))));
    }

    /** The type that Terraform gives a literal value. */
    public static Object typeOf(Value value) {
        if (value.isList()) {
            return List.of(
                    "tuple", value.asList().stream().map(StateFile::typeOf).toList());
        }
        if (value.isMap()) {
            Map<String, Object> members = new TreeMap<>();
            value.asMap().forEach((name, member) -> members.put(name, typeOf(member)));
            return List.of("object", members);
        }
        return value.isString() ? "string" : value.isNumber() ? "number" : value.isBoolean() ? "bool" : "dynamic";
    }
}

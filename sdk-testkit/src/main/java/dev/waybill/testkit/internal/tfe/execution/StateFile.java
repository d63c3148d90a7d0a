package dev.waybill.testkit.internal.tfe.execution;

import dev.waybill.core.Json;
import dev.waybill.core.Value;
import dev.waybill.testkit.internal.tfe.frame.Documents;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Reading Terraform's state format, version 4. */
public final class StateFile {
    private StateFile() {}

    /** No bytes read as a state with nothing in it. */
    public static Value parse(byte[] bytes) {
        return bytes.length == 0 ? Value.emptyMap() : Json.parse(bytes, "state");
    }

    public static List<Address> managedInstances(Value state) {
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

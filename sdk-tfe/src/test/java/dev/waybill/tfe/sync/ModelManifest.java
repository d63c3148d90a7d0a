package dev.waybill.tfe.sync;

import dev.waybill.core.Value;
import java.util.List;
import java.util.Map;

/** Says in the operator's manifest what a {@link ModelSection} says to a builder. */
final class ModelManifest {
    private ModelManifest() {}

    /** An empty list is left out, which in a manifest must empty it. */
    static Value declare(Value manifest, ModelSection section, Map<String, String> members) {
        List<Object> items = members.entrySet().stream()
                .map(member -> item(section, member.getKey(), member.getValue()))
                .toList();
        return items.isEmpty() ? manifest : manifest.with("spec." + field(section), items);
    }

    /** As in the operator, variable sets that others attach are kept. */
    static ManagementPolicy policy(ModelSection section) {
        return field(section).equals("variableSets") ? ManagementPolicy.MERGE : ManagementPolicy.OWNER;
    }

    private static String field(ModelSection section) {
        return switch (section.name()) {
            case "variables" -> "terraformVariables";
            case "team access" -> "teamAccess";
            case "run tasks" -> "runTasks";
            case "run triggers" -> "runTriggers";
            case "variable sets" -> "variableSets";
            case "state consumers" -> "remoteStateSharing.workspaces";
            default -> section.name();
        };
    }

    private static Object item(ModelSection section, String key, String variant) {
        return switch (section.name()) {
            case "variables" -> Map.of("name", key, "value", variant, "sensitive", variant.startsWith("secret"));
            case "tags" -> key;
            case "team access" -> Map.of("team", Map.of("name", key), "access", variant);
            case "run tasks" -> Map.of("name", key, "enforcementLevel", variant);
            case "notifications" -> Map.of("name", key, "type", "generic", "url", variant, "token", "t");
            default -> Map.of("name", key);
        };
    }
}

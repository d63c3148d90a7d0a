package dev.waybill.tfe.sync;

import dev.waybill.core.Value;
import dev.waybill.core.internal.Fields;
import java.util.List;

/** Reads the fields that declare agent tokens. */
final class AgentTokenFields {
    /** What Kubernetes allows as a Secret's key, which is also safe as a file's name. */
    private static final String NAME = "(?!\\.$|\\.\\.)[A-Za-z0-9._-]{1,253}";

    private AgentTokenFields() {}

    static List<String> names(Fields spec) {
        return SpecFields.distinct(spec, "agentTokens", AgentTokenFields::name, name -> name);
    }

    static List<Value> entries(List<String> names) {
        return names.stream().map(name -> Value.emptyMap().with("name", name)).toList();
    }

    static ManagementPolicy managementPolicy(Fields spec) {
        return SpecFields.oneOf(spec, "managementPolicy", "merge", "owner")
                .map(ManagementPolicy::of)
                .orElse(ManagementPolicy.MERGE);
    }

    private static String name(Fields token) {
        for (String key : List.of("id", "createdAt", "lastUsedAt")) {
            token.refuse(key, "the server sets it");
        }
        if (!token.has("name")) {
            token.problem("name", "is required");
        }
        return token.read(
                        "name",
                        name -> SpecFields.matching(
                                name, NAME, "be letters, digits, '.', '-' and '_', since it names the secret"))
                .orElse("");
    }
}

package dev.waybill.tfe.sync.internal.agents;

import dev.waybill.core.Value;
import dev.waybill.core.internal.Fields;
import dev.waybill.tfe.sync.internal.reading.SpecFields;
import java.util.List;

/** Reads the fields that declare agent tokens. */
public final class AgentTokenFields {
    /** What Kubernetes allows as a Secret's key, which is also safe as a file's name. */
    private static final String NAME = "(?!\\.$|\\.\\.)[A-Za-z0-9._-]{1,253}";

    private AgentTokenFields() {}

    static List<String> names(Fields spec) {
        return SpecFields.distinct(spec, "agentTokens", AgentTokenFields::name, name -> name);
    }

    public static List<Value> entries(List<String> names) {
        return names.stream().map(name -> Value.emptyMap().with("name", name)).toList();
    }

    private static String name(Fields token) {
        for (String key : List.of("id", "createdAt", "lastUsedAt")) {
            token.refuse(key, "the server sets it");
        }
        return SpecFields.requiredText(
                token, "name", NAME, "be letters, digits, '.', '-' and '_', since it names the secret");
    }
}

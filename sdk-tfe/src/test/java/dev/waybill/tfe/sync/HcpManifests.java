package dev.waybill.tfe.sync;

import dev.waybill.core.Secret;
import dev.waybill.core.Value;
import dev.waybill.terraform.DataLookup;
import dev.waybill.tfe.vcs.OAuthClientOptions;
import dev.waybill.tfe.vcs.ServiceProvider;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;

/** Reads a manifest of any of the operator's kinds, and fills a fake server with whatever it refers to. */
final class HcpManifests {
    /** The collection that each referring field points into. */
    private static final Map<String, String> REFERENCES = Map.of(
            "workspace", "workspaces",
            "workspaces", "workspaces",
            "runTriggers", "workspaces",
            "project", "projects",
            "team", "teams",
            "agentPool", "agent-pools",
            "runTasks", "tasks",
            "sshKey", "ssh-keys",
            "variableSets", "varsets");

    private static final Map<String, Map<String, ?>> ATTRIBUTES = Map.of(
            "workspaces", Map.of("auto-apply", true),
            "tasks", Map.of("url", "https://tasks.invalid/", "category", "task"),
            "ssh-keys", Map.of("value", "key"));

    private final KindFixture world;
    private final Set<String> made = new HashSet<>();
    private final Map<String, String> oauthTokens = new HashMap<>();

    HcpManifests(KindFixture world) {
        this.world = world;
    }

    static boolean isOperators(Value manifest) {
        return manifest.find("apiVersion")
                .filter(version -> version.asString().startsWith("app.terraform.io/"))
                .isPresent();
    }

    /** Creates what the manifest names and this has not created before, and reads it. */
    SyncSpec prepare(Value manifest) {
        seed("spec", manifest.get("spec"));
        String token = "spec.versionControl.oAuthTokenID";
        Value local = manifest.find(token)
                .map(id -> manifest.with(token, oauthTokens.computeIfAbsent(id.asString(), unused -> connect())))
                .orElse(manifest);
        return switch (manifest.get("kind").asString()) {
            case "Workspace" -> WorkspaceSpec.fromManifest(local, new Lookup(manifest));
            case "Project" -> ProjectSpec.fromManifest(local);
            case "Module" -> ModuleSpec.fromManifest(local);
            case "AgentPool" -> AgentPoolSpec.fromManifest(local, world.sink);
            case "AgentToken" -> AgentTokenSpec.fromManifest(local, world.sink);
            case "RunsCollector" -> RunsCollectorSpec.fromManifest(local);
            default -> throw new AssertionError("No spec reads the kind " + manifest.get("kind"));
        };
    }

    private void seed(String field, Value content) {
        if (content.isList()) {
            content.asList().forEach(item -> seed(field, item));
        } else if (field.equals("emailUsers")) {
            create("organization-memberships", Value.emptyMap().with("attributes.email", content));
        } else if (content.isMap() && REFERENCES.containsKey(field)) {
            String type = REFERENCES.get(field);
            Value object = Value.emptyMap()
                    .with("attributes", ATTRIBUTES.getOrDefault(type, Map.of()))
                    .with("attributes.name", content.find("name").orElseGet(() -> content.get("id")));
            create(type, content.find("id").map(id -> object.with("id", id)).orElse(object));
        } else if (content.isMap()) {
            content.asMap().forEach(this::seed);
        }
    }

    private void create(String type, Value object) {
        Value document = Value.emptyMap().with("data", object.with("type", type));
        if (made.add(document.toJson())) {
            world.fake.person().request("POST", "/organizations/" + world.fake.organization() + "/" + type, document);
        }
    }

    private String connect() {
        OAuthClientOptions provider = OAuthClientOptions.builder()
                .serviceProvider(ServiceProvider.GITHUB_ENTERPRISE)
                .httpUrl("https://git.invalid")
                .apiUrl("https://git.invalid/api")
                .oauthTokenString(Secret.of("token"))
                .build();
        return world.tfe
                .oauthClients()
                .create(world.fake.organization(), provider)
                .oauthTokens()
                .ids()
                .get(0);
    }

    /** Has every Secret and ConfigMap but one called "absent", with a value of its own for each key in the manifest. */
    private record Lookup(Value manifest) implements DataLookup {
        @Override
        public Optional<Map<String, Secret>> secret(String namespace, String name) {
            return entries(name, Secret::of);
        }

        @Override
        public Optional<Map<String, String>> configMap(String namespace, String name) {
            return entries(name, text -> text);
        }

        private <T> Optional<Map<String, T>> entries(String name, Function<String, T> form) {
            Map<String, T> entries = new HashMap<>();
            Pattern.compile("\"key\":\"([^\"]+)\"")
                    .matcher(manifest.toJson())
                    .results()
                    .forEach(key -> entries.put(key.group(1), form.apply(name + "/" + key.group(1))));
            return name.equals("absent") ? Optional.empty() : Optional.of(entries);
        }
    }
}

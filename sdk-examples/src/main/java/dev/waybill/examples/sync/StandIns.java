package dev.waybill.examples.sync;

import static dev.waybill.cli.internal.sync.ManifestSet.text;

import dev.waybill.core.Value;
import dev.waybill.testkit.FakeTfe;
import java.io.PrintWriter;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Gives an empty fake server what manifests refer to but do not declare, so that any manifest can be tried on it. */
final class StandIns {
    /** Where a spec holds references, and the collection that they point into. */
    private static final Map<String, String> REFERENCES = new TreeMap<>(Map.of(
            "project", "projects",
            "agentPool", "agent-pools",
            "sshKey", "ssh-keys",
            "workspace", "workspaces",
            "runTriggers", "workspaces",
            "remoteStateSharing.workspaces", "workspaces",
            "variableSets", "varsets",
            "runTasks", "tasks",
            "teamAccess", "teams"));

    private static final Map<String, String> DECLARED =
            Map.of("Project", "projects", "AgentPool", "agent-pools", "Workspace", "workspaces");

    /** The fake sends nothing to it. */
    private static final String UNUSED_URL = "https://stand-in.invalid";

    private final FakeTfe fake;
    private final PrintWriter out;
    private final Set<List<String>> existing = new HashSet<>();

    StandIns(FakeTfe fake, PrintWriter out) {
        this.fake = fake;
        this.out = out;
        existing.add(List.of(fake.organization()));
    }

    void createFor(List<Value> manifests) {
        for (Value manifest : manifests) {
            String organization = text(manifest, "spec.organization");
            if (existing.add(List.of(organization))) {
                post(
                        "/organizations",
                        resource("organizations", Map.of("name", organization, "email", "owner@example.com")));
            }
            existing.add(List.of(organization, "teams", "owners"));
            existing.add(List.of(organization, "projects", "Default Project"));
            existing.add(List.of(
                    organization, DECLARED.getOrDefault(text(manifest, "kind"), ""), text(manifest, "spec.name")));
        }
        manifests.forEach(manifest -> createFor(text(manifest, "spec.organization"), manifest.get("spec")));
    }

    private void createFor(String organization, Value spec) {
        REFERENCES.forEach((path, collection) -> items(spec, path).stream()
                .map(item -> item.find("team").orElse(item))
                .forEach(ref -> create(organization, collection, text(ref, "id"), text(ref, "name"))));
        for (Value notification : items(spec, "notifications")) {
            items(notification, "emailUsers")
                    .forEach(email -> create(organization, "organization-memberships", "", email.asString()));
        }
        spec.find("versionControl.oAuthTokenID").ifPresent(id -> createVcsToken(organization, id.asString()));
    }

    private void create(String organization, String collection, String id, String name) {
        String label = id.isEmpty() ? name : id;
        if (!existing.add(List.of(organization, collection, label))) {
            return;
        }
        Value resource = resource(
                collection,
                switch (collection) {
                    case "tasks" -> Map.of("name", label, "url", UNUSED_URL, "category", "task");
                    case "ssh-keys" -> Map.of("name", label, "value", "stand-in");
                    case "workspaces" -> Map.of("name", label, "auto-apply", true);
                    case "organization-memberships" -> Map.of("email", label);
                    default -> Map.of("name", label);
                });
        post("/organizations/" + organization + "/" + collection, id.isEmpty() ? resource : resource.with("id", id));
        out.println("Made a stand-in among the fake's " + collection + ": " + label);
    }

    private void createVcsToken(String organization, String id) {
        if (existing.add(List.of(id))) {
            Value client = resource(
                    "oauth-clients",
                    Map.of(
                            "service-provider",
                            "github_enterprise",
                            "http-url",
                            UNUSED_URL,
                            "api-url",
                            UNUSED_URL,
                            "oauth-token-string",
                            "stand-in"));
            // The fake gives the chosen id to the token that comes with the client.
            post("/organizations/" + organization + "/oauth-clients", client.with("id", id));
            out.println("Made a stand-in among the fake's oauth-tokens: " + id);
        }
    }

    private static Value resource(String type, Map<String, ?> attributes) {
        return Value.of(Map.of("type", type, "attributes", attributes));
    }

    private void post(String path, Value resource) {
        fake.person().request("POST", path, Value.emptyMap().with("data", resource));
    }

    private static List<Value> items(Value object, String path) {
        return object.find(path)
                .map(found -> found.isList() ? found.asList() : List.of(found))
                .orElse(List.of());
    }
}

package dev.waybill.testkit.internal.tfe.server;

import static dev.waybill.testkit.internal.tfe.frame.Documents.object;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.core.FileSet;
import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Value;
import dev.waybill.core.WaybillException;
import dev.waybill.core.internal.Text;
import dev.waybill.testkit.internal.tfe.archive.Archive;
import dev.waybill.testkit.internal.tfe.execution.Script;
import dev.waybill.testkit.internal.tfe.frame.Documents;
import dev.waybill.testkit.internal.tfe.frame.Reply;
import dev.waybill.testkit.internal.tfe.frame.Request;
import dev.waybill.testkit.internal.tfe.lifecycle.Run;
import dev.waybill.testkit.internal.tfe.model.Attributes;
import dev.waybill.testkit.internal.tfe.model.Resource;
import dev.waybill.testkit.internal.tfe.model.World;
import java.net.URI;
import java.net.URISyntaxException;
import java.time.Clock;
import java.time.Duration;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a test does to the server directly, past the network. */
public final class Backstage {
    private final World world;
    private final Api api;

    Backstage(World world, Api api) {
        this.world = world;
        this.api = api;
    }

    public String personToken() {
        return api.accounts.personToken;
    }

    /** Calls the API as the person. */
    public Value request(String method, String path, Value body) {
        URI target;
        try {
            target = new URI(Request.API + (path.startsWith("/") ? "" : "/") + path);
        } catch (URISyntaxException e) {
            throw new InvalidInputException(
                    Text.quote(path) + " is not a path: " + e.getReason() + ". Percent-encode it.", e);
        }
        Map<String, String> headers =
                Map.of("Authorization", "Bearer " + personToken(), "Content-Type", Reply.JSON_API);
        byte[] bytes = body.isNull() ? new byte[0] : body.toJson().getBytes(UTF_8);
        boolean creates = method.equals("POST")
                && body.isMap()
                && body.find("data").filter(Value::isMap).isPresent();
        Reply reply = api.answer(
                new Request(method, target, headers, bytes), creates ? Documents.text(body, "data.id") : null);
        if (reply.status >= 400) {
            throw new WaybillException(
                    "FakeTfe refused " + method + " " + path + " with " + reply.status + ": " + reply.document);
        }
        return reply.document;
    }

    public String createWorkspace(String name, Map<String, ?> attributes) {
        Map<String, @Nullable Object> all = object("name", name);
        all.putAll(attributes);
        Value body = Value.of(Map.of("data", object("type", "workspaces", "attributes", all)));
        return request("POST", "/organizations/" + world.settings.organization() + "/workspaces", body)
                .get("data.id")
                .asString();
    }

    public String teamToken(String team, List<String> organizationAccess) {
        return world.locked(() -> {
            Resource found = team(team);
            Attributes access = found.nested("organization-access");
            for (String permission : organizationAccess) {
                if (access.values.put(permission, true) == null) {
                    throw new InvalidInputException(Text.quote(permission)
                            + " is not a member of a team's organization-access. Give one such as manage-workspaces.");
                }
            }
            return api.accounts.issue(found.set("organization-access", access.values));
        });
    }

    public void grant(String team, String subjectId, Map<String, ?> access) {
        world.update(() -> {
            String subject = world.find("projects", subjectId).isPresent() ? "project" : "workspace";
            String type = "team-" + subject + "s";
            Resource holder = team(team);
            existing(subject + "s", subjectId)
                    .children(type, earlier -> earlier.refersTo("team", holder))
                    .forEach(world::remove);
            Map<String, @Nullable Object> attributes = object("access", "custom");
            attributes.putAll(access);
            Object relationships = Map.of(
                    "team", Map.of("data", holder.identifier()), subject, Map.of("data", Map.of("id", subjectId)));
            request(
                    "POST",
                    "/" + type,
                    Value.of(Map.of("data", object("attributes", attributes, "relationships", relationships))));
        });
    }

    public String organizationToken() {
        return world.locked(() -> api.accounts.issue(api.organization));
    }

    public void withdrawEntitlement(String name) {
        world.update(() -> {
            Resource entitlements = api.organization.one("entitlement-set").orElseThrow();
            if (entitlements.get(name) == null) {
                throw new InvalidInputException(
                        Text.quote(name) + " is not an entitlement. Give one of " + entitlements.values.keySet() + ".");
            }
            entitlements.set(name, false);
        });
    }

    public String uploadConfiguration(String workspaceId, FileSet files) {
        Archive archive = Archive.of(files);
        return world.locked(() -> api.configurations
                .addUploaded(existing("workspaces", workspaceId), archive)
                .id());
    }

    public void script(String workspaceName, List<Script> scripts) {
        world.update(() -> api.runs.script(workspaceName, scripts));
    }

    public void decidePolicy(String name, Predicate<Value> passes) {
        world.update(() -> api.judge.decide(name, passes));
    }

    public void resume(String runId) {
        world.update(() -> {
            Run run = (Run) existing("runs", runId);
            Runnable next = run.onResume;
            if (next == null) {
                throw new WaybillException(
                        "Run " + runId + " is " + run.status() + " and not paused, so it cannot be resumed.");
            }
            run.onResume = null;
            next.run();
        });
    }

    /** The path of the action that overrides whatever the run waits on. */
    public String overridePath(String runId) {
        return world.locked(() -> {
            Resource run = existing("runs", runId);
            return Stream.of("policy-checks", "task-stages")
                    .flatMap(type -> run.children(type).stream())
                    .filter(((Run) run)::awaitsOverrideOf)
                    .map(check -> "/" + check.type + "/" + check.id() + "/actions/override")
                    .findFirst()
                    .orElseThrow(() -> new WaybillException(
                            "Run " + runId + " is " + run.status() + " and has nothing to override."));
        });
    }

    public String connectRepository(String identifier, URI url) {
        api.watcher.connect(identifier, url);
        return world.locked(() -> api.vcsProviders.anyToken(api.organization).id());
    }

    public void pollRepositories() {
        api.watcher.poll();
    }

    public Clock clock() {
        InstantSource time = world.timeline::instant;
        return time.withZone(ZoneOffset.UTC);
    }

    public void advance(Duration duration) {
        world.update(() -> {
            world.timeline.advance(duration);
            world.timeline.catchUp();
        });
    }

    private Resource team(String name) {
        return api.organization.child("teams", name).orElseGet(() -> {
            Value body = Value.of(Map.of("data", Map.of("attributes", Map.of("name", name))));
            return existing(
                    "teams",
                    request("POST", "/organizations/" + api.organization.id() + "/teams", body)
                            .get("data.id")
                            .asString());
        });
    }

    private Resource existing(String type, String id) {
        return world.find(type, id)
                .orElseThrow(() -> new InvalidInputException(
                        "FakeTfe has no " + Text.quote(id) + " among its " + type + ". Give an id, not a name."));
    }
}

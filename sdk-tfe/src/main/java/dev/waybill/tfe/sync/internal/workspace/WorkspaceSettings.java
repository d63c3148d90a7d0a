package dev.waybill.tfe.sync.internal.workspace;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Value;
import dev.waybill.core.internal.Fields;
import dev.waybill.core.internal.Text;
import dev.waybill.terraform.ChangeAction;
import dev.waybill.tfe.ApiObject;
import dev.waybill.tfe.sync.Ref;
import dev.waybill.tfe.sync.internal.frame.Diff;
import dev.waybill.tfe.sync.internal.frame.JsonApi;
import dev.waybill.tfe.sync.internal.frame.OwnedObject;
import dev.waybill.tfe.sync.internal.frame.Readback;
import dev.waybill.tfe.sync.internal.frame.RefKind;
import dev.waybill.tfe.sync.internal.frame.References;
import dev.waybill.tfe.sync.internal.frame.Session;
import dev.waybill.tfe.sync.internal.frame.Step;
import dev.waybill.tfe.sync.internal.reading.SpecFields;
import dev.waybill.tfe.sync.internal.reading.SpecReading;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The workspace itself: its attributes, project, agent pool and VCS link, all written by one request. */
final class WorkspaceSettings {
    /** Shown as the workspace's origin, and how a creation whose reply was lost is told from someone else's. */
    static final String SOURCE_NAME = "Waybill";

    private static final String VERSION = "terraform-version";
    private static final String POOL = "agent-pool-id";
    private static final String PROJECT = "project";
    private static final String AUTO_APPLY = "auto-apply";

    /** How a server behaves that is too old to have these settings. Any other that it lacks is off. */
    private static final Map<String, Object> IF_ABSENT =
            Map.of("allow-destroy-plan", true, "speculative-enabled", true, "execution-mode", "remote");

    private final Map<String, Object> attributes = new LinkedHashMap<>();
    private final Map<String, Value> unlisted;
    private final Optional<Ref> project;
    private final Optional<Ref> agentPool;
    private final boolean manifest;

    WorkspaceSettings(SpecReading reading, String name, Optional<Boolean> sharesStateGlobally) {
        Fields spec = reading.spec();
        manifest = reading.manifest();
        unlisted = manifest ? Map.of() : spec.read("settings", Value::asMap).orElse(Map.of());
        attributes.put("name", name);
        set("description", reading.orDefault(spec.string("description"), ""));
        set("working-directory", reading.orDefault(spec.string("workingDirectory"), ""));
        set(AUTO_APPLY, automatic(reading, "applyMethod"));
        set("auto-apply-run-trigger", automatic(reading, "applyRunTrigger"));
        set("allow-destroy-plan", reading.orDefault(spec.bool("allowDestroyPlan"), true));
        set(
                "execution-mode",
                reading.orDefault(SpecFields.oneOf(spec, "executionMode", "agent", "local", "remote"), "remote"));
        set(VERSION, spec.read("terraformVersion", this::version));
        set("global-remote-state", sharesStateGlobally);
        project = SpecFields.ref(spec, PROJECT, RefKind.PROJECT);
        agentPool = SpecFields.ref(spec, "agentPool", RefKind.AGENT_POOL);
        if (agentPool.isPresent() != "agent".equals(attributes.get("execution-mode"))) {
            spec.problem("agentPool", "is required when executionMode is agent, and forbidden otherwise");
        }
        if (reading.declares("versionControl")) {
            spec.object("versionControl")
                    .ifPresentOrElse(vcs -> readVcs(reading, vcs), () -> attributes.put("vcs-repo", Value.NULL));
        }
        unlisted.forEach((key, value) -> {
            if (attributes.putIfAbsent(key, value) != null) {
                spec.problem("settings", "repeats " + Text.quote(key) + ", which the spec already sets");
            }
        });
    }

    boolean forbidsDestroyPlans() {
        return attributes.getOrDefault("allow-destroy-plan", true).equals(false);
    }

    boolean linksRepository() {
        return attributes.get("vcs-repo") instanceof Map;
    }

    private String version(Value value) {
        return manifest
                ? SpecFields.matching(value, "\\d\\.\\d{1,2}\\.\\d{1,2}", "be a version such as 1.9.8")
                : SpecFields.matching(value, "\\S.*", "be a version or a constraint");
    }

    private static Optional<Boolean> automatic(SpecReading reading, String key) {
        return reading.orDefault(SpecFields.oneOf(reading.spec(), key, "auto", "manual"), "manual")
                .map("auto"::equals);
    }

    private void readVcs(SpecReading reading, Fields vcs) {
        vcs.requiredString("oAuthTokenID");
        Map<String, Object> repository = new LinkedHashMap<>();
        repository.put("identifier", vcs.requiredString("repository"));
        vcs.read("oAuthTokenID", id -> SpecFields.matching(id, "(ot-[a-zA-Z0-9]+)?", "look like ot-a1B2c3"))
                .ifPresent(id -> repository.put("oauth-token-id", id));
        repository.put("branch", vcs.string("branch").orElse(""));
        attributes.put("vcs-repo", repository);
        set("speculative-enabled", reading.orDefault(vcs.bool("speculativePlans"), true));

        List<String> patterns = vcs.strings("triggerPatterns");
        List<String> prefixes = vcs.strings("triggerPrefixes");
        Optional<Boolean> filtered = reading.orDefault(vcs.bool("enableFileTriggers"), false);
        if (filtered.isPresent()) {
            attributes.put("file-triggers-enabled", filtered.get());
            attributes.put("trigger-patterns", patterns);
            attributes.put("trigger-prefixes", prefixes);
        }
        if (!patterns.isEmpty() && !prefixes.isEmpty()) {
            vcs.problem("takes triggerPatterns or triggerPrefixes, not both");
        }
        if (!(patterns.isEmpty() && prefixes.isEmpty()) && !filtered.orElse(false)) {
            vcs.problem("enableFileTriggers", "must be true for triggerPatterns or triggerPrefixes");
        }
        if (!prefixes.isEmpty()
                && attributes.getOrDefault("working-directory", "").equals("")) {
            vcs.problem("triggerPrefixes", "needs workingDirectory");
        }
    }

    private void set(String attribute, Optional<?> value) {
        value.ifPresent(content -> attributes.put(attribute, content));
    }

    void planCreation(Session session, OwnedObject owned) {
        Value wanted = wanted(session, Value.emptyMap());
        Map<String, Value> body = new LinkedHashMap<>(wanted.asMap());
        body.values().removeIf(Diff::isBlank);
        body.put("source-name", Value.of(SOURCE_NAME));
        owned.planCreation(
                Diff.describe(wanted.without("name")),
                () -> session.api()
                        .post("/organizations/{}/workspaces", session.spec().organization())
                        .data(resource(Value.of(body)))
                        .one(),
                created -> written(session, wanted, created));
    }

    void planUpdate(Session session, ApiObject workspace) {
        for (String key : unlisted.keySet()) {
            // The server would accept the write, ignore it, and show the same difference for ever.
            if (!workspace.attributes().has(Value.pathOf(key))) {
                throw new InvalidInputException(session.spec() + " has the setting " + Text.quote(key)
                        + ", which this server does not know. Correct its name or remove it.");
            }
        }
        Value actual = comparable(workspace);
        Value wanted = wanted(session, actual);
        Diff diff = readback(session).toWrite(wanted, actual);
        if (diff.isEmpty()) {
            remember(session, workspace);
            return;
        }
        Value changed = diff.changed();
        // The server checks the mode and the pool against each other within one request.
        Value body = wanted.has(POOL) && (changed.has(POOL) || changed.has("execution-mode"))
                ? changed.with(POOL, wanted.get(POOL)).with("execution-mode", "agent")
                : changed;
        session.add(Step.of(
                ChangeAction.UPDATE,
                "settings",
                diff.lines(),
                () -> written(
                        session,
                        wanted,
                        session.api()
                                .patch("/workspaces/{}", workspace.id())
                                .data(resource(body))
                                .one())));
    }

    private static Value comparable(ApiObject workspace) {
        Map<String, Object> actual = new LinkedHashMap<>(IF_ABSENT);
        actual.putAll(workspace.attributes().asMap());
        actual.put(PROJECT, JsonApi.relatedId(workspace, PROJECT).orElse(""));
        actual.put(POOL, JsonApi.relatedId(workspace, "agent-pool").orElse(""));
        return Value.of(actual);
    }

    private static Readback readback(Session session) {
        return new Readback(session, "settings", session.memory());
    }

    private void written(Session session, Value wanted, ApiObject reply) {
        remember(session, reply);
        readback(session).check(wanted, comparable(reply));
        if (JsonApi.flag(reply, AUTO_APPLY) && wanted.find(AUTO_APPLY).equals(Optional.of(Value.of(false)))) {
            // A run would apply with nobody's consent.
            session.holdRuns();
        }
    }

    /** The attributes, with the project's id among them so that it is compared like the rest. */
    private Value wanted(Session session, Value actual) {
        Map<String, Object> wanted = new LinkedHashMap<>(attributes);
        References references = session.references();
        agentPool
                .flatMap(ref -> references.resolve(RefKind.AGENT_POOL, ref, inUse(actual, POOL)))
                .ifPresent(id -> wanted.put(POOL, id));
        project.flatMap(ref -> references.resolve(RefKind.PROJECT, ref, inUse(actual, PROJECT)))
                .ifPresent(id -> wanted.put(PROJECT, id));
        if (manifest && project.isEmpty() && actual.has(PROJECT)) {
            references
                    .find("default-project", inUse(actual, PROJECT), () -> defaultProject(session))
                    .ifPresent(id -> wanted.put(PROJECT, id));
        }
        if (manifest) {
            session.memory().text("terraformVersion").ifPresent(held -> wanted.putIfAbsent(VERSION, held));
        }
        return Value.of(wanted);
    }

    private static List<String> inUse(Value actual, String key) {
        return actual.find(key).map(Value::asString).stream().toList();
    }

    private static Optional<String> defaultProject(Session session) {
        return JsonApi.relatedId(
                session.api()
                        .get("/organizations/{}", session.spec().organization())
                        .one(),
                "default-project");
    }

    private static Value resource(Value attributes) {
        Value resource = JsonApi.resource("workspaces", attributes.without(PROJECT));
        return attributes
                .find(PROJECT)
                .map(id -> JsonApi.relate(resource, PROJECT, "projects", id.asString()))
                .orElse(resource);
    }

    /** A manifest with no version holds the workspace at the one that the server chose. */
    private void remember(Session session, ApiObject workspace) {
        String version = JsonApi.text(workspace, VERSION);
        if (manifest && !version.isEmpty()) {
            session.memory().put("terraformVersion", version);
        }
        if (manifest && project.isEmpty()) {
            JsonApi.relatedId(workspace, PROJECT)
                    .ifPresent(id -> session.memory().at("names").put("default-project", id));
        }
        session.detail("workspaceID", workspace.id());
        session.detail("terraformVersion", version);
    }
}

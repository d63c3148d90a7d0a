package dev.waybill.testkit.internal.tfe.workspaces;

import dev.waybill.core.Value;
import dev.waybill.testkit.internal.tfe.access.Right;
import dev.waybill.testkit.internal.tfe.frame.Documents;
import dev.waybill.testkit.internal.tfe.frame.Refusal;
import dev.waybill.testkit.internal.tfe.frame.Reply;
import dev.waybill.testkit.internal.tfe.model.Attributes;
import dev.waybill.testkit.internal.tfe.model.Resource;
import dev.waybill.testkit.internal.tfe.model.World;
import dev.waybill.testkit.internal.tfe.organizations.Tags;
import dev.waybill.testkit.internal.tfe.routing.Area;
import dev.waybill.testkit.internal.tfe.routing.Call;
import dev.waybill.testkit.internal.tfe.routing.Input;
import dev.waybill.testkit.internal.tfe.routing.Router;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Creating, finding, editing and deleting workspaces, with their SSH key and state consumers. */
public final class Workspaces implements Area {
    private static final String TYPE = "workspaces";
    private static final String CONSUMERS = "remote-state-consumers";
    private static final Value PERMISSIONS = Documents.allowing(
            "update destroy queue-run read-run read-variable update-variable"
                    + " read-state-versions read-state-outputs create-state-versions queue-apply lock unlock force-unlock read-settings"
                    + " manage-tags manage-run-tasks force-delete manage-assessments read-assessment-results queue-destroy");

    private final World world;
    private final WorkspaceSettings settings;
    private final Tags tags;
    private final Consumer<Resource> onRepositoryChange;

    public Workspaces(World world, WorkspaceSettings settings, Tags tags, Consumer<Resource> onRepositoryChange) {
        this.world = world;
        this.settings = settings;
        this.tags = tags;
        this.onRepositoryChange = onRepositoryChange;
    }

    @Override
    public void addRoutes(Router router) {
        router.on("GET /organizations/{}/workspaces", this::list);
        router.on("POST /organizations/{}/workspaces", call -> call.created(save(call, null)));
        for (String path : List.of("/workspaces/{}", "/organizations/{}/workspaces/{name}")) {
            router.on("GET " + path, Call::show);
            router.on("PATCH " + path, call -> call.ok(save(call, call.target())));
            router.on("DELETE " + path, Workspaces::forceDelete);
            router.on("POST " + path + "/actions/safe-delete", Workspaces::safeDelete);
        }
        router.on("PATCH /workspaces/{}/relationships/ssh-key", this::assignSshKey);
        String consumers = " /workspaces/{}/relationships/" + CONSUMERS;
        router.on("GET" + consumers, Workspaces::listConsumers);
        router.on("POST" + consumers, call -> editConsumers(call, Set::addAll));
        router.on(
                "DELETE" + consumers,
                call -> editConsumers(call, (current, listed) -> listed.forEach(current::remove)));
        router.on(
                "PATCH" + consumers,
                call -> editConsumers(call, (current, listed) -> {
                    current.clear();
                    current.addAll(listed);
                }));
    }

    private Reply list(Call call) {
        Predicate<Resource> tagged = Tags.bindingFilter(call);
        List<String> wanted = call.queryList("search[tags]");
        List<String> unwanted = call.queryList("search[exclude-tags]");
        List<Resource> found = call.target()
                .children(
                        TYPE,
                        workspace -> call.finds("search[name]", workspace.name())
                                && fitsWildcard(call.query("search[wildcard-name]"), workspace.name())
                                && call.allows(
                                        "filter[project][id]",
                                        workspace.one("project").orElseThrow().id())
                                && call.allows(
                                        "filter[current-run][status]",
                                        workspace
                                                .one("current-run")
                                                .map(Resource::status)
                                                .orElse(""))
                                && (wanted.isEmpty() || Tags.namesOf(workspace).containsAll(wanted))
                                && (unwanted.isEmpty() || Collections.disjoint(Tags.namesOf(workspace), unwanted))
                                && tagged.test(workspace));
        return call.page(TYPE, call.sorted(found, "name", "current-run.created-at", "latest-change-at"));
    }

    private static boolean fitsWildcard(String pattern, String name) {
        if (pattern.isEmpty()) {
            return true;
        }
        String core = pattern.replaceAll("^\\*|\\*$", "");
        if (pattern.startsWith("*")) {
            return pattern.endsWith("*") ? name.contains(core) : name.endsWith(core);
        }
        return pattern.endsWith("*") ? name.startsWith(core) : name.equals(core);
    }

    private Resource save(Call call, @Nullable Resource existing) {
        Resource organization = call.target().organization();
        Input input = call.input(TYPE);
        Optional<Resource> project = input.one("project", "projects", organization);
        checkPlacement(call, existing, project);
        WorkspaceSettings.Checked checked = settings.check(organization, existing, input);
        Map<String, String> bindings = Tags.bindings(input.entries("tag-bindings"));
        List<String> tagNames = new ArrayList<>(tags.names(input.entries("tags")));
        input.attribute("tag-names")
                .ifPresent(names -> names.asStringList().forEach(name -> tagNames.add(Tags.checkName(name))));

        Resource workspace = existing == null ? add(organization) : existing;
        String watched = followedBranch(workspace);
        workspace
                .setAll(checked.attributes())
                .set("updated-at", world.timeline.stamp())
                .relateUnlisted("agent-pool", checked.pool().stream().toList());
        project.ifPresent(chosen -> workspace.relate("project", chosen));
        if (input.relates("tags") || input.has("tag-names")) {
            workspace.relateUnlisted("tags", List.of());
            tags.attach(workspace, tagNames);
        }
        if (input.relates("tag-bindings")) {
            tags.bind(workspace, bindings);
        }
        if (!followedBranch(workspace).equals(watched)) {
            onRepositoryChange.accept(workspace);
        }
        return workspace;
    }

    private static void checkPlacement(Call call, @Nullable Resource existing, Optional<Resource> chosen) {
        if (existing == null) {
            Resource fallback = call.target().one("default-project").orElseThrow();
            Resource project = chosen.orElse(fallback);
            if (!project.is(fallback) || !call.caller.may(Right.MANAGE_WORKSPACES, project)) {
                call.require(Right.CREATE_WORKSPACE, project);
            }
        } else if (chosen.isPresent() && !existing.refersTo("project", chosen.get())) {
            call.require(Right.MOVE_WORKSPACE, existing);
            call.require(Right.MOVE_WORKSPACE, chosen.get());
        }
    }

    private static Reply forceDelete(Call call) {
        Resource workspace = call.target();
        if (StateVersion.current(workspace)
                        .filter(version -> version.resourceCount() > 0)
                        .isPresent()
                && !workspace.owner().flag("allow-force-delete-workspaces")
                && !call.caller.may(Right.OWNER, workspace)) {
            throw Refusal.of(403, "forbidden", "Only owners may delete a workspace that is still managing resources");
        }
        return call.delete();
    }

    private static String followedBranch(Resource workspace) {
        Attributes repository = workspace.nested("vcs-repo");
        return repository.text("identifier") + " " + repository.text("branch");
    }

    private Resource add(Resource organization) {
        Resource workspace = world.add(organization, TYPE, "ws");
        String now = world.timeline.stamp();
        return workspace
                .set("created-at", now)
                .set("latest-change-at", now)
                .set("environment", "default")
                .set("source", "tfe-api")
                .set("vcs-repo", null)
                .set("locked-reason", null)
                .set("permissions", PERMISSIONS)
                .compute("locked", () -> workspace.one("locked-by").isPresent())
                .compute("execution-mode", () -> WorkspaceSettings.executionMode(workspace))
                .compute(
                        "operations",
                        () -> !WorkspaceSettings.executionMode(workspace).equals("local"))
                .compute("actions", () -> Map.of("is-destroyable", workspace.flag("allow-destroy-plan")))
                .compute(
                        "resource-count",
                        () -> StateVersion.current(workspace)
                                .map(StateVersion::resourceCount)
                                .orElse(0))
                .compute("tag-names", () -> Tags.namesOf(workspace))
                .compute(
                        "vcs-repo-identifier",
                        () -> workspace.nested("vcs-repo").get("identifier"))
                .relate("organization", organization)
                .relate("project", organization.one("default-project").orElseThrow())
                .relate("locked-by", null)
                .relate("current-run", null)
                .relate("current-state-version", null)
                .relate("current-configuration-version", null)
                .relate("current-assessment-result", null)
                .relate("readme", null)
                .computeOne("latest-run", () -> workspace.one("current-run").orElse(null))
                .computeOne(
                        "agent-pool",
                        () -> WorkspaceSettings.agentPool(workspace).orElse(null))
                .computeMany("vars", () -> workspace.children("vars"))
                .computeMany(
                        "outputs",
                        () -> StateVersion.current(workspace)
                                .map(StateVersion::workspaceOutputs)
                                .orElse(List.of()))
                .computeMany("effective-tag-bindings", () -> Tags.effective(workspace))
                .relateByLink(CONSUMERS, "/relationships/" + CONSUMERS);
    }

    private static Reply safeDelete(Call call) {
        Resource workspace = call.target();
        Optional<StateVersion> state = StateVersion.current(workspace);
        if (workspace.one("locked-by").isPresent()) {
            throw Refusal.conflict(
                    "Workspace is currently locked. Workspace must be unlocked before it can be safely deleted");
        }
        if (state.filter(version -> !version.isProcessed()).isPresent()) {
            throw Refusal.conflict(
                    "Latest workspace state is being processed to discover resources, please try again later");
        }
        if (state.filter(version -> version.resourceCount() > 0).isPresent()) {
            throw Refusal.conflict("Workspace cannot be safely deleted because it is still managing resources");
        }
        return call.delete();
    }

    private Reply assignSshKey(Call call) {
        Resource workspace = call.target();
        String id = call.input(TYPE).text("id");
        Resource key = id.isEmpty()
                ? null
                : world.find("ssh-keys", id)
                        .filter(found -> found.owner().is(workspace.owner()))
                        .orElseThrow(Refusal::notFound);
        return call.ok((key == null ? workspace.unrelate("ssh-key") : workspace.relate("ssh-key", key))
                .set("updated-at", world.timeline.stamp()));
    }

    private static Reply listConsumers(Call call) {
        Resource workspace = call.target();
        boolean everyone = workspace.flag("global-remote-state")
                && !call.query("show_only_configured").equals("true");
        return call.page(
                TYPE,
                everyone
                        ? workspace.owner().children(TYPE, other -> !other.is(workspace))
                        : workspace.unlisted(CONSUMERS));
    }

    private static Reply editConsumers(Call call, BiConsumer<Set<Resource>, List<Resource>> edit) {
        Resource workspace = call.target();
        if (workspace.flag("global-remote-state")) {
            throw Refusal.unprocessable("Remote state consumers cannot be changed while global-remote-state is true");
        }
        Set<Resource> consumers = new LinkedHashSet<>(workspace.unlisted(CONSUMERS));
        edit.accept(consumers, call.listed(TYPE));
        workspace.relateUnlisted(CONSUMERS, consumers);
        return Reply.empty(204);
    }
}

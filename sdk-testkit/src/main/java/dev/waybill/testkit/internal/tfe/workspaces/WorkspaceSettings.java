package dev.waybill.testkit.internal.tfe.workspaces;

import static dev.waybill.testkit.internal.tfe.frame.Documents.object;

import dev.waybill.core.Value;
import dev.waybill.testkit.internal.tfe.frame.Refusal;
import dev.waybill.testkit.internal.tfe.model.Attributes;
import dev.waybill.testkit.internal.tfe.model.Resource;
import dev.waybill.testkit.internal.tfe.model.World;
import dev.waybill.testkit.internal.tfe.organizations.Projects;
import dev.waybill.testkit.internal.tfe.routing.Input;
import dev.waybill.testkit.internal.tfe.routing.Schema;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/** Checks what a request says of a workspace's settings as a whole, before any of it takes effect. */
public final class WorkspaceSettings {
    private static final String MODE = "execution-mode";
    private static final Schema SCHEMA = new Schema()
            .text("name", Schema.NAME)
            .texts("description", "working-directory", "terraform-version", "source-name", "source-url")
            .flags(
                    false,
                    "auto-apply",
                    "auto-apply-run-trigger",
                    "queue-all-runs",
                    "global-remote-state",
                    "project-remote-state",
                    "assessments-enabled",
                    "hyok-enabled")
            .flags(
                    true,
                    "allow-destroy-plan",
                    "file-triggers-enabled",
                    "speculative-enabled",
                    "structured-run-output-enabled",
                    "inherits-project-auto-destroy")
            .list("trigger-prefixes")
            .list("trigger-patterns")
            .time("auto-destroy-at")
            .text("auto-destroy-activity-duration", Projects.ACTIVITY_DURATION)
            .choice(MODE, "remote", "local", "agent")
            .required("name");
    private static final Schema REPOSITORY = new Schema()
            .texts("identifier", "branch", "oauth-token-id", "github-app-installation-id", "tags-regex")
            .flags(false, "ingress-submodules")
            .required("identifier");

    private final World world;
    private final String terraformVersion;

    public WorkspaceSettings(World world, String terraformVersion) {
        this.world = world;
        this.terraformVersion = terraformVersion;
    }

    /** The workspace's attributes and agent pool after an edit. */
    record Checked(Attributes attributes, Optional<Resource> pool) {}

    Checked check(Resource organization, @Nullable Resource existing, Input input) {
        Attributes attributes = SCHEMA.merge(existing, input.attributes());
        organization.checkNameFree("workspaces", attributes.text("name"), existing);
        if (attributes.text("terraform-version").isEmpty()) {
            attributes.values.put("terraform-version", terraformVersion);
        }
        if (!attributes.strings("trigger-prefixes").isEmpty()
                && !attributes.strings("trigger-patterns").isEmpty()) {
            throw Refusal.invalid("trigger-patterns", "cannot be used together with trigger prefixes");
        }
        // An empty object edits none of the repository's keys, whether or not there is one.
        if (input.has("vcs-repo") && !input.attribute("vcs-repo").equals(Optional.of(Value.emptyMap()))) {
            attributes.values.put("vcs-repo", repository(organization, existing, input));
        }
        return new Checked(attributes, execution(organization, existing, input, attributes));
    }

    /** The mode in force, which is the project's or organization's unless the workspace has its own. */
    public static String executionMode(Resource workspace) {
        return hasOwnMode(workspace)
                ? workspace.text(MODE)
                : defaults(workspace).text("default-execution-mode");
    }

    static Optional<Resource> agentPool(Resource workspace) {
        return hasOwnMode(workspace)
                ? workspace.unlisted("agent-pool").stream().findFirst()
                : defaults(workspace).one("default-agent-pool");
    }

    private static boolean hasOwnMode(Resource workspace) {
        return workspace.nested("setting-overwrites").flag(MODE);
    }

    private static Resource defaults(Resource workspace) {
        return Projects.executionDefaults(workspace.one("project").orElseThrow());
    }

    private Optional<Resource> execution(
            Resource organization, @Nullable Resource existing, Input input, Attributes attributes) {
        Optional<Value> operations = input.attribute("operations");
        if (operations.isPresent()) {
            if (input.attribute(MODE).isPresent()) {
                throw Refusal.invalid("operations", "is deprecated and cannot be used together with execution mode");
            }
            attributes.values.put(MODE, operations.get().asBoolean() ? "remote" : "local");
        }
        boolean own = Optional.ofNullable(input.nested("setting-overwrites").get(MODE))
                .map(Value::asBoolean)
                .orElse(operations.isPresent()
                        || input.attribute(MODE).isPresent()
                        || (existing != null && hasOwnMode(existing)));
        attributes.values.put("setting-overwrites", object(MODE, own, "agent-pool", own));

        String poolId = input.text("agent-pool-id");
        if (!own || !attributes.text(MODE).equals("agent")) {
            if (!poolId.isEmpty()) {
                throw Refusal.invalid("agent-pool-id", "must not be specified unless using 'agent' execution mode");
            }
            return Optional.empty();
        }
        Optional<Resource> pool = poolId.isEmpty()
                ? Optional.ofNullable(existing)
                        .filter(unused -> !input.has("agent-pool-id"))
                        .flatMap(WorkspaceSettings::agentPool)
                : world.find("agent-pools", poolId)
                        .filter(found -> found.owner().is(organization));
        return Optional.of(pool.orElseThrow(
                () -> Refusal.invalid("agent-pool-id", "must name an agent pool when using 'agent' execution mode")));
    }

    private @Nullable Map<String, @Nullable Object> repository(
            Resource organization, @Nullable Resource existing, Input input) {
        if (input.attribute("vcs-repo").isEmpty()) {
            return null;
        }
        Attributes repository =
                REPOSITORY.merge(existing == null ? null : existing.nested("vcs-repo"), input.nested("vcs-repo"));
        String token = repository.text("oauth-token-id");
        if (token.isEmpty() == repository.text("github-app-installation-id").isEmpty()) {
            throw Refusal.invalid("vcs-repo", "needs exactly one of oauth-token-id and github-app-installation-id");
        }
        if (!token.isEmpty()
                && world.find("oauth-tokens", token)
                        .filter(found -> found.organization().is(organization))
                        .isEmpty()) {
            throw Refusal.invalid("vcs-repo", "names an OAuth token that the organization does not have");
        }
        try {
            Pattern.compile(repository.text("tags-regex"));
        } catch (PatternSyntaxException e) {
            throw Refusal.invalid("tags-regex", "is invalid: " + e.getDescription());
        }
        repository.values.put("branch", repository.text("branch"));
        repository.values.put("display-identifier", repository.text("identifier"));
        return repository.values;
    }
}

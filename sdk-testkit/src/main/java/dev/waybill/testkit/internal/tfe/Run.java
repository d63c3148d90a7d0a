package dev.waybill.testkit.internal.tfe;

import dev.waybill.core.Value;
import java.net.URI;
import java.time.Instant;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A run. Whatever it is waiting for is one of the {@code on} fields, which holds what it will then do. */
final class Run extends Resource {
    static final String TYPE = "runs";

    private static final Set<String> CANCELABLE = Set.of(
            "planning", "applying", "pre_plan_running", "post_plan_running", "pre_apply_running", "post_apply_running");

    final Phase plan;
    final Phase apply;
    final Script script;
    final Execution execution;

    Value planJson = Value.NULL;
    Optional<StateVersion> plannedFrom = Optional.empty();
    boolean finished;

    /** Its place among all runs, which a standing clock cannot tell. */
    long order;

    /** A discard or cancel has been accepted and has yet to take effect. */
    boolean ending;

    /** Terraform is at work for it, and will report back. */
    boolean executing;

    @Nullable
    Instant forceCancelFrom;

    @Nullable
    Runnable onTurn;

    @Nullable
    Runnable onConfirm;

    @Nullable
    Runnable onOverride;

    @Nullable
    Runnable onResume;

    Run(World world, String id, Script script, Execution execution) {
        super(TYPE, id);
        this.plan = new Phase("plans", world.newId("plan"));
        this.apply = new Phase("applies", world.newId("apply"));
        this.script = script;
        this.execution = execution;
    }

    /** A workspace's runs, oldest first. */
    static Stream<Run> of(Resource workspace) {
        return workspace.children(TYPE).stream().map(Run.class::cast);
    }

    Resource workspace() {
        return owner();
    }

    /** Plan-only runs never wait for the workspace, and a saved plan does only once confirmed. */
    boolean plansWithoutLock() {
        return flag("plan-only") || flag("save-plan");
    }

    boolean isActive() {
        return !finished && !ending;
    }

    boolean isConfirmable() {
        return isActive() && onConfirm != null;
    }

    boolean isDiscardable() {
        return isActive()
                && (onConfirm != null
                        || onOverride != null
                        || status().equals("pending")
                        || status().equals("post_plan_running"));
    }

    boolean isCancelable() {
        return isActive() && forceCancelFrom == null && CANCELABLE.contains(status());
    }

    boolean isForceCancelable(Instant now) {
        return !finished && forceCancelFrom != null && !now.isBefore(forceCancelFrom);
    }

    boolean awaitsOverrideOf(Resource check) {
        return isActive()
                && onOverride != null
                && (check.status().equals("soft_failed") || check.status().equals("awaiting_override"));
    }

    String operation() {
        return Stream.of("plan-only", "save-plan", "refresh-only")
                .filter(this::flag)
                .findFirst()
                .map(name -> name.replace('-', '_'))
                .orElse(flag("is-destroy") ? "destroy" : flag("allow-empty-apply") ? "empty_apply" : "plan_and_apply");
    }

    @Nullable
    String creatorName() {
        return one("created-by").map(user -> user.text("username")).orElse(null);
    }

    String workspaceUrl(URI address) {
        return address + "/app/" + organization().name() + "/" + workspace().name();
    }

    String pageUrl(URI address) {
        return workspaceUrl(address) + "/runs/" + id();
    }

    Attributes commit() {
        return one("configuration-version")
                .flatMap(version -> version.one("ingress-attributes"))
                .map(Attributes.class::cast)
                .orElseGet(Attributes::new);
    }
}

package dev.waybill.testkit.internal.tfe.lifecycle;

import dev.waybill.core.Value;
import dev.waybill.testkit.internal.tfe.execution.Execution;
import dev.waybill.testkit.internal.tfe.execution.Script;
import dev.waybill.testkit.internal.tfe.model.Attributes;
import dev.waybill.testkit.internal.tfe.model.Resource;
import dev.waybill.testkit.internal.tfe.model.World;
import dev.waybill.testkit.internal.tfe.policies.EnforcedSet;
import dev.waybill.testkit.internal.tfe.workspaces.StateVersion;
import java.net.URI;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A run. Whatever it is waiting for is one of the {@code on} fields, which holds what it will then do. */
public final class Run extends Resource {
    public static final String TYPE = "runs";

    private static final Set<String> CANCELABLE = Set.of(
            "planning", "applying", "pre_plan_running", "post_plan_running", "pre_apply_running", "post_apply_running");

    public final Phase plan;
    public final Phase apply;
    public final Script script;
    public List<EnforcedSet> policySets = List.of();
    public final Execution execution;

    public Value planJson = Value.NULL;
    public Optional<StateVersion> plannedFrom = Optional.empty();
    public boolean finished;

    /** Its place among all runs, which a standing clock cannot tell. */
    public long order;

    /** A discard or cancel has been accepted and has yet to take effect. */
    public boolean ending;

    /** Terraform is at work for it, and will report back. */
    public boolean executing;

    @Nullable
    public Instant forceCancelFrom;

    @Nullable
    Runnable onTurn;

    @Nullable
    public Runnable onConfirm;

    @Nullable
    Runnable onOverride;

    @Nullable
    public Runnable onResume;

    public Run(World world, String id, Script script, Execution execution) {
        super(TYPE, id);
        this.plan = new Phase("plans", world.newId("plan"));
        this.apply = new Phase("applies", world.newId("apply"));
        this.script = script;
        this.execution = execution;
    }

    /** A workspace's runs, oldest first. */
    public static Stream<Run> of(Resource workspace) {
        return workspace.children(TYPE).stream().map(Run.class::cast);
    }

    public Resource workspace() {
        return owner();
    }

    /** Plan-only runs never wait for the workspace, and a saved plan does only once confirmed. */
    public boolean plansWithoutLock() {
        return flag("plan-only") || flag("save-plan");
    }

    public boolean isActive() {
        return !finished && !ending;
    }

    public boolean isConfirmable() {
        return isActive() && onConfirm != null;
    }

    public boolean isDiscardable() {
        return isActive()
                && (onConfirm != null
                        || onOverride != null
                        || status().equals("pending")
                        || status().equals("post_plan_running"));
    }

    public boolean isCancelable() {
        return isActive() && forceCancelFrom == null && CANCELABLE.contains(status());
    }

    public boolean isForceCancelable(Instant now) {
        return !finished && forceCancelFrom != null && !now.isBefore(forceCancelFrom);
    }

    public boolean awaitsOverrideOf(Resource check) {
        return isActive()
                && onOverride != null
                && (check.status().equals("soft_failed") || check.status().equals("awaiting_override"));
    }

    public String operation() {
        return Stream.of("plan-only", "save-plan", "refresh-only")
                .filter(this::flag)
                .findFirst()
                .map(name -> name.replace('-', '_'))
                .orElse(flag("is-destroy") ? "destroy" : flag("allow-empty-apply") ? "empty_apply" : "plan_and_apply");
    }

    @Nullable
    public String creatorName() {
        return one("created-by").map(user -> user.text("username")).orElse(null);
    }

    public String workspaceUrl(URI address) {
        return address + "/app/" + organization().name() + "/" + workspace().name();
    }

    public String pageUrl(URI address) {
        return workspaceUrl(address) + "/runs/" + id();
    }

    public Attributes commit() {
        return one("configuration-version")
                .flatMap(version -> version.one("ingress-attributes"))
                .map(Attributes.class::cast)
                .orElseGet(Attributes::new);
    }
}

package dev.waybill.testkit.internal.tfe.state;

import dev.waybill.core.Value;
import dev.waybill.testkit.internal.tfe.frame.Refusal;
import dev.waybill.testkit.internal.tfe.frame.Reply;
import dev.waybill.testkit.internal.tfe.lifecycle.RunSteps;
import dev.waybill.testkit.internal.tfe.model.Resource;
import dev.waybill.testkit.internal.tfe.routing.Area;
import dev.waybill.testkit.internal.tfe.routing.Call;
import dev.waybill.testkit.internal.tfe.routing.Router;
import dev.waybill.testkit.internal.tfe.workspaces.StateVersion;

/** Locks that users and teams take. Runs take theirs in {@link RunSteps}. */
public final class WorkspaceLocks implements Area {
    private final RunSteps steps;

    public WorkspaceLocks(RunSteps steps) {
        this.steps = steps;
    }

    @Override
    public void addRoutes(Router router) {
        router.on("POST /workspaces/{}/actions/lock", WorkspaceLocks::lock);
        router.on("POST /workspaces/{}/actions/unlock", this::unlock);
        router.on("POST /workspaces/{}/actions/force-unlock", this::forceUnlock);
    }

    /** Whom a lock taken with this call's token names. */
    static Resource holderFor(Call call) {
        return call.caller.principal().type.equals("teams") ? call.caller.principal() : call.user;
    }

    private static Reply lock(Call call) {
        Resource workspace = call.target();
        Value body = call.body();
        String reason = body.find("reason")
                .or(() -> body.find("data.attributes.reason"))
                .map(Value::asString)
                .orElse("");
        if (workspace.one("locked-by").isPresent()) {
            throw Refusal.conflict("Unable to lock workspace. The workspace is already locked.");
        }
        return call.ok(workspace.relate("locked-by", holderFor(call)).set("locked-reason", reason));
    }

    private Reply unlock(Call call) {
        Resource workspace = call.target();
        Resource holder = holder(workspace);
        if (!holder.is(holderFor(call))) {
            throw Refusal.conflict("Unable to unlock workspace. The workspace is locked by "
                    + switch (holder.type) {
                        case "runs" -> "Run " + holder.id();
                        case "teams" -> "Team " + holder.name();
                        default -> "User " + holder.text("username");
                    }
                    + ".");
        }
        if (!StateVersion.pending(workspace).isEmpty()) {
            throw Refusal.conflict("Unable to unlock workspace. The latest state version is still pending.");
        }
        steps.unlock(workspace);
        return call.ok(workspace);
    }

    private Reply forceUnlock(Call call) {
        Resource workspace = call.target();
        holder(workspace);
        StateVersion.pending(workspace).forEach(version -> version.set("status", "discarded"));
        steps.unlock(workspace);
        return call.ok(workspace);
    }

    private static Resource holder(Resource workspace) {
        return workspace
                .one("locked-by")
                .orElseThrow(() -> Refusal.conflict("Unable to unlock workspace. The workspace is already unlocked."));
    }
}

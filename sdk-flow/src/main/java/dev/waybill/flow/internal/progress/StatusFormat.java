package dev.waybill.flow.internal.progress;

import dev.waybill.core.Value;
import dev.waybill.core.internal.StoredFormat;
import dev.waybill.flow.RequestPhase;
import dev.waybill.flow.RequestPlacement;
import dev.waybill.flow.RequestStatus;
import dev.waybill.terraform.ChangeAction;
import dev.waybill.terraform.Output;
import dev.waybill.terraform.Outputs;
import dev.waybill.terraform.Plan;
import dev.waybill.terraform.ResourceChange;
import java.net.URI;
import java.util.List;

/** A status and its parts as JSON. */
public final class StatusFormat {
    private static final StoredFormat FORMAT = new StoredFormat(1, "Upgrade Waybill.");

    private StatusFormat() {}

    public static Value write(RequestStatus status) {
        Value json = Value.emptyMap()
                .with("version", FORMAT.newest())
                .with("phase", status.phase())
                .with("message", status.message())
                .with("placements", write(status.placements()))
                .with("commits", status.commits())
                .with("outputs", status.outputs().nonSensitive());
        Value linked = status.url().map(url -> json.with("url", url.toString())).orElse(json);
        return status.plan().map(plan -> linked.with("plan", write(plan))).orElse(linked);
    }

    public static RequestStatus read(Value json) {
        FORMAT.require("The request's status", json);
        RequestStatus.Builder status = RequestStatus.builder(
                        RequestPhase.of(json.get("phase").asString()))
                .message(json.get("message").asString())
                .placements(readPlacements(json.get("placements")))
                .commits(json.get("commits").asStringList())
                .outputs(Outputs.of(json.get("outputs").asMap().entrySet().stream()
                        .map(output -> Output.of(output.getKey(), output.getValue()))
                        .toList()));
        json.find("url").map(StatusFormat::readUrl).ifPresent(status::url);
        json.find("plan").map(StatusFormat::readPlan).ifPresent(status::plan);
        return status.build();
    }

    static List<Value> write(List<RequestPlacement> placements) {
        return placements.stream()
                .map(placement -> Value.emptyMap()
                        .with("destination", placement.destination())
                        .with("directory", placement.directory())
                        .with("files", placement.files())
                        .with("commit", placement.commit().orElse(null)))
                .toList();
    }

    static List<RequestPlacement> readPlacements(Value json) {
        return json.asList().stream()
                .map(placement -> RequestPlacement.of(
                        placement.get("destination").asString(),
                        placement.get("directory").asString(),
                        placement.get("files").asStringList(),
                        placement.find("commit").map(Value::asString).orElse(null)))
                .toList();
    }

    static Value write(Plan plan) {
        return Value.emptyMap()
                .with("id", plan.id())
                .with("destroy", plan.isDestroy())
                .with("initial", plan.isInitial())
                .with("hasChanges", plan.hasChanges())
                .with(
                        "changes",
                        plan.changes().stream()
                                .map(change -> Value.emptyMap()
                                        .with("address", change.address())
                                        .with("type", change.type())
                                        .with("action", change.action())
                                        .with("before", change.before())
                                        .with("after", change.after()))
                                .toList())
                .with("outputChanges", plan.outputChanges());
    }

    static Plan readPlan(Value json) {
        Plan.Builder plan = Plan.builder(json.get("id").asString())
                .destroy(json.get("destroy").asBoolean())
                .initial(json.get("initial").asBoolean())
                .hasChanges(json.get("hasChanges").asBoolean());
        for (Value change : json.get("changes").asList()) {
            plan.change(ResourceChange.of(
                            change.get("address").asString(),
                            change.get("type").asString(),
                            ChangeAction.of(change.get("action").asString()))
                    .withValues(change.get("before"), change.get("after")));
        }
        json.get("outputChanges")
                .asStringMap()
                .forEach((name, action) -> plan.outputChange(name, ChangeAction.of(action)));
        return plan.build();
    }

    static URI readUrl(Value json) {
        try {
            return URI.create(json.asString());
        } catch (IllegalArgumentException malformed) {
            throw json.invalid("must be a URL");
        }
    }
}

package dev.waybill.kubernetes.internal.parcel;

import dev.waybill.core.Value;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * All that one Job is told, apart from its source and the held plan.
 *
 * @param unit the unit's description, secrets included
 * @param approvedPlan the id of the one plan that may be applied, unless every plan may
 * @param heldBy the Job that left the held plan
 * @param plansFirst whether to plan before the held plan is applied, for what that leaves outside the working copy
 * @param endedJobs earlier ones whose Terraform is known to have ended, and whose lock on the state may be broken
 */
public record Order(
        String namespace,
        String objectUid,
        Value unit,
        String revision,
        boolean destroy,
        boolean planOnly,
        boolean approvesEveryPlan,
        Optional<String> approvedPlan,
        Optional<JobName> heldBy,
        boolean plansFirst,
        Optional<Value> stateLocation,
        List<String> endedJobs,
        Duration timeout,
        Duration gracePeriod) {

    public byte[] pack() {
        return Packing.pack(
                Value.emptyMap()
                        .with("namespace", namespace)
                        .with("objectUid", objectUid)
                        .with("unit", unit)
                        .with("revision", revision)
                        .with("destroy", destroy)
                        .with("planOnly", planOnly)
                        .with("approvesEveryPlan", approvesEveryPlan)
                        .with("approvedPlan", approvedPlan.orElse(null))
                        .with("heldBy", heldBy.map(JobName::value).orElse(null))
                        .with("plansFirst", plansFirst)
                        .with("stateLocation", stateLocation.orElse(null))
                        .with("endedJobs", endedJobs)
                        .with("timeout", timeout.toString())
                        .with("gracePeriod", gracePeriod.toString()),
                "The object's settings and variables");
    }

    public static Order unpack(byte[] packed) {
        Value json = Packing.unpackDocument(packed, "The Job's order");
        return new Order(
                json.get("namespace").asString(),
                json.get("objectUid").asString(),
                json.get("unit"),
                json.get("revision").asString(),
                json.get("destroy").asBoolean(),
                json.get("planOnly").asBoolean(),
                json.get("approvesEveryPlan").asBoolean(),
                json.find("approvedPlan").map(Value::asString),
                json.find("heldBy").map(name -> new JobName(name.asString())),
                json.find("plansFirst").map(Value::asBoolean).orElse(false),
                json.find("stateLocation"),
                json.get("endedJobs").asStringList(),
                Duration.parse(json.get("timeout").asString()),
                Duration.parse(json.get("gracePeriod").asString()));
    }

    @Override
    public String toString() {
        return "Order[" + objectUid + "]";
    }
}

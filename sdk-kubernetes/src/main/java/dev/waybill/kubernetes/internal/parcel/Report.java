package dev.waybill.kubernetes.internal.parcel;

import dev.waybill.core.Value;
import dev.waybill.terraform.Outputs;
import dev.waybill.terraform.Plan;
import dev.waybill.terraform.UnitResult;
import dev.waybill.terraform.UnitStatus;
import dev.waybill.terraform.internal.portable.ResultJson;
import java.time.Instant;
import java.util.Optional;

/**
 * How a Job ended.
 *
 * @param storedOutputs those of the state, if the result is a plan that was not to be applied
 * @param stopped whether its pod was told to stop
 * @param aborted whether Terraform was killed, or crashed, while it applied
 */
public record Report(
        UnitResult result,
        Outputs storedOutputs,
        Optional<Held> held,
        Optional<Value> stateLocation,
        boolean stopped,
        boolean aborted) {

    /** The plan in the Job's {@link JobName#heldPlan()}, and the number of that parcel's chunks. */
    public record Held(Plan plan, int chunks) {}

    public byte[] pack() {
        // A plan can be large, so one that is both the result and held is written once.
        boolean isResult = result.status().equals(UnitStatus.AWAITING_APPROVAL);
        return Packing.pack(
                Value.emptyMap()
                        .with("result", ResultJson.write(result))
                        .with("storedOutputs", ResultJson.write(storedOutputs))
                        .with("heldChunks", held.map(Held::chunks).orElse(null))
                        .with(
                                "heldPlan",
                                held.filter(unused -> !isResult)
                                        .map(other -> ResultJson.write(other.plan()))
                                        .orElse(null))
                        .with("stateLocation", stateLocation.orElse(null))
                        .with("stopped", stopped)
                        .with("aborted", aborted),
                "The description of the plan and the outputs");
    }

    /** The unit's name is for messages. */
    public static Report unpack(byte[] packed, String unit, Instant now) {
        Value json = Packing.unpackDocument(packed, "The Job's report");
        UnitResult result = ResultJson.read(json.get("result"), unit, now);
        return new Report(
                result,
                ResultJson.outputs(json.get("storedOutputs")),
                json.find("heldChunks")
                        .map(Value::asInt)
                        .filter(chunks -> chunks <= Parcel.chunksOf(Parcel.LIMIT))
                        .flatMap(chunks -> json.find("heldPlan")
                                .map(ResultJson::plan)
                                .or(result::plan)
                                .map(plan -> new Held(plan, chunks))),
                json.find("stateLocation"),
                json.get("stopped").asBoolean(),
                json.find("aborted").map(Value::asBoolean).orElse(false));
    }

    @Override
    public String toString() {
        return result.toString();
    }
}

package dev.waybill.terraform.internal.portable;

import dev.waybill.core.Value;
import dev.waybill.core.internal.Text;
import dev.waybill.terraform.Diagnostic;
import dev.waybill.terraform.Output;
import dev.waybill.terraform.Outputs;
import dev.waybill.terraform.Plan;
import dev.waybill.terraform.StateLockedException;
import dev.waybill.terraform.UnitException;
import dev.waybill.terraform.UnitResult;
import dev.waybill.terraform.UnitStatus;
import dev.waybill.terraform.internal.cli.LockFailures;
import dev.waybill.terraform.internal.workdir.PlanJson;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** What a local unit answers or throws, as JSON. Sensitive outputs are in clear, and marked as such. */
public final class ResultJson {
    private ResultJson() {}

    public static Value write(UnitResult result) {
        return Value.emptyMap()
                .with("status", result.status())
                .with("message", result.message())
                .with("plan", result.plan().map(ResultJson::write).orElse(null))
                .with("outputs", write(result.succeeded() ? result.outputs() : Outputs.empty()))
                .with(
                        "diagnostics",
                        result.diagnostics().stream().map(ResultJson::write).toList())
                .with("revision", result.revision().orElse(null));
    }

    /** A failure comes back as a {@link UnitException}, which is a {@link StateLockedException} if it was one. */
    public static UnitResult read(Value json, String unit, Instant now) {
        UnitStatus status = UnitStatus.of(json.get("status").asString());
        String message = json.get("message").asString();
        List<Diagnostic> diagnostics = json.get("diagnostics").asList().stream()
                .map(ResultJson::diagnostic)
                .toList();
        if (status.equals(UnitStatus.FAILED)) {
            return UnitResult.failed(LockFailures.find("unit " + Text.quote(unit), diagnostics, now)
                    .map(UnitException.class::cast)
                    .orElseGet(() -> new UnitException(message, diagnostics, null)));
        }
        UnitResult.Builder result = UnitResult.builder(status)
                .message(message)
                .outputs(outputs(json.get("outputs")))
                .diagnostics(diagnostics);
        json.find("plan").map(ResultJson::plan).ifPresent(result::plan);
        json.find("revision").map(Value::asString).ifPresent(result::revision);
        return result.build();
    }

    public static Value write(Plan plan) {
        return Value.of(PlanJson.write(plan)).with("hasChanges", plan.hasChanges());
    }

    public static Plan plan(Value json) {
        return PlanJson.read(json)
                .hasChanges(json.get("hasChanges").asBoolean())
                .build();
    }

    public static Value write(Outputs outputs) {
        List<Value> all = new ArrayList<>();
        outputs.forEach(output -> all.add(Value.emptyMap()
                .with("name", output.name())
                .with("value", output.reveal())
                .with("sensitive", output.isSensitive())
                .with("type", output.type().orElse(null))));
        return Value.of(all);
    }

    public static Outputs outputs(Value json) {
        return Outputs.of(json.asList().stream().map(ResultJson::output).toList());
    }

    private static Output output(Value json) {
        String name = json.get("name").asString();
        Output output = json.get("sensitive").asBoolean()
                ? Output.sensitive(name, json.get("value"))
                : Output.of(name, json.get("value"));
        return json.find("type").map(output::withType).orElse(output);
    }

    private static Value write(Diagnostic diagnostic) {
        return Value.emptyMap()
                .with("error", diagnostic.isError())
                .with("summary", diagnostic.summary())
                .with("detail", diagnostic.detail())
                .with("address", diagnostic.address().orElse(null))
                .with("file", diagnostic.file().orElse(null))
                .with("line", diagnostic.line().orElse(null));
    }

    private static Diagnostic diagnostic(Value json) {
        String summary = json.get("summary").asString();
        String detail = json.get("detail").asString();
        Diagnostic bare =
                json.get("error").asBoolean() ? Diagnostic.error(summary, detail) : Diagnostic.warning(summary, detail);
        Diagnostic placed = json.find("file")
                .map(file -> bare.withLocation(file.asString(), json.get("line").asInt()))
                .orElse(bare);
        return json.find("address")
                .map(Value::asString)
                .map(placed::withAddress)
                .orElse(placed);
    }
}

package dev.waybill.tfe.sync.internal.workspace;

import dev.waybill.core.Secret;
import dev.waybill.core.Value;
import dev.waybill.core.internal.Fields;
import dev.waybill.core.internal.Text;
import dev.waybill.terraform.DataLookup;
import dev.waybill.tfe.sync.internal.reading.Manifest;
import dev.waybill.tfe.sync.internal.reading.SpecFields;
import dev.waybill.tfe.sync.internal.tracking.TrackedRun;
import java.util.Optional;

/** The parts of the operator's Workspace that a builder has no equivalent of: annotations and {@code valueFrom}. */
public final class WorkspaceManifest {
    private static final String RUN = "workspace.app.terraform.io/run-";
    private static final String SECRET_REF = "secretKeyRef";
    private static final String CONFIG_MAP_REF = "configMapKeyRef";

    private WorkspaceManifest() {}

    /** What deleting needs of a manifest, as a builder would have collected it. */
    public static Value forDeletion(Value manifest) {
        String name = manifest.find("spec.name")
                .filter(Value::isString)
                .map(Value::asString)
                .orElse("");
        return Value.emptyMap()
                .with("organization", manifest.get("spec.organization"))
                .with("name", name.replaceAll("[^\\w-]|^$", "_"))
                .with("deletionPolicy", manifest.find("spec.deletionPolicy").orElse(Value.NULL))
                .with("paused", true);
    }

    public static WorkspaceRuns runs(Manifest manifest) {
        Fields annotations = manifest.annotations();
        Optional<WorkspaceRuns.Request> request = Optional.empty();
        if (manifest.flag(RUN + "new")) {
            String type = SpecFields.oneOf(
                            annotations, RUN + "type", TrackedRun.PLAN, TrackedRun.APPLY, TrackedRun.REFRESH)
                    .orElse(TrackedRun.PLAN);
            Optional<String> version =
                    annotations.string(RUN + "terraform-version").filter(text -> type.equals(TrackedRun.PLAN));
            request = Optional.of(new WorkspaceRuns.Request(type, "run-new", version));
        }
        int retries = annotations
                .read("waybill.dev/retries", text -> SpecFields.matching(text, "\\d{1,4}", "be a number in quotes"))
                .map(Integer::parseInt)
                .orElse(0);
        return new WorkspaceRuns(
                request,
                manifest.flag("waybill.dev/first-run"),
                manifest.flag("waybill.dev/run-on-variable-change"),
                retries);
    }

    public static Optional<String> valueFrom(Fields from, String namespace, Optional<DataLookup> lookup) {
        if (from.has(SECRET_REF) == from.has(CONFIG_MAP_REF)) {
            from.ignore(SECRET_REF, CONFIG_MAP_REF);
            from.problem("needs exactly one of " + SECRET_REF + " and " + CONFIG_MAP_REF);
            return Optional.empty();
        }
        boolean secret = from.has(SECRET_REF);
        from.ignore(secret ? CONFIG_MAP_REF : SECRET_REF);
        return from.object(secret ? SECRET_REF : CONFIG_MAP_REF).flatMap(reference -> {
            String name = reference.requiredString("name");
            String key = reference.requiredString("key");
            boolean optional = reference.bool("optional").orElse(false);
            if (name.isEmpty() || key.isEmpty()) {
                return Optional.empty();
            }
            Optional<String> value = lookup.flatMap(objects -> secret
                    ? objects.secret(namespace, name)
                            .map(entries -> entries.get(key))
                            .map(Secret::reveal)
                            .map(String::strip)
                    : objects.configMap(namespace, name).map(entries -> entries.get(key)));
            if (value.isEmpty() && !optional) {
                reference.problem("names the key %s of %s %s, which was not found; create it or correct the name"
                        .formatted(
                                Text.quote(key), secret ? "Secret" : "ConfigMap", Text.quote(namespace + "/" + name)));
            }
            return value;
        });
    }
}

package dev.waybill.flow.internal.plans;

import dev.waybill.core.Value;
import dev.waybill.core.internal.Digests;
import dev.waybill.core.internal.Masker;
import dev.waybill.flow.internal.files.Footprint;
import dev.waybill.terraform.Plan;
import java.util.List;

/** One request's part of a plan. */
public final class OwnChanges {
    private OwnChanges() {}

    /** Whether the plan says what it changes. Some servers give only counts, or only that there are changes. */
    public static boolean isDisclosed(Plan plan) {
        return !plan.hasChanges()
                || !plan.changes().isEmpty()
                || !plan.outputChanges().isEmpty();
    }

    public static Plan within(Plan whole, Footprint request) {
        Plan.Builder own = Plan.builder(whole.id());
        whole.changes().stream()
                .filter(change -> request.addresses().contains(Footprint.blockOf(change.address())))
                .forEach(own::change);
        whole.outputChanges().forEach((name, action) -> {
            if (request.addresses().contains("output." + name)) {
                own.outputChange(name, action);
            }
        });
        return own.build();
    }

    /**
     * The plan of a request that has secrets. A resource can copy a secret to an attribute that is not marked, and an
     * earlier secret is not known and so cannot be masked; therefore the old values go altogether.
     */
    public static Plan withoutSecrets(Plan plan, Masker masker) {
        Plan.Builder safe = Plan.builder(plan.id());
        plan.changes().forEach(change -> safe.change(change.withValues(Value.NULL, masker.mask(change.after()))));
        plan.outputChanges().forEach(safe::outputChange);
        return safe.build();
    }

    /** Joins the parts from a request's roots, under an id that changes only with them or with the request's files. */
    public static Plan.Builder join(List<Plan> parts, String filesDigest) {
        List<String> digests = parts.stream()
                .flatMap(part -> Approved.digestsOf(part).stream())
                .sorted()
                .toList();
        Plan.Builder joined =
                Plan.builder("plan-" + Digests.sha256Hex(filesDigest + digests).substring(0, 20));
        for (Plan part : parts) {
            part.changes().forEach(joined::change);
            part.outputChanges().forEach(joined::outputChange);
        }
        return joined;
    }
}

package dev.waybill.flow.internal.plans;

import dev.waybill.core.Value;
import dev.waybill.core.internal.Digests;
import dev.waybill.terraform.Approval;
import dev.waybill.terraform.ChangeAction;
import dev.waybill.terraform.Decision;
import dev.waybill.terraform.Plan;
import dev.waybill.terraform.ResourceChange;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Approved changes, as digests. A run is planned afresh, and may be confirmed only if each of its changes is among them. */
public final class Approved {
    private static final int MOST_NAMED = 3;

    private Approved() {}

    public static Set<String> digestsOf(Plan plan) {
        return Stream.concat(
                        effects(plan).map(change -> digest(change, change.before())),
                        plan.outputChanges().entrySet().stream().map(Approved::digest))
                .collect(Collectors.toSet());
    }

    public static boolean covers(Set<String> approved, Plan plan) {
        return OwnChanges.isDisclosed(plan)
                && unapprovedOutputs(approved, plan).findAny().isEmpty()
                && unapproved(approved, plan).findAny().isEmpty();
    }

    /** Whether the plan would make or alter something without approval. */
    public static boolean buildsUnapproved(Set<String> approved, Plan plan) {
        return unapproved(approved, plan).anyMatch(change -> !change.action().equals(ChangeAction.DELETE));
    }

    /** What a runner asks about a run's plan. */
    public static Approval only(Set<String> approved) {
        return plan -> {
            if (covers(approved, plan)) {
                return Decision.approve();
            }
            String examples = Stream.concat(
                            unapproved(approved, plan).map(ResourceChange::address), unapprovedOutputs(approved, plan))
                    .limit(MOST_NAMED)
                    .collect(Collectors.joining(", "));
            return Decision.hold("it holds changes that this flow has not seen approved"
                    + (examples.isEmpty() ? "" : ", such as to " + examples));
        };
    }

    /** The approver of a request with secrets was shown no old values. */
    private static Stream<ResourceChange> unapproved(Set<String> approved, Plan plan) {
        return effects(plan)
                .filter(change -> !approved.contains(digest(change, change.before()))
                        && !approved.contains(digest(change, Value.NULL)));
    }

    private static Stream<String> unapprovedOutputs(Set<String> approved, Plan plan) {
        return plan.outputChanges().entrySet().stream()
                .filter(output -> !approved.contains(digest(output)))
                .map(output -> "output." + output.getKey());
    }

    private static Stream<ResourceChange> effects(Plan plan) {
        return plan.changes().stream().filter(change -> !change.action().equals(ChangeAction.READ));
    }

    private static String digest(Map.Entry<String, ChangeAction> output) {
        return digest(List.of("output", output.getKey(), output.getValue()));
    }

    private static String digest(ResourceChange change, Value before) {
        return digest(List.of(change.address(), change.action(), before, change.after()));
    }

    private static String digest(List<Object> parts) {
        return Digests.sha256Hex(Value.of(parts).toJson()).substring(0, 32);
    }
}

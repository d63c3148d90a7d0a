package dev.waybill.flow.internal.plans;

import dev.waybill.core.Value;
import dev.waybill.core.internal.Digests;
import dev.waybill.terraform.Approval;
import dev.waybill.terraform.ChangeAction;
import dev.waybill.terraform.Decision;
import dev.waybill.terraform.Plan;
import dev.waybill.terraform.ResourceChange;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Approved changes, as digests. A run is planned afresh, and may be confirmed only if each of its changes is among them. */
public final class Approved {
    private static final int MOST_NAMED = 3;

    private Approved() {}

    public static Set<String> digestsOf(Plan plan) {
        return Stream.concat(effects(plan).map(change -> digest(change, change.before())), outputs(plan))
                .collect(Collectors.toSet());
    }

    public static boolean covers(Set<String> approved, Plan plan) {
        return OwnChanges.isDisclosed(plan)
                && outputs(plan).allMatch(approved::contains)
                && unapproved(approved, plan).findAny().isEmpty();
    }

    /** Whether the plan would make or alter something without approval. */
    public static boolean buildsUnapproved(Set<String> approved, Plan plan) {
        return unapproved(approved, plan).anyMatch(change -> !change.action().equals(ChangeAction.DELETE));
    }

    /** What a runner asks about a run's plan. */
    public static Approval only(Supplier<Set<String>> approved) {
        return plan -> {
            Set<String> now = approved.get();
            if (covers(now, plan)) {
                return Decision.approve();
            }
            String examples = unapproved(now, plan)
                    .limit(MOST_NAMED)
                    .map(ResourceChange::address)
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

    private static Stream<ResourceChange> effects(Plan plan) {
        return plan.changes().stream().filter(change -> !change.action().equals(ChangeAction.READ));
    }

    private static Stream<String> outputs(Plan plan) {
        return plan.outputChanges().entrySet().stream()
                .map(output -> digest(List.of("output", output.getKey(), output.getValue())));
    }

    private static String digest(ResourceChange change, Value before) {
        return digest(List.of(change.address(), change.action(), before, change.after()));
    }

    private static String digest(List<Object> parts) {
        return Digests.sha256Hex(Value.of(parts).toJson()).substring(0, 32);
    }
}

package dev.waybill.testkit.internal.tfe.execution;

import dev.waybill.core.Value;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** How a simulated run goes. Never changed once a {@code RunScript} holds it. */
public final class Script {
    public final Map<Address, Change> changes = new LinkedHashMap<>();
    public final Map<String, Output> outputs = new LinkedHashMap<>();
    public final Set<String> pauses = new HashSet<>();
    public final List<String> extraStatuses = new ArrayList<>();
    public boolean noChanges;
    public boolean ignoresCancel;
    public @Nullable String planError;
    public @Nullable String applyError;
    public @Nullable BigDecimal monthlyCost;
    public @Nullable Verdict policy;
    public @Nullable Verdict task;

    public Script() {}

    public Script(Script other) {
        changes.putAll(other.changes);
        outputs.putAll(other.outputs);
        pauses.addAll(other.pauses);
        extraStatuses.addAll(other.extraStatuses);
        noChanges = other.noChanges;
        ignoresCancel = other.ignoresCancel;
        planError = other.planError;
        applyError = other.applyError;
        monthlyCost = other.monthlyCost;
        policy = other.policy;
        task = other.task;
    }

    /** What a plan does to a resource. */
    public enum Change {
        CREATE,
        UPDATE,
        REPLACE,
        DELETE;

        String action() {
            return name().toLowerCase(Locale.ROOT);
        }

        List<String> actions() {
            return this == REPLACE ? List.of("delete", "create") : List.of(action());
        }
    }

    /** How a policy check or task stage ends, from the best to the worst. */
    public enum Verdict {
        PASS,
        NEEDS_OVERRIDE,
        FAIL;

        public Verdict orWorse(Verdict other) {
            return compareTo(other) < 0 ? other : this;
        }
    }

    /** A root module's output; a null value removes it. */
    public record Output(Value value, boolean sensitive) {}
}

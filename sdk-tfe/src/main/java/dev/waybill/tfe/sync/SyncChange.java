package dev.waybill.tfe.sync;

import dev.waybill.core.internal.Text;
import dev.waybill.terraform.ChangeAction;
import dev.waybill.tfe.sync.internal.frame.Step;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** One entry of a {@link SyncPlan}. Immutable, and free of sensitive values. */
public final class SyncChange {
    private static final Map<ChangeAction, String> SYMBOLS =
            Map.of(ChangeAction.CREATE, "+", ChangeAction.DELETE, "-", ChangeAction.REPLACE, "-/+");

    private final ChangeAction action;
    private final String subject;
    private final List<String> details;

    SyncChange(Step step) {
        this.action = step.kind();
        this.subject = Text.oneLine(step.subject());
        this.details = step.details().stream().map(Text::oneLine).toList();
    }

    /** Create, update, replace or delete. Starting a run counts as creating it. */
    public ChangeAction action() {
        return action;
    }

    /** What changes, such as {@code variable region}. For people: the wording may change. */
    public String subject() {
        return subject;
    }

    /** A line for each field, such as {@code auto-apply: false -> true}. For people too. */
    public List<String> details() {
        return details;
    }

    @Override
    public String toString() {
        return SYMBOLS.getOrDefault(action, "~") + " " + subject
                + details.stream().map(detail -> "\n    " + detail).collect(Collectors.joining());
    }
}

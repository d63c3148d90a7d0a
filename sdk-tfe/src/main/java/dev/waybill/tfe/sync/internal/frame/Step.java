package dev.waybill.tfe.sync.internal.frame;

import dev.waybill.terraform.ChangeAction;
import java.util.List;
import java.util.function.BooleanSupplier;

/**
 * A planned change and the way to make it.
 *
 * @param intent edits the memory, which is then saved before the action, so that a crash leaves a trace
 * @param action writes to the server, and returns false if the change could not be made yet
 * @param onRefusal takes the intent back when the server has certainly not acted
 */
public record Step(
        ChangeAction kind,
        String subject,
        List<String> details,
        Runnable intent,
        BooleanSupplier action,
        Runnable onRefusal) {
    public static Step of(ChangeAction kind, String subject, List<String> details, Runnable action) {
        return attempt(kind, subject, details, () -> {
            action.run();
            return true;
        });
    }

    public static Step attempt(ChangeAction kind, String subject, List<String> details, BooleanSupplier action) {
        return new Step(kind, subject, details, () -> {}, action, () -> {});
    }

    Step withIntent(Runnable intent, Runnable onRefusal) {
        return new Step(kind, subject, details, intent, action, onRefusal);
    }
}

package dev.waybill.tfe.sync;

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
record Step(SyncChange change, Runnable intent, BooleanSupplier action, Runnable onRefusal) {
    static Step of(ChangeAction kind, String subject, List<String> details, Runnable action) {
        return attempt(kind, subject, details, () -> {
            action.run();
            return true;
        });
    }

    static Step attempt(ChangeAction kind, String subject, List<String> details, BooleanSupplier action) {
        return new Step(new SyncChange(kind, subject, details), () -> {}, action, () -> {});
    }

    Step withIntent(Runnable intent, Runnable onRefusal) {
        return new Step(change, intent, action, onRefusal);
    }
}

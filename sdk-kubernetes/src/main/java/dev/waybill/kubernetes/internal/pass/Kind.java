package dev.waybill.kubernetes.internal.pass;

import dev.waybill.core.InvalidInputException;
import dev.waybill.core.Value;
import dev.waybill.kubernetes.internal.cluster.Watched;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;

/**
 * What is particular to one kind. An object is in one pass at a time, though different objects are in passes at once.
 *
 * <p>An {@link InvalidInputException} from a pass is reported as {@code Invalid} and looked at again after the resync.
 * Any other exception is reported as {@code Error} and retried with a growing pause. A pass is interrupted when the
 * operator stops or loses its lease.
 */
public interface Kind extends AutoCloseable {
    Class<? extends Watched> type();

    /** Present for one of several API versions of a project, of which only those that are installed run. */
    default Optional<String> family() {
        return Optional.empty();
    }

    /** Upstream's, so that either controller can finish what the other began. It is added before the first pass. */
    String finalizer();

    /** How many objects may be in a pass at once. */
    int workers();

    /** The pause between passes, unless the operator or an {@link Outcome} sets another. */
    Duration resync();

    Outcome reconcile(Pass pass);

    /** Takes a step for an object that is being deleted. {@link Outcome#ready} releases the finalizer. */
    Outcome delete(Pass pass);

    /** Stand-ins for the status fields that upstream's CRD requires, written for as long as they are missing. */
    default Map<String, Value> requiredStatus() {
        return Map.of();
    }

    /** Hears how a pass ended, a failure included, once that is in the status. */
    default void reported(Pass pass, Outcome outcome) {}

    /** Drops what is held for an object that has gone, or has left this operator's selection. */
    default void forget(String namespace, String name) {}

    /** Called once the last pass has ended. */
    @Override
    default void close() {}
}

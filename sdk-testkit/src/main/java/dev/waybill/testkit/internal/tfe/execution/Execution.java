package dev.waybill.testkit.internal.tfe.execution;

import dev.waybill.core.Value;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** The part of one run that Terraform does, or that stands in for it. A missing state is an empty array. */
public interface Execution {
    /** What a plan found; {@code json} is {@link Value#NULL} if it failed. */
    record Planned(Value json, boolean hasChanges) {
        static final Planned FAILED = new Planned(Value.NULL, false);
    }

    /** Gives the result under the world's lock, now or later. */
    void plan(byte[] state, Log log, Consumer<Planned> then);

    /** Gives, in the same way, whether it succeeded and the state that it left. */
    void apply(Log log, BiConsumer<Boolean, byte[]> then);

    /** The providers' schemas, as {@code terraform providers schema -json} gives them. Called without the lock. */
    Value schemas();

    /** Asks any work to stop or, with force, kills it and frees what the run holds. Its result is still given. */
    void stop(boolean force);
}

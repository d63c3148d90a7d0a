package dev.waybill.tfe.stacks;

import dev.waybill.core.Value;
import dev.waybill.tfe.ApiObject;
import dev.waybill.tfe.Related;
import dev.waybill.tfe.configurations.IngressAttributes;
import java.time.Instant;
import java.util.Optional;

/**
 * The files of a stack at one time.
 *
 * @since 0.2
 */
public final class StackConfiguration extends ApiObject {
    /** Gives a type to the result of a raw request. */
    public StackConfiguration(ApiObject source) {
        super(source);
    }

    /** Returns how far the server has got with the files. */
    public StackStatus status() {
        return choice("status", StackStatus::of);
    }

    /** Returns its place among the stack's configurations. */
    public Optional<Integer> sequenceNumber() {
        return optionalInteger("sequence-number");
    }

    /** Tells whether it can be planned but not applied. */
    public boolean speculative() {
        return flag("speculative");
    }

    /** Returns its components. */
    public Value components() {
        return json("components");
    }

    /** Returns when it was created. */
    public Optional<Instant> createdAt() {
        return optionalTime("created-at");
    }

    /** Returns when it last changed. */
    public Optional<Instant> updatedAt() {
        return optionalTime("updated-at");
    }

    /** Returns the stack. */
    public Related<Stack> stack() {
        return related("stack", Stack::new);
    }

    /** Returns the commit that it came from. */
    public Related<IngressAttributes> ingressAttributes() {
        return related("ingress-attributes", IngressAttributes::new);
    }
}

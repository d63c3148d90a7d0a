package dev.waybill.terraform;

import static java.util.Objects.requireNonNull;

import dev.waybill.core.Value;

/** One resource instance in a {@link Plan}. */
public final class ResourceChange {
    private final String address;
    private final String type;
    private final ChangeAction action;
    private final Value before;
    private final Value after;

    private ResourceChange(String address, String type, ChangeAction action, Value before, Value after) {
        this.address = requireNonNull(address, "address");
        this.type = requireNonNull(type, "type");
        this.action = requireNonNull(action, "action");
        this.before = before;
        this.after = after;
    }

    /** A change whose attribute values are not known. */
    public static ResourceChange of(String address, String type, ChangeAction action) {
        return new ResourceChange(address, type, action, Value.NULL, Value.NULL);
    }

    /** A copy with the attribute values, from which the caller has removed secrets. */
    public ResourceChange withValues(Value before, Value after) {
        return new ResourceChange(address, type, action, before, after);
    }

    /** The full address, such as {@code module.store.aws_s3_bucket.this["logs"]}. */
    public String address() {
        return address;
    }

    /** The resource type, such as {@code aws_s3_bucket}. */
    public String type() {
        return type;
    }

    /** What happens to the resource. */
    public ChangeAction action() {
        return action;
    }

    /**
     * The attributes now, with the text {@code (sensitive value)} in place of each secret. It is {@link Value#NULL} for
     * a new resource, and when the engine does not disclose values.
     */
    public Value before() {
        return before;
    }

    /** The attributes afterwards, masked like {@link #before()}. Those known only after the apply are left out. */
    public Value after() {
        return after;
    }

    @Override
    public String toString() {
        return action + " " + address;
    }
}

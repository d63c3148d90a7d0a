package dev.waybill.tfe.organizations;

import dev.waybill.tfe.ApiObject;

/** How busy an organization's run queue is. */
public final class Capacity extends ApiObject {
    /** Gives a type to the result of a raw request. */
    public Capacity(ApiObject source) {
        super(source);
    }

    /** Returns the number of runs waiting for a free slot. */
    public int pending() {
        return integer("pending");
    }

    /** Returns the number of runs holding a slot. */
    public int running() {
        return integer("running");
    }
}

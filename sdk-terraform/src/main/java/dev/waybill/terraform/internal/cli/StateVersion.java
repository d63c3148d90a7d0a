package dev.waybill.terraform.internal.cli;

import dev.waybill.core.Value;

/** One version of a state. Its text is part of a held plan's {@linkplain PlanFile#basis basis}. */
record StateVersion(String lineage, long serial) {
    /** Reads a state, or what {@link #toValue} made. */
    static StateVersion of(Value state) {
        return new StateVersion(
                state.get("lineage").asString(), state.get("serial").asLong());
    }

    Value toValue() {
        return Value.emptyMap().with("lineage", lineage).with("serial", serial);
    }

    StateVersion next() {
        return new StateVersion(lineage, serial + 1);
    }

    boolean precedes(StateVersion other) {
        return lineage.equals(other.lineage) && serial < other.serial;
    }
}

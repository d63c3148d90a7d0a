package dev.waybill.flow.internal.runners;

import dev.waybill.flow.Runner;
import dev.waybill.terraform.UnitResult;
import dev.waybill.terraform.UnitStatus;

/** Stands for no runner at all. A flow that has it knows no roots, and so has no job for it. */
public enum NoRunner implements Runner {
    INSTANCE;

    @Override
    public UnitResult step(Job job) {
        return UnitResult.builder(UnitStatus.UNCHANGED).build();
    }
}

package dev.waybill.terraform.internal.reconcile;

import dev.waybill.core.Source;
import dev.waybill.terraform.ReconcilePolicy;
import java.time.Duration;
import java.util.Optional;

/** A policy, with the settings that it does not show its users. */
public record UnitPolicy(ReconcilePolicy policy, Optional<Source> watched, Duration watchInterval) {}

package dev.waybill.testkit.internal.tfe.frame;

/** Which requests suffer an effect, and whether the server acts on them first. */
public record FaultRule(FaultEffect effect, boolean acts, String method, String path, int skip, int times) {}

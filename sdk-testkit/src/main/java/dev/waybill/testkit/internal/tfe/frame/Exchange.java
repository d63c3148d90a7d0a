package dev.waybill.testkit.internal.tfe.frame;

import java.time.Instant;

/** A request, the status that answered it (0 for a dropped connection) and when it arrived. */
public record Exchange(Request request, int status, Instant time) {}

package dev.waybill.tfe.internal.transport;

import okhttp3.Headers;

/** A successful reply, read to its end. */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and too large to copy.
public record Reply(ApiCall call, int status, Headers headers, byte[] body) {}
